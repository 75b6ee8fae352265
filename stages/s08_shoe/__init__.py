"""Stage 8: a shoe of several decks."""
