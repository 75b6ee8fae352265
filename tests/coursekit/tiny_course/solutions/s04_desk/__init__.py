"""Stage 4: Desk."""
