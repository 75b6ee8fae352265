"""`course exam`: versions for paper, a key, and quizzes for an LMS, from the generators."""
