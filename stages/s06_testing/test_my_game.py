"""Your tests of Game. Add as many as you like: each name begins with `test_`."""

import pytest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game
from stages.s05_game.outcome import Outcome


def test_the_higher_total_wins_and_is_paid() -> None:
    """A player who stays on a higher total than the dealer's wins, and gains the bet."""
    # TODO Task 6: whole rounds of Game
    raise NotImplementedError("test_the_higher_total_wins_and_is_paid")
