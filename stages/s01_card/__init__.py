"""Stage 1: a playing card."""
