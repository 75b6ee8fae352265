"""Stage 11: double, split, surrender and insurance."""
