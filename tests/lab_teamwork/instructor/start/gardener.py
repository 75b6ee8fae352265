"""A robot that waters plants."""

# TODO Task 3: write the class Gardener
