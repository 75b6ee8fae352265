"""A clock that is made of two dials."""

# TODO Task 1: write the classes Dial and WallClock
