"""A change to a phone book that can be taken back."""

# TODO Task 1: write the class SetEntry
