"""Tasks 7 and 8: moves that the round has never met. They are in moves.py."""

import pytest

from .helpers import RoundTable
from .moves import Boost, Fold, Freeze, Leave, Restart, Scatter, Spread, Wager
from .random_rounds import check_random_rounds
from .refusals import assert_illegal


@pytest.mark.task(7)
def test_an_offer_comes_before_play_and_can_be_declined():
    table = RoundTable("KS AH QD 8C", extra=[Wager(), Leave()]).deal()
    table.assert_turn(0, phase="OFFERS", legal=("wager", "leave", "decline"))
    table.assert_dealer("AH")
    table.play("decline").assert_turn(0, legal=("hit", "stand"))
    table.play("stand").assert_over("WIN", 110)


@pytest.mark.task(7)
def test_each_seat_gets_one_decision_even_with_a_natural():
    table = RoundTable("KS AD 9D AH QS KD 9C 8C", [10, 10, 10], extra=[Wager()]).deal()
    table.events.clear()
    table.play("wager").assert_turn(1, phase="OFFERS")
    table.play("decline").assert_turn(2, phase="OFFERS")
    table.play("wager").assert_turn(0)
    table.assert_events(
        "wager by seat 0 hand 0", "decline by seat 1 hand 0", "wager by seat 2 hand 0"
    )

    table = RoundTable("KS KS AH QS QS 8C", [10, 10], shared=100, extra=[Wager()]).deal()
    table.assert_turn(0, phase="OFFERS")
    table.play("wager").assert_turn(1, phase="OFFERS")


@pytest.mark.task(7)
def test_a_seat_with_no_legal_offer_is_skipped():
    RoundTable("KS 5H QD 8C", extra=[Wager()]).deal().assert_turn(0, legal=("hit", "stand"))
    table = RoundTable("KS KD AH QS QD 8C", [100, 10], extra=[Wager()]).deal()
    table.assert_turn(1, phase="OFFERS")
    table = RoundTable("KS KD KH KC AH QS QD QH QC 8C", [10, 100, 100, 10], extra=[Wager()]).deal()
    table.play("decline").assert_turn(3, phase="OFFERS")


@pytest.mark.task(7)
def test_whether_an_offer_is_legal_is_asked_when_the_seat_is_reached():
    table = RoundTable("KS KD AH QS QD 8C", [10, 10], shared=25, extra=[Wager()]).deal()
    table.play("wager").assert_turn(0, legal=("hit", "stand"))


@pytest.mark.task(7)
def test_the_peek_comes_after_the_offers_and_side_bets_are_still_paid():
    table = RoundTable("KS AD AH QS QD KC", [10, 10], extra=[Wager()]).deal()
    table.assert_turn(0, phase="OFFERS")
    table.play("wager").assert_dealer("AH")
    table.play("decline").assert_over("LOSE PUSH", 106, 100)


@pytest.mark.task(7)
def test_an_offer_may_decide_the_hand():
    RoundTable("KS 9H 6D 3C", extra=[Leave()]).deal().play("leave").assert_over("SURRENDER", 92)
    table = RoundTable("KS 9S AH 6D 9D KC", [10, 5], extra=[Leave()]).deal()
    table.play("leave", "decline").assert_over("SURRENDER LOSE", 92, 95)


@pytest.mark.task(7)
def test_a_dealer_with_no_cards_offers_nothing():
    RoundTable("AS KS", preset="classic", extra=[Leave()]).deal().assert_over("BLACKJACK", 110)
    table = RoundTable("9S KS 5H 6H", preset="classic", extra=[Leave()]).deal()
    table.assert_turn(0, phase="OFFERS")


@pytest.mark.task(7)
def test_a_move_is_refused_outside_its_own_phase():
    table = RoundTable("KS AH 2D 8C 3S", extra=[Wager()]).deal()
    assert_illegal(table, "play", "hit")
    assert_illegal(table, "deal")
    assert_illegal(table.play("decline"), "play", "wager")
    assert_illegal(table, "play", "decline")

    table = RoundTable("KS KD AH QS QD 8C", [10, 5], extra=[Wager()]).deal()
    assert_illegal(table, "play", "stand")
    table.play("decline").assert_turn(1, phase="OFFERS")


@pytest.mark.task(8)
@pytest.mark.parametrize("move", [Scatter, Spread])
def test_a_one_card_hand_gets_its_second_card_only_when_it_is_reached(move):
    table = RoundTable("8S 10H 9D 8C 2S 9C KD", extra=[move()]).deal().play(move.name)
    table.assert_hands("8S 2S | 9D")
    table.assert_turn(0, 0)
    table.play("hit").assert_hands("8S 2S 9C | 9D")
    table.play("stand").assert_hands("8S 2S 9C | 9D KD")
    table.assert_turn(0, 1)
    table.play("stand").assert_over("WIN WIN", 120)

    table = RoundTable("8S 10H 8S 7C KS KS", extra=[move()]).deal().play(move.name, "stand")
    table.assert_hands("8S KS | 8S KS")
    table.assert_turn(0, 1)
    table.play("stand").assert_over("WIN WIN", 120)


@pytest.mark.task(8)
def test_a_finished_one_card_hand_still_gets_its_second_card():
    table = RoundTable("AS 10H AD 6C KS 5D 2H", extra=[Freeze()]).deal().play("freeze")
    table.assert_hands("AS KS | AD 5D")
    table.assert_over("WIN LOSE", 100)


@pytest.mark.task(8)
def test_a_new_hand_that_reaches_21_is_not_asked_and_wins_even_money():
    table = RoundTable("AS 10H 9D 8C KS QD", extra=[Spread()]).deal().play("spread")
    table.assert_turn(0, 1)
    table.play("stand").assert_over("WIN WIN", 120)


@pytest.mark.task(8)
@pytest.mark.parametrize("move", [Scatter, Spread])
def test_a_new_hand_can_be_replaced_in_its_turn_before_the_next_seat_plays(move):
    table = RoundTable("8S KH 10H 9D QH 7C 7S KS KD KC", [10, 5], extra=[move()]).deal()
    table.play(move.name, move.name).assert_hands("8S KS | 7S | 9D", "KH QH")
    table.play("stand").assert_turn(0, 1)
    table.play("stand").assert_turn(0, 2)
    table.play("stand").assert_turn(1, 0)
    table.play("stand").assert_over("WIN PUSH WIN WIN", 120, 105)

    table = RoundTable("KS 9H 6D 8C QH", extra=[Restart()]).deal().play("restart")
    table.assert_hands("KS QH")
    table.play("stand").assert_over("WIN", 110)


@pytest.mark.task(8)
@pytest.mark.parametrize(("card", "result", "money"), [("8S", "WIN", 113), ("KS", "BUST", 87)])
def test_a_raised_stake_is_won_or_lost_in_full(card, result, money):
    table = RoundTable(f"7S 10H 5D 8C {card}", extra=[Boost()]).deal().play("boost")
    table.assert_over(result, money)


@pytest.mark.task(8)
def test_a_hand_decided_early_is_paid_with_the_others():
    table = RoundTable("KS KH 9H 6D QH 3C 5S", [10, 5], extra=[Fold()]).deal().play("fold")
    table.assert_turn(1)
    table.assert_balances(90, 95)
    table.play("stand").assert_over("SURRENDER WIN", 92, 105)


@pytest.mark.task(8)
def test_moves_and_events_follow_the_new_hands():
    table = RoundTable("KH 8S 10H QH 9D 8C 2S KS 3D 4D", [5, 10], extra=[Spread(), Boost()])
    table.deal().play("stand").events.clear()
    table.play("spread", "boost", "hit")
    table.assert_turn(1, 1, legal=("hit", "stand", "spread"))
    table.play("stand").assert_events(
        "spread by seat 1 hand 0",
        "2S to seat 1 hand 0",
        "boost by seat 1 hand 0",
        "KS to seat 1 hand 0",
        "3D to seat 1 hand 1",
        "hit by seat 1 hand 1",
        "4D to seat 1 hand 1",
        "stand by seat 1 hand 1",
        "8C revealed",
        "WIN $5.00 for seat 0 hand 0",
        "WIN $13.00 for seat 1 hand 0",
        "LOSE -$10.00 for seat 1 hand 1",
        "RoundEnded()",
    )

    check_random_rounds(range(60))
