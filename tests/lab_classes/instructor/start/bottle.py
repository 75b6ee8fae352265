"""A water bottle."""

# TODO Task 2: write the class Bottle
