"""A home with devices of several kinds, which all obey the same commands."""

# TODO Task 5: write the function run_home, and the classes that you choose
