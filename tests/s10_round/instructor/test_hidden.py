"""The page's rules again, on other cards."""

from fractions import Fraction

import pytest

from coursekit.testing.checks import refused
from stages.s07_money.bankroll import InsufficientFunds

from ..comparison import assert_same_as_game
from ..helpers import FeltTable, RoundTable, assert_judged, assert_pays
from ..moves import Boost, Fold, Freeze, Leave, Scatter, Spread, Tip, Wager
from ..random_rounds import check_random_rounds
from ..refusals import assert_illegal


@pytest.mark.task(1)
def test_other_hands_are_judged_by_the_first_line_that_applies():
    assert_judged("AS 8H", "9D 9C", "WIN")
    assert_judged("5S 5H 7D", "QD 7C", "PUSH")
    assert_judged("QS 6H 6D", "AD JC", "BUST", "classic")
    assert_judged("JS AH", "5D 6C KS", "BLACKJACK", dealer_21_wins=True)
    assert_judged("JS AH", "KD AC", "LOSE", from_split=True)
    assert_judged("5S 6H QD", "KD AC", "LOSE", dealer_peeks=False)


@pytest.mark.task(1)
def test_other_stakes_are_paid_exactly():
    assert_pays("BLACKJACK", 3300, 8250)
    assert_pays("BLACKJACK", 100, 300, blackjack_pays=Fraction(2))
    assert_pays("WIN", 1700, 3400, blackjack_pays=Fraction(6, 5))
    assert_pays("PUSH", 900, 900)
    assert_pays("BUST", 900, 0)


@pytest.mark.task(2)
def test_seats_may_share_a_bankroll_down_to_its_last_dollar():
    FeltTable("", [7, 8, 9], shared=24).call("take_bets").assert_balances(0, 0, 0)
    table = FeltTable("", [7, 8, 9], shared=23)
    with refused(InsufficientFunds, f"{table.story}, take_bets()"):
        table.call("take_bets")
    table.assert_balances(23, 23, 23)
    table.expect("each seat's hands", [seat.hands for seat in table.seats], [[], [], []])


@pytest.mark.task(3)
def test_three_seats_are_dealt_in_the_order_that_the_rules_give():
    table = FeltTable("2H 3H 4H JH 6H 7H 8H AH", [1, 2, 3], preset="classic", dealer_peeks=True)
    table.open().assert_hands("2H 6H", "3H 7H", "4H 8H")
    table.expect("peek()", table.felt.peek(), True)
    table.assert_dealer("JH")
    table = FeltTable("2H 3H 4H JH QH AH 8H 9H", [1, 2, 3], dealer_peeks=False, publish=False)
    table.open().assert_hands("2H 3H", "4H JH", "QH AH")
    table.assert_dealer("8H")


@pytest.mark.task(4)
def test_a_bust_dealer_pays_every_hand_that_is_not_bust():
    table = FeltTable("QS 2S AS 6H 5S 3S JS 10H 9D 8D", [3, 4, 7], shared=50).open().deal_to(0)
    table.call("play_dealer", "settle").assert_results("BUST WIN BLACKJACK")
    table.assert_dealer("6H 10H 8D")
    table.assert_balances(61.50, 61.50, 61.50)

    table = FeltTable("9S 9S 7H 9D 9D KH", [2, 2], shared=50).open().add_hand(0, "9S 9D", 2)
    table.add_side_bet(0, 5).add_side_bet(0, 5).add_side_bet(1, 1).call("play_dealer", "settle")
    table.assert_balances(69, 69)


@pytest.mark.task(4)
def test_a_natural_is_paid_when_the_dealer_has_no_cards():
    table = FeltTable("QD AD", [9], preset="classic").open()
    table.events.clear()
    table.call("play_dealer", "settle").assert_balances(109)
    table.assert_events("BLACKJACK $9.00 for seat 0 hand 0", "RoundEnded()")


@pytest.mark.task(5)
def test_seven_seats_play_in_order():
    table = RoundTable("KS KH KD KC QS QH QD 10S 5H 6H 7H 8H 9H JH 2H 8S", [2] * 7).deal()
    for seat in range(7):
        table.assert_turn(seat, legal=("hit", "stand"))
        table.play("stand")
    table.assert_over("LOSE LOSE LOSE PUSH WIN WIN LOSE", 98, 98, 98, 100, 102, 102, 98)


@pytest.mark.task(5)
def test_other_deals_are_settled_as_in_stage_5():
    for seed in range(1000, 1200):
        assert_same_as_game(seed)


@pytest.mark.task(6)
def test_a_move_that_has_stopped_being_legal_is_refused():
    table = RoundTable("4S 10H 5D 9C 2H 3H", [99], extra=[Tip()]).deal().play("tip", "hit")
    assert_illegal(table, "play", "tip")
    assert_illegal(table, "play", "fly")
    assert_illegal(table, "deal")


@pytest.mark.task(6)
def test_a_round_that_ends_at_the_deal_refuses_everything():
    table = RoundTable("AC 7H JC 7D 2S 3S 4S 5S").deal()
    assert_illegal(table, "play", "stand")
    assert_illegal(table, "deal")


@pytest.mark.task(7)
def test_offers_and_play_mix_at_a_full_table():
    dealt = "9S 9H 9D QH KS KH KD 5C 6C"
    table = RoundTable(dealt, [20, 97, 6], extra=[Leave(), Wager()]).deal()
    table.assert_turn(0, phase="OFFERS", legal=("leave", "wager", "decline"))
    table.play("leave").assert_turn(1, phase="OFFERS", legal=("leave", "decline"))
    assert_illegal(table, "play", "wager")
    table.play("decline", "wager").assert_turn(1)
    table.play("stand", "stand").assert_over("SURRENDER LOSE LOSE", 82, 3, 110)


@pytest.mark.task(7)
def test_a_side_bet_is_lost_when_the_dealer_has_no_need_to_draw():
    table = RoundTable("AS JH KD 4C", [4], extra=[Wager()]).deal().play("wager")
    table.assert_over("BLACKJACK", 102)


@pytest.mark.task(8)
def test_a_hand_may_become_three_and_each_may_end_differently():
    dealt = "2S 10H 3S 7C 4S 5H 6H KH 7H"
    table = RoundTable(dealt, [6], extra=[Scatter(), Fold(), Boost()]).deal()
    table.play("hit", "scatter").assert_hands("2S 5H | 3S | 4S")
    table.play("fold", "boost").assert_hands("2S 5H | 3S 6H KH | 4S 7H")
    table.play("stand").assert_over("SURRENDER WIN LOSE", 99)

    table = RoundTable("9C KH 9C 5D 9C 9C 6D", [6], extra=[Wager(), Scatter()]).deal()
    table.play("wager", "scatter", "stand").assert_turn(0, 1)
    table.play("stand").assert_over("LOSE LOSE", 104)

    check_random_rounds(range(1000, 1100))


@pytest.mark.task(8)
def test_a_later_hand_may_be_replaced_by_finished_ones():
    dealt = "9S JD 10H 7S QD 9C KS 2D 3D 4D"
    table = RoundTable(dealt, [3, 8], extra=[Spread(), Freeze()]).deal()
    table.play("spread", "stand", "freeze").assert_hands("9S KS | 7S 3D | 2D 4D", "JD QD")
    table.assert_turn(1)
    table.play("stand").assert_over("PUSH LOSE LOSE WIN", 94, 108)
