"""Stage 9: events, and a card counter that listens to them."""
