"""The capstone lab, task 9. Finish the other tasks before you read these."""

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.notation import cards

from .helpers import NAMES, assert_record, play


def assert_piles(hands, starters, stock, expected, *, whole=False, **options):
    """Play with a pile for each starter. `expected` begins after the lines about them."""
    __tracebackhide__ = True
    held = hands.split("/")
    rounds = list(zip(*map(cards, held), strict=True))
    deck = [card for dealt in rounds for card in dealt] + cards(f"{starters} {stock}")
    piles = starters.split()
    record = play(list(NAMES[: len(held)]), deck, len(rounds), piles=len(piles), **options)
    opening = "".join(f"The starter is {starter}, " for starter in piles)
    game = f"the hands {hands}, piles={len(piles)}, the starters {starters} and "
    game += f"the stock {stock}" if stock else "no stock"
    assert_record(record, opening + expected, game, whole=whole)


@pytest.mark.task(9)
@pytest.mark.parametrize("card", ["5H", "9S", "6C", "4D"])
def test_each_pile_has_a_starter_and_a_card_may_fit_any_of_them(card):
    assert_piles(f"{card} / KS", "9H 4C", "", f"Ann plays {card}, Ann wins")


@pytest.mark.task(9)
def test_a_card_covers_one_pile_and_leaves_the_other():
    expected = "Ann plays 5C, Bob plays 9S, Ann draws 2D"
    assert_piles("5C 4D / 9S KD", "9H 4C", "2D", expected)


@pytest.mark.task(9)
@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ("9C KD / 2H 4S", "Ann plays 9C, Bob plays 4S"),
        ("5H 4D 2H / 5C KS QS", "Ann plays 5H, Bob plays 5C, Ann plays 2H"),
    ],
)
def test_a_card_that_fits_several_piles_goes_on_the_one_that_has_waited_longest(hands, expected):
    assert_piles(hands, "9H 4C", "", expected)


@pytest.mark.task(9)
def test_a_call_belongs_to_the_pile_of_its_eight():
    expected = "Ann plays 8D, Ann calls spades, Bob plays QC, Ann plays 2S"
    assert_piles("8D 2S 3S / KH KD QC", "9H 4C", "", expected)


@pytest.mark.task(9)
@pytest.mark.parametrize("piles", [0, -1, 3])
def test_a_game_needs_a_pile_and_a_starter_for_each_pile(piles):
    with refused(ValueError, f"A game of two with hand_size=1, 4 cards and piles={piles}"):
        play(["Ann", "Bob"], cards("2H 3H 4H 5H"), 1, piles=piles)
