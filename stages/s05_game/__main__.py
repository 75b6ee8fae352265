"""Play your own game: `course demo 5`."""

from stages.s02_deck.deck import Deck
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import TerminalConsole
from stages.s05_game.game import Game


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
