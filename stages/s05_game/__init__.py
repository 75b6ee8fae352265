"""Stage 5: the classic game."""
