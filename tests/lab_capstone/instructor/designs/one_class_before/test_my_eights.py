"""With one class, every test plays a whole game."""

import pytest

from stages.s01_card.notation import cards

from .eights import play_eights


def test_a_whole_game():
    record = play_eights(["Di", "Ed"], cards("8D 4H 6S JH 7C 2D"), hand_size=2)
    assert record[2:4] == ["Di calls spades", "Ed draws 2-diamonds"]
    assert record[-3:] == ["Di wins", "Di is left with 0", "Ed is left with 16"]


def test_an_empty_deck_is_refused():
    with pytest.raises(ValueError, match="dealt"):
        play_eights(["Di", "Ed"], [])
