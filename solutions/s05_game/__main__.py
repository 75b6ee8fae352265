"""Play your own game: `course demo 5`."""

from ..s02_deck.deck import Deck
from ..s04_players.dealer import Dealer
from ..s04_players.player import Player
from .console import TerminalConsole
from .game import Game


def main() -> None:
    """Make the objects, connect them, and play."""
    deck = Deck()
    deck.shuffle()
    player = Player("You", 500)
    game = Game(player, Dealer(deck), TerminalConsole())

    print(f"Welcome to blackjack. You have ${player.money}.\n")
    try:
        game.play()
    except (EOFError, KeyboardInterrupt):
        player.push()  # An unfinished round is called off, so its bet goes back.
        print()
    print(f"You leave with ${player.money:,}.")


if __name__ == "__main__":
    main()
