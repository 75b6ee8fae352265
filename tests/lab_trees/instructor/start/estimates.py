"""Estimates for building work, in which a job can be made of smaller jobs."""

# TODO Task 4: write the function estimate, and any classes that it needs
# TODO Task 5: add the outline
