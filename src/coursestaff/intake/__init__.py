"""Whose files are whose, in a folder of submissions or a download from an LMS."""
