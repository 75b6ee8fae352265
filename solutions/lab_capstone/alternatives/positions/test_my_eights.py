"""Tests of the whole game through play_eights, and of single turns from a chosen position."""

import pytest

from stages.s01_card.notation import cards

from .eights import play_eights
from .options import eager
from .position import Position
from .referee import Referee

NAMES = ["Ann", "Bob"]


def test_a_whole_game() -> None:
    assert play_eights(NAMES, cards("8C KH 2S QH 9D 3C"), hand_size=2) == [
        "The starter is 9-diamonds",
        "Ann plays 8-clubs",
        "Ann calls spades",
        "Bob draws 3-clubs",
        "Ann plays 2-spades",
        "Ann wins",
        "Ann is left with 0",
        "Bob is left with 23",
    ]


def test_a_deck_with_no_starter_is_refused() -> None:
    with pytest.raises(ValueError, match="too few"):
        play_eights(NAMES, cards("5H 9H"), hand_size=1)


def test_a_turn_leaves_the_earlier_position_as_it_was() -> None:
    deck = cards("5H KC 9H")
    before = Position.dealt(NAMES, deck, 1)
    after = Referee({}, {"Ann": eager}).after_turn(before)
    assert after.is_over
    assert before == Position.dealt(NAMES, deck, 1)


def test_the_game_is_blocked_only_when_everyone_has_passed() -> None:
    once = Position.dealt(NAMES, cards("5C KC 9H"), 1).after_passing()
    assert not once.is_blocked
    assert once.after_passing().is_blocked


def test_reversed_play_goes_from_the_first_seat_to_the_last() -> None:
    position = Position.dealt([*NAMES, "Cy"], cards("2C 3C 4C 9H"), 1)
    assert position.after_reversing().following.name == "Cy"
