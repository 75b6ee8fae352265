"""`python -m casino` is the `blackjack` command."""

from casino.cli import main

if __name__ == "__main__":
    main()
