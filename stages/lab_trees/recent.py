"""The last few things that happened."""

# TODO Task 1: write the class Recent
