"""The `blackjack` command: screens, saving and the simulator. It holds no rule of the game."""
