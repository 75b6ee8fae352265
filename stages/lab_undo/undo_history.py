"""Undo and redo, for any commands."""

# TODO Task 2: write the class History
