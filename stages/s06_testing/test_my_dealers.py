"""Your tests of Dealer. Add as many as you like: each name begins with `test_`."""

import pytest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer


def test_the_dealer_hits_below_17() -> None:
    """A dealer who holds the highest total below 17 can hit."""
    # TODO Task 5: chosen cards for Dealer
    raise NotImplementedError("test_the_dealer_hits_below_17")
