"""A traveller's phrasebook, which can be saved and loaded."""

# TODO Task 2: write the class Phrasebook
