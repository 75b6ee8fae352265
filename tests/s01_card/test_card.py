"""Stage 1. Each test is one rule: it makes a card, asks it something, and checks the answer."""

from types import SimpleNamespace

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

from .helpers import EVERY_CARD, call

SOME_CARDS = [(Rank.THREE, Suit.HEARTS), (Rank.ACE, Suit.SPADES), (Rank.KING, Suit.CLUBS)]
NOT_A_CARD = SimpleNamespace(rank=Rank.TWO, suit=Suit.CLUBS)
SHOWN = [
    (Rank.THREE, Suit.HEARTS, "3-hearts"),
    (Rank.TEN, Suit.DIAMONDS, "10-diamonds"),
    (Rank.ACE, Suit.SPADES, "ace-spades"),
    (Rank.QUEEN, Suit.CLUBS, "queen-clubs"),
]


@pytest.mark.task(1)
@pytest.mark.parametrize(("rank", "suit"), SOME_CARDS)
def test_a_card_remembers_its_rank_and_suit(rank, suit):
    card = Card(rank, suit)
    assert card.rank is rank, f"{call(rank, suit)}.rank was {card.rank!r}. It should be {rank}."
    assert card.suit is suit, f"{call(rank, suit)}.suit was {card.suit!r}. It should be {suit}."


@pytest.mark.task(1)
def test_making_a_second_card_leaves_the_first_alone():
    first = Card(Rank.TWO, Suit.CLUBS)
    Card(Rank.NINE, Suit.HEARTS)
    assert (first.rank, first.suit) == (Rank.TWO, Suit.CLUBS), (
        f"After the 9 of hearts was made, the 2 of clubs had rank {first.rank} and suit "
        f"{first.suit}. Each card should keep its own, on self."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(("rank", "suit"), SOME_CARDS)
def test_a_rank_and_suit_cannot_be_changed(rank, suit):
    card = Card(rank, suit)
    assert_read_only(card, "rank", Rank.TWO)
    assert_read_only(card, "suit", Suit.DIAMONDS)
    assert (card.rank, card.suit) == (rank, suit), (
        f"After two refused changes, {call(rank, suit)} had rank {card.rank} and suit "
        f"{card.suit}. It should still have {rank} and {suit}."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize("rank", ["ace", 7, None, Suit.CLUBS])
def test_a_rank_must_be_a_real_rank(rank):
    with refused(TypeError, f"Card({rank!r}, Suit.CLUBS)"):
        Card(rank, Suit.CLUBS)


@pytest.mark.task(2)
@pytest.mark.parametrize("suit", ["clubs", 0, None, Rank.ACE])
def test_a_suit_must_be_a_real_suit(suit):
    with refused(TypeError, f"Card(Rank.ACE, {suit!r})"):
        Card(Rank.ACE, suit)


@pytest.mark.task(3)
@pytest.mark.parametrize(("rank", "points"), [(Rank.TWO, 2), (Rank.SEVEN, 7), (Rank.TEN, 10)])
def test_a_number_card_is_worth_its_number(rank, points):
    value = Card(rank, Suit.CLUBS).value
    assert value == points, (
        f"{call(rank, Suit.CLUBS)}.value was {value!r}. It should be the number {points}."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("rank", "points"), [(Rank.JACK, 10), (Rank.QUEEN, 10), (Rank.KING, 10), (Rank.ACE, 1)]
)
def test_a_picture_card_is_worth_ten_and_an_ace_one(rank, points):
    value = Card(rank, Suit.HEARTS).value
    assert value == points, (
        f"{call(rank, Suit.HEARTS)}.value was {value!r}. It should be the number {points}."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(("rank", "points"), [(Rank.FIVE, 5), (Rank.KING, 10)])
def test_a_value_cannot_be_changed(rank, points):
    card = Card(rank, Suit.SPADES)
    assert_read_only(card, "value", 21)
    assert card.value == points, (
        f"After a refused change, {call(rank, Suit.SPADES)}.value was {card.value!r}. "
        f"It should still be {points}."
    )


@pytest.mark.task(4)
@pytest.mark.parametrize(("rank", "suit", "text"), SHOWN)
def test_a_card_shows_as_rank_hyphen_suit(rank, suit, text):
    shown = Card(rank, suit).show()
    assert shown == text, f"{call(rank, suit)}.show() returned {shown!r}. It should be {text!r}."


@pytest.mark.task(4)
@pytest.mark.parametrize(("rank", "suit", "text"), SHOWN)
def test_a_printed_card_reads_the_same_way(rank, suit, text):
    shown = str(Card(rank, suit))
    assert shown == text, f"str({call(rank, suit)}) was {shown!r}. It should be {text!r}."


@pytest.mark.task(5)
@pytest.mark.parametrize(("rank", "suit"), SOME_CARDS)
def test_a_repr_is_the_code_that_makes_the_card(rank, suit):
    code = call(rank, suit)
    written = repr(Card(rank, suit))
    assert written == code, f"repr({code}) was {written!r}. It should be {code!r}."


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("rank", "suit", "equal"),
    [
        (Rank.KING, Suit.SPADES, True),
        (Rank.KING, Suit.HEARTS, False),
        (Rank.TWO, Suit.SPADES, False),
        (Rank.QUEEN, Suit.SPADES, False),
    ],
)
def test_cards_are_equal_when_both_rank_and_suit_match(rank, suit, equal):
    answer = Card(Rank.KING, Suit.SPADES) == Card(rank, suit)
    assert answer is equal, (
        f"Card(Rank.KING, Suit.SPADES) == {call(rank, suit)} was {answer!r}. It should be {equal}."
    )
    answer = Card(Rank.KING, Suit.SPADES) != Card(rank, suit)
    assert answer is (not equal), (
        f"Card(Rank.KING, Suit.SPADES) != {call(rank, suit)} was {answer!r}. "
        f"It should be {not equal}."
    )


@pytest.mark.task(6)
@pytest.mark.parametrize("other", ["2-clubs", 2, None, (Rank.TWO, Suit.CLUBS), NOT_A_CARD])
def test_a_card_can_equal_a_card_and_nothing_else(other):
    card = Card(Rank.TWO, Suit.CLUBS)
    assert card == Card(Rank.TWO, Suit.CLUBS), "Two 2s of clubs were unequal. They should be equal."
    try:
        answer = card == other
    except AttributeError as error:
        pytest.fail(
            f"Card(Rank.TWO, Suit.CLUBS) == {other!r} raised AttributeError: {error}. "
            "It should be False, so find out whether other is a Card before you use it."
        )
    assert answer is False, (
        f"Card(Rank.TWO, Suit.CLUBS) == {other!r} was {answer!r}. It should be False."
    )


@pytest.mark.task(7)
@pytest.mark.parametrize(("rank", "suit"), SOME_CARDS)
def test_equal_cards_count_once_in_a_set(rank, suit):
    mine, yours, odd_one = Card(rank, suit), Card(rank, suit), Card(Rank.SIX, suit)
    assert hash(mine) == hash(yours), (
        f"Two cards made by {call(rank, suit)} had different hashes. "
        "Equal cards should have the same hash."
    )
    size = len({mine, yours, odd_one})
    assert size == 2, (
        f"A set of {call(rank, suit)}, an equal card and a 6 had size {size}. It should be 2."
    )


@pytest.mark.task(7)
def test_a_hash_is_made_from_both_rank_and_suit():
    deck = [Card(rank, suit) for rank, suit in EVERY_CARD]
    different = len({hash(card) for card in deck})
    assert different > len(Rank), (
        f"Among all 52 cards, the number of different hashes was {different}. "
        "A hash made from both the rank and the suit gives more than 13."
    )
