"""`course grade`: from a download of submissions to grades, feedback and a report."""
