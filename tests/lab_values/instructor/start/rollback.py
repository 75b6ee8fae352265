"""Changes to a dictionary that happen completely, or not at all."""

# TODO Task 3: write the class Rollback
