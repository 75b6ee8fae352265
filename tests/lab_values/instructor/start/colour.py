"""A colour on a screen."""

# TODO Task 1: write the class Colour
