"""The capstone lab, tasks 6 and 7: action cards, and styles of play."""

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.notation import cards
from stages.s01_card.ranks import Rank

from .helpers import assert_game, play


def usual():
    return {Rank.QUEEN: "skip", Rank.ACE: "reverse", Rank.TWO: "draw two"}


@pytest.mark.task(6)
def test_a_skip_makes_the_next_player_miss_a_turn():
    expected = "Ann plays QH, Bob is skipped, Cy plays 6H, Ann plays 3H"
    assert_game("QH 3H / 4H 5H / 6H 7H", "9H", "", expected, actions=usual())


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("hands", "then"),
    [("AH 3H / 4H 5H / 6H 7H", "Cy plays 6H, Bob plays 4H"), ("AH 3H / 4H 5H", "Bob plays 4H")],
)
def test_a_reverse_sends_play_the_other_way(hands, then):
    expected = f"Ann plays AH, The direction changes, {then}, Ann plays 3H"
    assert_game(hands, "9H", "", expected, actions=usual())


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("stock", "drawn"),
    [("JC KC 10C", "Bob draws JC, Bob draws KC,"), ("JC", "Bob draws JC,"), ("", "")],
)
def test_a_draw_two_gives_what_the_stock_has_and_then_skips(stock, drawn):
    expected = f"Ann plays 2H, {drawn} Bob is skipped, Ann plays 3H"
    assert_game("2H 3H / 4H 5H", "9H", stock, expected, actions=usual())


@pytest.mark.task(6)
def test_an_action_follows_the_direction_of_play():
    expected = "Ann plays AH, The direction changes, Cy plays QH, Bob is skipped, Ann plays 3H"
    assert_game("AH 3H / 4H 5H / QH 7H", "9H", "", expected, actions=usual())


@pytest.mark.task(6)
def test_only_the_ranks_that_are_named_have_an_action():
    expected = "Ann plays QH, Bob plays 5H, Ann is skipped, Bob plays 4H"
    assert_game("QH 3H / 5H 4H", "9H", "", expected, actions={Rank.FIVE: "skip"})


@pytest.mark.task(6)
def test_the_starter_and_a_last_card_have_no_action():
    assert_game("2H / 4H", "QH", "JC KC", "Ann plays 2H, Ann wins", actions=usual())


@pytest.mark.task(6)
@pytest.mark.parametrize(("rank", "action"), [(Rank.KING, "dance"), (Rank.EIGHT, "skip")])
def test_an_unknown_action_or_one_for_eights_is_refused(rank, action):
    with refused(ValueError, f"A game with actions={{{rank}: {action!r}}}"):
        play(["Ann", "Bob"], cards("2H 3H 4H"), 1, actions={rank: action})


@pytest.mark.task(7)
@pytest.mark.parametrize(("held", "card"), [("8C 3C 5H 6H", "5H"), ("3C 8S 8C 4C", "8S")])
def test_a_careful_player_keeps_eights_until_nothing_else_fits(held, card):
    assert_game(f"{held} / JD QD KD AD", "9H", "", f"Ann plays {card}", styles={"Ann": "careful"})


@pytest.mark.task(7)
@pytest.mark.parametrize(
    ("held", "card"), [("AH 7H KC 3H", "7H"), ("3H 10H KH 4C", "10H"), ("KH 8C 3H 4C", "8C")]
)
def test_a_greedy_player_plays_the_highest_penalty_that_fits(held, card):
    assert_game(f"{held} / JD QD KD AD", "9H", "", f"Ann plays {card}", styles={"Ann": "greedy"})


@pytest.mark.task(7)
@pytest.mark.parametrize(
    ("hands", "card"),
    [("5H QH / JD KD", "QH"), ("8C 5H QH / JD KD 4D", "5H"), ("8C 5H / JD KD", "5H")],
)
def test_a_spiteful_player_attacks_two_cards_or_fewer_and_is_otherwise_careful(hands, card):
    assert_game(hands, "9H", "", f"Ann plays {card}", actions=usual(), styles={"Ann": "spiteful"})


@pytest.mark.task(7)
def test_each_player_has_their_own_style_and_is_eager_without_one():
    styles = {"Bob": "greedy", "Cy": "eager"}
    expected = "Ann plays 3H, Bob plays QH, Cy plays 5H"
    assert_game("3H KH / 4H QH / 5H JH", "9H", "", expected, styles=styles)


@pytest.mark.task(7)
@pytest.mark.parametrize("styles", [{"Bob": "lucky"}, {"Zed": "greedy"}])
def test_an_unknown_style_or_player_is_refused(styles):
    with refused(ValueError, f"A game of Ann and Bob with styles={styles}"):
        play(["Ann", "Bob"], cards("2H 3H 4H"), 1, styles=styles)
