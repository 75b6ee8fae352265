"""A kitchen timer."""

# TODO Task 1: write the class Timer
