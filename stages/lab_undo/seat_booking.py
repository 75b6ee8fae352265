"""The booking desk of a small concert hall."""

# TODO Task 4: write the function run_desk, and any classes that it needs
# TODO Task 5: add undo and redo
