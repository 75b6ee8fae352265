"""The rules of stage 1, on all 52 cards."""

from types import SimpleNamespace

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

from ..helpers import EVERY_CARD, call

POINTS = dict(zip(Rank, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], strict=True))


def every_card():
    """Make all 52 before any is examined, so that state shared between cards shows."""
    return [(Card(rank, suit), rank, suit) for rank, suit in EVERY_CARD]


@pytest.mark.task(1)
def test_every_card_keeps_its_own_rank_and_suit():
    for card, rank, suit in every_card():
        assert (card.rank, card.suit) == (rank, suit), (
            f"{call(rank, suit)} had rank {card.rank!r} and suit {card.suit!r}. "
            f"It should have {rank} and {suit}."
        )


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("rank", "suit"),
    [
        (Suit.HEARTS, Rank.FOUR),
        ("king", "spades"),
        ("10", Suit.HEARTS),
        (1.0, Suit.SPADES),
        ([], Suit.DIAMONDS),
        (Rank.NINE, "HEARTS"),
        (Rank.JACK, Suit),
    ],
)
def test_anything_but_a_rank_and_a_suit_is_refused(rank, suit):
    with refused(TypeError, f"Card({rank!r}, {suit!r})"):
        Card(rank, suit)


@pytest.mark.task(3)
def test_every_card_is_worth_its_points():
    for card, rank, suit in every_card():
        assert isinstance(card.value, int) and card.value == POINTS[rank], (
            f"{call(rank, suit)}.value was {card.value!r}. It should be the int {POINTS[rank]}."
        )


@pytest.mark.task(4)
def test_every_card_shows_as_rank_hyphen_suit():
    for card, rank, suit in every_card():
        text = f"{rank.value}-{suit.value}"
        assert (card.show(), str(card)) == (text, text), (
            f"For {call(rank, suit)}, show() gave {card.show()!r} and str() gave {str(card)!r}. "
            f"Both should give {text!r}."
        )


@pytest.mark.task(5)
def test_every_repr_is_the_code_that_makes_the_card():
    for card, rank, suit in every_card():
        code = call(rank, suit)
        assert repr(card) == code, f"repr({code}) was {repr(card)!r}. It should be {code!r}."


@pytest.mark.task(6)
def test_every_card_equals_its_twin_and_no_other_card():
    twins = every_card()
    for card, *mine in every_card():
        for other, *yours in twins:
            equal = mine == yours
            answers = (card == other, card != other)
            assert answers == (equal, not equal), (
                f"For {call(*mine)} and {call(*yours)}, == and != gave {answers!r}. "
                f"They should give {(equal, not equal)}."
            )


@pytest.mark.task(6)
def test_looking_like_a_card_is_not_enough_to_equal_one():
    card = Card(Rank.NINE, Suit.HEARTS)
    lookalike = SimpleNamespace(rank=Rank.NINE, suit=Suit.HEARTS, value=9)
    others = [lookalike, "9-hearts", "Card(Rank.NINE, Suit.HEARTS)", 9, Rank.NINE]
    assert card == Card(Rank.NINE, Suit.HEARTS), "Two 9s of hearts were unequal. They are equal."
    for other in others:
        answer = card == other
        assert answer is False, (
            f"Card(Rank.NINE, Suit.HEARTS) == {other!r} was {answer!r}. It should be False."
        )


@pytest.mark.task(7)
def test_two_packs_make_a_set_of_52_cards():
    size = len({card for card, _, _ in every_card() + every_card()})
    assert size == 52, f"A set made from two of every card had size {size}. It should be 52."
