"""The capstone lab, tasks 1 to 4: the base game. Hands are in seating order: Ann, Bob, Cy."""

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.notation import cards

from .helpers import NAMES, assert_game, assert_record, lines_of, play


@pytest.mark.task(1)
def test_the_card_after_the_hands_is_the_starter():
    record = play(["Ann", "Bob"], cards("5H KC 9H 2D"), 1)
    assert_record(record, "The starter is 9H", "two players, 1 card each and the deck 5H KC 9H 2D")


@pytest.mark.task(1)
@pytest.mark.parametrize("card", ["5H", "9S"])
def test_a_card_of_the_same_suit_or_rank_is_played(card):
    assert_game(f"{card} / KC", "9H", "", f"Ann plays {card}, Ann wins")


@pytest.mark.task(1)
def test_cards_are_dealt_one_at_a_time_and_five_each_unless_told():
    deck = "AH 2H 3H 4H 5H 6H 7H 9H 10H JH QH"
    expected = "The starter is QH, Ann plays AH, Bob plays 2H, Ann plays 3H, Bob plays 4H"
    record = play(["Ann", "Bob"], cards(deck))
    assert_record(record, expected, f"two players, no hand_size and the deck {deck}")


@pytest.mark.task(1)
def test_the_first_card_that_fits_the_newest_top_card_is_played():
    expected = "Ann plays 9C, Bob plays 4C, Ann plays KC, Bob plays KH, Ann plays 2H, Ann wins"
    assert_game("KC 9C 2H / KH 4C 6C", "9H", "", expected)


@pytest.mark.task(1)
def test_turns_go_round_the_table_in_seating_order():
    expected = "Ann plays 2H, Bob plays 4H, Cy plays 6H, Ann plays 3H, Ann wins"
    assert_game("2H 3H / 4H 5H / 6H 7H", "9H", "", expected)


@pytest.mark.task(1)
def test_a_game_changes_no_argument_and_leaves_nothing_behind():
    names, deck = ["Ann", "Bob"], cards("5H KC 9H 2D")
    first = lines_of(play(names, deck, 1))
    assert_record(first, "The starter is 9H", "two players, 1 card each and the deck 5H KC 9H 2D")
    assert (names, deck) == (["Ann", "Bob"], cards("5H KC 9H 2D")), (
        f"After a game, the caller's lists were {names} and {[str(card) for card in deck]}. "
        "They should be as they were. Work on copies."
    )
    second = lines_of(play(names, deck, 1))
    assert second == first, f"The same game gave {first} and then {second}. They should be equal."


@pytest.mark.task(2)
def test_a_player_with_no_fitting_card_draws_one():
    assert_game("5C / KH", "9H", "2D 3D", "Ann draws 2D, Bob plays KH, Bob wins")


@pytest.mark.task(2)
def test_a_drawn_card_waits_for_the_next_turn():
    expected = "Ann draws 2H, Bob draws 3S, Ann plays 2H"
    assert_game("5C / KD", "9H", "2H 3S", expected)


@pytest.mark.task(2)
def test_a_drawn_card_goes_to_the_end_of_the_hand():
    expected = "Ann draws 2C, Bob plays 9C, Ann plays 5C"
    assert_game("5C 6D / 9C KS", "9H", "2C", expected)


@pytest.mark.task(2)
def test_with_no_stock_a_player_passes():
    assert_game("5C / KH", "9H", "", "Ann passes, Bob plays KH, Bob wins")


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ("5C / KD", "Ann passes, Bob passes"),
        ("5C / KD / 2S", "Ann passes, Bob passes, Cy passes"),
        ("5C 6C / KH 2S", "Ann passes, Bob plays KH, Ann passes, Bob passes"),
    ],
)
def test_the_game_is_blocked_when_everyone_passes_in_a_row(hands, expected):
    assert_game(hands, "9H", "", f"{expected}, The game is blocked")


@pytest.mark.task(3)
def test_an_eight_fits_on_any_card_and_as_a_last_card_calls_nothing():
    assert_game("8C / KH", "9H", "", "Ann plays 8C, Ann wins")


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("held", "suit"),
    [("8C 2D 3S 4S", "spades"), ("8C 2S 3H 4D", "diamonds"), ("8C 2H 8S 3S", "spades")],
)
def test_an_eight_calls_the_longest_suit_left_in_the_hand(held, suit):
    assert_game(f"{held} / JC QC KC AC", "9H", "", f"Ann plays 8C, Ann calls {suit}")


@pytest.mark.task(3)
def test_the_called_suit_replaces_the_suit_of_the_eight():
    assert_game("8C 2S / KC QS", "9H", "", "Ann plays 8C, Ann calls spades, Bob plays QS")


@pytest.mark.task(3)
def test_a_call_lasts_until_the_next_card_is_played():
    expected = "Ann plays 8C, Ann calls spades, Bob draws 2D, Ann plays 2S, Bob plays 2D"
    assert_game("8C 2S 3S 4D / KC QC JC AC", "9H", "2D", f"{expected}, Ann plays 4D")


@pytest.mark.task(3)
def test_an_eight_as_the_starter_keeps_its_own_suit():
    assert_game("5C 6H / KD QD", "8H", "", "Ann plays 6H")


@pytest.mark.task(4)
@pytest.mark.parametrize(("card", "penalty"), [("7C", 7), ("KC", 10), ("AC", 1), ("8C", 50)])
def test_the_record_ends_with_each_players_penalty(card, penalty):
    expected = f"Ann plays 5H, Ann wins, Ann is left with 0, Bob is left with {penalty}"
    assert_game(f"5H / {card}", "9H", "", expected, whole=True)


@pytest.mark.task(4)
@pytest.mark.parametrize(("card", "penalty", "winner"), [("2D", 2, "Bob"), ("5D", 5, "Ann")])
def test_a_blocked_game_goes_to_the_lowest_penalty_and_then_the_earliest_seat(
    card, penalty, winner
):
    expected = f"Ann passes, Bob passes, The game is blocked, {winner} wins, "
    expected += f"Ann is left with 5, Bob is left with {penalty}"
    assert_game(f"5C / {card}", "9H", "", expected, whole=True)


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("names", "deck", "hand_size"),
    [
        (["Ann"], "2H 3H 4H", 1),
        (list(NAMES), "2H 3H 4H 5H 6H 7H 9H 10H", 1),
        (["Ann", "Ann"], "2H 3H 4H", 1),
        (["Ann", "Bob"], "2H 3H 4H", 0),
        (["Ann", "Bob"], "2H 3H 4H", -1),
        (["Ann", "Bob"], "2H 3H 4H 5H", 2),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(names, deck, hand_size):
    with refused(ValueError, f"play_eights({names}, cards({deck!r}), hand_size={hand_size})"):
        play(names, cards(deck), hand_size)
