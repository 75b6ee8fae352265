"""`course exam`: versions for paper, a key, and quizzes for an LMS, from the generators."""

SHORTEST, LONGEST = 5, 180
"""The limits of an exam, in minutes."""
