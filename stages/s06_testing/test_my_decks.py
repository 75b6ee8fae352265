"""Your tests of Deck. Add as many as you like: each name begins with `test_`."""

import random

import pytest

from stages.s01_card.card import Card
from stages.s02_deck.deck import Deck


def test_a_deck_is_empty_after_52_different_cards() -> None:
    """Dealing 52 times from a new deck gives 52 different cards, and leaves it empty."""
    # TODO Task 2: state and chance in Deck
    raise NotImplementedError("test_a_deck_is_empty_after_52_different_cards")
