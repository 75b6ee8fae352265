"""The full-screen table. It draws what a Sitting reports, and holds no rule of the game."""
