"""Stage 2: Shelf."""
