"""Stage 7: money, a bankroll and the rules of the house."""
