"""The commands that the staff add to `course`."""
