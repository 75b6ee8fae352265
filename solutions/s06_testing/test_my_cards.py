"""Your tests of Card. Add as many as you like: each name begins with `test_`."""

import pytest

from ..s01_card.card import Card
from ..s01_card.ranks import Rank, Suit


def test_every_picture_card_is_worth_ten() -> None:
    """A jack, a queen and a king each have a `value` of 10."""
    for rank in (Rank.JACK, Rank.QUEEN, Rank.KING):
        assert Card(rank, Suit.CLUBS).value == 10


@pytest.mark.parametrize("rank", [Rank.TWO, Rank.KING])
def test_cards_of_the_same_rank_and_suit_are_equal(rank: Rank) -> None:
    assert Card(rank, Suit.CLUBS) == Card(rank, Suit.CLUBS)


def test_cards_that_differ_in_rank_or_suit_are_unequal() -> None:
    card = Card(Rank.TWO, Suit.CLUBS)
    assert card != Card(Rank.THREE, Suit.CLUBS)
    assert card != Card(Rank.TWO, Suit.HEARTS)


def test_a_set_keeps_one_of_two_equal_cards() -> None:
    twins = {Card(Rank.ACE, Suit.SPADES), Card(Rank.ACE, Suit.SPADES)}
    assert len(twins) == 1
