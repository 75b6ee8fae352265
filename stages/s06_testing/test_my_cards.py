"""Your tests of Card. Add as many as you like: each name begins with `test_`."""

import pytest

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def test_every_picture_card_is_worth_ten() -> None:
    """A jack, a queen and a king each have a `value` of 10."""
    # TODO Task 1: first tests, for Card
    raise NotImplementedError("test_every_picture_card_is_worth_ten")
