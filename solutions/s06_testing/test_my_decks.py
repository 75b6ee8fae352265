"""Your tests of Deck. Add as many as you like: each name begins with `test_`."""

import random

import pytest

from ..s01_card.card import Card
from ..s02_deck.deck import Deck


def _deal(deck: Deck, count: int) -> list[Card]:
    return [deck.next_card() for _ in range(count)]


def test_a_deck_is_empty_after_52_different_cards() -> None:
    """Dealing 52 times from a new deck gives 52 different cards, and leaves it empty."""
    deck = Deck(random.Random(1))
    dealt = _deal(deck, 52)
    assert len(set(dealt)) == 52
    assert deck.empty()


def test_shuffling_gathers_the_cards_that_were_dealt() -> None:
    deck = Deck(random.Random(1))
    _deal(deck, 5)
    deck.shuffle()
    assert len(deck) == 52


@pytest.mark.parametrize("seed", [0, 7])
def test_the_same_seed_gives_the_same_shuffle(seed: int) -> None:
    first, second = Deck(random.Random(seed)), Deck(random.Random(seed))
    first.shuffle()
    second.shuffle()
    assert _deal(first, 20) == _deal(second, 20)
