"""Tasks 5 and 6: a round that takes one move at a time, and refuses the wrong ones."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.bankroll import InsufficientFunds
from stages.s07_money.money import Money
from stages.s10_round.move import Hit, Stand
from stages.s10_round.round import IllegalMove, Round

from .comparison import assert_same_as_game
from .helpers import RoundTable, Table
from .moves import Tip
from .refusals import assert_illegal


@pytest.mark.task(5)
def test_a_new_round_waits_for_the_deal():
    table = RoundTable("KS", [10, 5])
    table.assert_idle("BETTING")
    table.expect("seats", table.round.seats, tuple(table.seats))
    table.assert_dealer("")
    table.assert_balances(100, 100)
    table.assert_cards_left(1)
    for name in ["phase", "seats", "dealer_cards", "active_seat", "active_hand"]:
        assert_read_only(table.round, name, None)
    seats = tuple(table.seats)
    table.step("the caller emptied its list of seats", table.seats.clear)
    table.expect("seats", table.round.seats, seats)


@pytest.mark.task(5)
def test_a_round_has_from_one_to_seven_seats():
    for count in [0, 8]:
        with refused(ValueError, f"A Round with {count} seats"):
            RoundTable("", [10] * count)
    RoundTable("", [10] * 7).assert_idle("BETTING")


@pytest.mark.task(5)
def test_the_deal_stops_at_the_first_decision():
    table = RoundTable("KS 9H 6D 8C").deal()
    table.assert_turn(0, legal=("hit", "stand"))
    table.assert_hands("KS 6D")
    table.assert_dealer("9H")
    table.assert_balances(90)


@pytest.mark.task(5)
def test_after_the_last_stand_the_dealer_plays_and_the_round_is_settled():
    table = RoundTable("KS 9H QD 3C 6S").deal().play("stand")
    table.assert_over("WIN", 110)
    table.assert_dealer("9H 3C 6S")


@pytest.mark.task(5)
def test_the_turn_stays_with_a_hand_until_it_stands_busts_or_reaches_21():
    table = RoundTable("2S KH KD 9C 3S 6H 6D 9D 4S 9H 5D", [10, 5, 1]).deal()
    table.play("hit").assert_turn(0)
    table.play("stand").assert_turn(1)
    table.play("hit").assert_turn(2)
    table.play("hit").assert_over("LOSE BUST WIN", 90, 95, 101)

    table = RoundTable("KS KS 9H QD QD 8C", [10, 10], shared=20).deal()
    table.play("stand").assert_turn(1)
    table.play("stand").assert_over("WIN WIN", 40, 40)


@pytest.mark.task(5)
def test_a_natural_is_never_asked_to_move():
    RoundTable("AS 9H KS 5C", [5]).deal().assert_over("BLACKJACK", 107.50)
    RoundTable("AS 9D 9H KS 7D 8C", [5, 10]).deal().assert_turn(1)
    RoundTable("9D AS 9H 7D KS 8C", [5, 10]).deal().assert_turn(0)


@pytest.mark.task(5)
def test_nobody_plays_when_the_peek_finds_a_blackjack():
    table = RoundTable("9S AD KH 7S QD AC", [10, 5]).deal()
    table.assert_over("LOSE PUSH", 90, 100)
    table.assert_dealer("KH AC")


@pytest.mark.task(5)
def test_the_legal_moves_are_asked_each_time_and_keep_their_order():
    table = RoundTable("KS 9H 6D 8C", [99], moves=[Stand(), Tip(), Hit()]).deal()
    table.steps.insert(0, "being given the moves stand, tip (costs $1) and hit")
    table.assert_turn(0, legal=("stand", "tip", "hit"))
    table.play("tip").assert_turn(0, legal=("stand", "hit"))


@pytest.mark.task(5)
def test_a_round_publishes_all_that_happens_in_order():
    table = RoundTable("KS 9H 6D 3C 4S 5D").deal().play("hit", "stand")
    table.assert_events(
        "KS to seat 0 hand 0",
        "9H to the dealer",
        "6D to seat 0 hand 0",
        "HoleCardDealt()",
        "hit by seat 0 hand 0",
        "4S to seat 0 hand 0",
        "stand by seat 0 hand 0",
        "3C revealed",
        "5D to the dealer",
        "WIN $10.00 for seat 0 hand 0",
        "RoundEnded()",
    )


@pytest.mark.task(5)
def test_two_rounds_can_wait_at_once_and_need_no_publisher():
    first, second = Table("KS 9H QD 8C"), Table("KS 9H 6D 8C")
    rounds = [Round(table.rules, table.source, table.seats) for table in (first, second)]
    first.step("deal()", rounds[0].deal)
    second.step("deal() here and in another round", rounds[1].deal)
    first.step("another round's deal(), play('stand')", rounds[0].play, "stand")
    first.assert_balances(110)
    second.expect("legal_moves()", rounds[1].legal_moves(), ("hit", "stand"))


@pytest.mark.task(5)
def test_under_classic_rules_a_round_settles_the_same_cards_as_stage_5():
    for seed in range(200):
        assert_same_as_game(seed)


@pytest.mark.task(6)
def test_illegal_move_is_an_exception():
    assert issubclass(IllegalMove, Exception), (
        "IllegalMove does not inherit from Exception. It should, so that it can be raised."
    )


@pytest.mark.task(6)
def test_no_move_can_be_played_before_the_deal():
    table = RoundTable("KS 9H 6D 8C")
    assert_illegal(table, "play", "hit")
    table.deal().assert_turn(0)


@pytest.mark.task(6)
@pytest.mark.parametrize("name", ["hit", "stand"])
def test_no_move_can_be_played_after_the_end(name):
    assert_illegal(RoundTable("KS 9H 6D 8C 2S").deal().play("stand"), "play", name)


@pytest.mark.task(6)
@pytest.mark.parametrize("name", ["dance", "", "decline", "tip", "STAND", "stand "])
def test_a_move_that_is_not_offered_is_refused_and_play_goes_on(name):
    table = RoundTable("KS 9H QD 8C", [100], extra=[Tip()]).deal()
    assert_illegal(table, "play", name)
    table.play("stand").assert_over("WIN", 200)


@pytest.mark.task(6)
def test_a_round_is_dealt_only_once():
    table = RoundTable("KS 9H QD 8C 2S 3S 4S 5S").deal()
    assert_illegal(table, "deal")
    assert_illegal(table.play("stand"), "deal")

    table = RoundTable("KS KH 9H QD QH 8C 2S 3S 4S 5S 6S 7S", [10, 5]).deal().play("stand")
    assert_illegal(table, "deal")
    table.play("stand").assert_balances(110, 105)


@pytest.mark.task(6)
def test_a_deal_that_cannot_be_paid_for_can_be_tried_again():
    table = RoundTable("KS 9S 9H QD 7S 8C", [60, 60], shared=100)
    before = table.snapshot()
    with refused(InsufficientFunds, f"{table.story}, deal()"):
        table.round.deal()
    table.assert_unchanged(before, "deal()")
    table.step("a refused deal(), a deposit of $20", table.seats[0].bankroll.deposit, Money(2000))
    table.deal().assert_turn(0)
