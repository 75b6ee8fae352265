"""Your tests of Hand. Add as many as you like: each name begins with `test_`."""

import pytest

from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand


def test_a_hand_is_bust_only_over_21() -> None:
    """`is_bust` is false on one side of the boundary, and true on the other."""
    # TODO Task 3: boundaries in Hand
    raise NotImplementedError("test_a_hand_is_bust_only_over_21")
