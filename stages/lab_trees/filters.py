"""Filters for a search, which can be put together into larger filters."""

# TODO Task 3: write the classes Has, AllOf and Not
