"""What outlasts a game: the saved bankroll, the history file and the browser's entries."""
