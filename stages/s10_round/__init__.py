"""Stage 10: a round that any front end can drive."""
