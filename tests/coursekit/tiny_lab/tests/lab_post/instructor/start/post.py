"""Stamps and prices."""

# TODO Task 1: write the class Stamp

# TODO Task 2: write the function price
