"""Stage 4, tasks 2 to 4: the player and the money."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s04_players.participant import Participant
from stages.s04_players.player import BetError, Player

from .helpers import (
    assert_can_bet,
    assert_holds,
    assert_money,
    assert_only_the_bet_ends,
    holding,
    player_betting,
)


@pytest.mark.task(2)
@pytest.mark.parametrize("money", [100, 1, 0])
def test_a_player_sits_down_with_money_and_no_bet(money):
    assert_money(Player("You", money), f'For Player("You", {money})', money=money, bet=0)


@pytest.mark.task(2)
def test_a_player_is_a_participant_with_a_name_and_a_hand():
    player = Player("North", 100)
    assert isinstance(player, Participant), "A Player was not a Participant. It should inherit."
    assert player.name == "North", (
        f"For Player(\"North\", 100), name was {player.name!r}. It should be 'North'."
    )
    assert_holds(holding(player, "KS 6H"), "After a player took KS 6H", "KS 6H")


@pytest.mark.task(2)
@pytest.mark.parametrize("money", [-1, -100])
def test_a_player_cannot_start_in_debt(money):
    with refused(ValueError, f'Player("You", {money})'):
        Player("You", money)


@pytest.mark.task(2)
def test_the_money_and_the_bet_are_read_only():
    player = Player("You", 100)
    assert_money(player, 'For Player("You", 100)', money=100, bet=0)
    assert_read_only(player, "money", 1000)
    assert_read_only(player, "bet", 5)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "allowed"),
    [
        ("4S 7H", True),
        ("KS QH", True),
        ("AS KH", False),
        ("7S 7H 7D", False),
        ("KS QH 2D", False),
        ("AS AH 9D", False),
        ("AS AH KD", True),
    ],
)
def test_a_player_can_hit_only_below_21(dealt, allowed):
    answer = holding(Player("You", 100), dealt).can_hit()
    assert answer is allowed, f"With {dealt}, can_hit() was {answer!r}. It should be {allowed}."
    answer = holding(Player("You", 0), dealt).can_hit()
    assert answer is allowed, (
        f"With {dealt} and $0, can_hit() was {answer!r}. It should be {allowed}: "
        "only the total matters."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(("bet", "left"), [(30, 70), (1, 99), (100, 0), (0, 100)])
def test_a_bet_moves_from_the_pocket_to_the_table(bet, left):
    player = player_betting(100, bet)
    assert_money(player, f"With $100, after place_bet({bet})", money=left, bet=bet)
    player_betting(50, 20)
    story = f"With $100, after place_bet({bet}) and a different player's bet"
    assert_money(player, story, money=left, bet=bet)
    player.clear_hand()
    story = f"With $100, after place_bet({bet}) and clear_hand()"
    assert_money(player, story, money=left, bet=bet)


@pytest.mark.task(3)
def test_a_bet_error_is_a_value_error_that_says_what_was_wrong():
    player = Player("You", 100)
    assert issubclass(BetError, ValueError), (
        "BetError was not a kind of ValueError. It should name ValueError as its parent."
    )
    message = None
    try:
        player.place_bet(500)
    except BetError as error:
        message = str(error)
    assert message is not None, (
        "With $100, place_bet(500) raised nothing. It should raise BetError."
    )
    assert message.strip(), (
        "With $100, place_bet(500) raised a BetError with no message. It should say what was wrong."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize("bet", [101, -1])
def test_a_bet_below_zero_or_above_the_money_is_refused(bet):
    player = Player("You", 100)
    with refused(BetError, f"With $100, place_bet({bet})"):
        player.place_bet(bet)
    assert_money(player, f"With $100, after place_bet({bet}) was refused", money=100, bet=0)
    assert_can_bet(player, f"With $100, after place_bet({bet}) was refused", 100)


@pytest.mark.task(3)
@pytest.mark.parametrize("bet", [2.5, 10.0, "10", None, True, False])
def test_a_bet_that_is_not_an_int_is_refused(bet):
    player = Player("You", 100)
    with refused(BetError, f"place_bet({bet!r})"):
        player.place_bet(bet)
    assert_money(player, f"With $100, after place_bet({bet!r}) was refused", money=100, bet=0)
    assert_can_bet(player, f"With $100, after place_bet({bet!r}) was refused", 100)


@pytest.mark.task(3)
@pytest.mark.parametrize(("first", "second"), [(30, 10), (30, 0), (1, 10)])
def test_a_second_bet_is_refused_while_one_is_on_the_table(first, second):
    player = player_betting(100, first)
    with refused(BetError, f"With ${first} already on the table, place_bet({second})"):
        player.place_bet(second)
    story = f"With $100, after a bet of ${first} and a refused bet"
    assert_money(player, story, money=100 - first, bet=first)
    assert_can_bet(player_betting(100, 0), "With $100, after place_bet(0)", second)


@pytest.mark.task(4)
@pytest.mark.parametrize(("bet", "money"), [(30, 130), (100, 200)])
def test_a_win_adds_twice_the_bet_to_the_money(bet, money):
    player = player_betting(100, bet)
    player.win()
    assert_money(player, f"With $100, after place_bet({bet}) and win()", money=money, bet=0)
    assert_only_the_bet_ends("win", bet)


@pytest.mark.task(4)
@pytest.mark.parametrize("bet", [30, 100])
def test_a_push_adds_the_bet_to_the_money(bet):
    player = player_betting(100, bet)
    player.push()
    assert_money(player, f"With $100, after place_bet({bet}) and push()", money=100, bet=0)
    assert_only_the_bet_ends("push", bet)


@pytest.mark.task(4)
@pytest.mark.parametrize(("bet", "money"), [(30, 70), (100, 0)])
def test_a_lost_bet_is_taken_only_once(bet, money):
    player = player_betting(100, bet)
    player.lose()
    assert_money(player, f"With $100, after place_bet({bet}) and lose()", money=money, bet=0)
    assert_only_the_bet_ends("lose", bet)


@pytest.mark.task(4)
def test_winnings_can_be_bet_in_the_next_round():
    player = player_betting(100, 30)
    player.win()
    assert_money(player, "With $100, after place_bet(30) and win()", money=130, bet=0)
    player.place_bet(130)
    assert_money(player, "With $130 after a win, after place_bet(130)", money=0, bet=130)
    player.push()
    assert_can_bet(player, "With $130 after a win and a push", 100)
    player.lose()
    with refused(BetError, "With $30 left after a loss, place_bet(31)"):
        player.place_bet(31)
    assert_can_bet(player, "With $30 left after a loss", 30)
