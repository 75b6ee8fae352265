"""The capstone lab's change request, on other games."""

import pytest

from stages.s01_card.ranks import Rank

from ..test_change import assert_piles


@pytest.mark.task(9)
def test_a_whole_game_on_three_piles():
    expected = "Ann plays 2H, Bob draws JC, Ann draws 10D, Bob plays JC, Ann plays 10D, "
    expected += "Bob passes, Ann passes, The game is blocked, Ann wins, "
    expected += "Ann is left with 3, Bob is left with 13"
    assert_piles("2H 3S / 7S 6S", "9H 4C KD", "JC 10D", expected, whole=True)


@pytest.mark.task(9)
def test_an_eight_can_go_on_the_second_pile():
    expected = "Ann plays 2S, Bob plays 8C, Bob calls hearts, Ann plays 6H, Bob plays 5H"
    assert_piles("2S 3D 6H / 8C 5H 4H", "7S JD", "", expected)


@pytest.mark.task(9)
def test_a_greedy_player_chooses_among_all_piles_and_a_queen_still_skips():
    options = {"actions": {Rank.QUEEN: "skip"}, "styles": {"Ann": "greedy"}}
    expected = "Ann plays QD, Bob is skipped, Ann plays 3S"
    assert_piles("3S QD 4C / 5H 6H 2C", "7S JD", "", expected, **options)
