"""A recipe for any number of people."""

# TODO Task 3: write the class Recipe
