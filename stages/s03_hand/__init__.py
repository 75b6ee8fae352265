"""Stage 3: a hand that knows what it is worth."""
