"""Stage 12: computer players, and a table to seat them."""
