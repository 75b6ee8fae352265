"""From a download to each student's source files."""
