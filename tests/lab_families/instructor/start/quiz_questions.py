"""The kinds of question in a quiz."""

# TODO Task 1: write the classes Question, Word, YesNo and Estimate
