"""`blackjack simulate`: many rounds with no screen."""
