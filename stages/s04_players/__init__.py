"""Stage 4: the player and the dealer."""
