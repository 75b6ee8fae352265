"""A travel agency that books rooms through other companies' systems."""

# TODO Task 4: write the function run_agency, and the classes that you choose
