"""A discussion, in which any comment can have replies."""

# TODO Task 2: write the class Comment
