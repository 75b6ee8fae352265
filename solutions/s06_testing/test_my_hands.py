"""Your tests of Hand. Add as many as you like: each name begins with `test_`."""

import pytest

from ..s01_card.notation import cards
from ..s03_hand.hand import Hand


def test_a_hand_is_bust_only_over_21() -> None:
    """`is_bust` is false on one side of the boundary, and true on the other."""
    assert not Hand(cards("KS 9H 2D")).is_bust
    assert Hand(cards("KS 9H 3D")).is_bust


@pytest.mark.parametrize(
    ("dealt", "total"),
    [("KS 7H", 17), ("AS 6H", 17), ("AS 6H 9D", 16), ("AS AH", 12), ("10S AH AD", 12)],
)
def test_a_hand_takes_its_best_total(dealt: str, total: int) -> None:
    assert Hand(cards(dealt)).total == total


@pytest.mark.parametrize(
    ("dealt", "soft"), [("KS 7H", False), ("AS 6H", True), ("AS 6H 9D", False)]
)
def test_a_hand_is_soft_while_an_ace_counts_as_eleven(dealt: str, soft: bool) -> None:
    assert Hand(cards(dealt)).is_soft == soft


@pytest.mark.parametrize(
    ("dealt", "blackjack"), [("AS KH", True), ("KS QH", False), ("7S 7H 7D", False)]
)
def test_a_blackjack_is_21_with_two_cards(dealt: str, blackjack: bool) -> None:
    assert Hand(cards(dealt)).is_blackjack == blackjack
