"""A drone, and the battery that it is given."""

# TODO Task 2: write the classes Battery and Drone
