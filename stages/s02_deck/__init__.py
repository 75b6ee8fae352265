"""Stage 2: a deck that never runs out."""
