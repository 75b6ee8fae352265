"""Stage 1: Book."""
