"""A student's design: the checks that comment on it."""
