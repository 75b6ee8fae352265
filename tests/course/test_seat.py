"""The given Seat keeps its stakes and its bankroll in agreement, round after round.

These tests are not graded, because right homework may change the seat's attributes itself.
"""

import pytest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s07_money.bankroll import Bankroll, InsufficientFunds
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.events import Result
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat, SideBet, StakedHand
from stages.s11_moves.catalogue import CASINO_MOVES

pytestmark = pytest.mark.published

DEALER_BLACKJACK = "9S AH 9D KC"
dollars = Money.dollars


@pytest.fixture
def seat():
    return Seat(Bankroll(dollars(100)), dollars(10))


def play(seats, dealt, moves=""):
    round_ = Round(Rules(), StackedCards(cards(dealt)), seats, CASINO_MOVES)
    round_.deal()
    for name in moves.split():
        round_.play(name)


def side_bet(stake):
    return SideBet("even money", dollars(stake), lambda dealer: dollars(stake * 2))


def state_of(seat):
    hands = [(hand, hand.stake) for hand in seat.hands]
    return seat.bankroll.balance, hands, list(seat.side_bets), seat.net


@pytest.mark.parametrize(
    ("dealt", "moves", "net", "side_bets"),
    [
        (DEALER_BLACKJACK, "decline", -10, 0),
        (DEALER_BLACKJACK, "insure", 0, 1),
        ("9S KC 9D AH", "", -10, 0),
        ("9S 7H 9D KC KS KD", "split stand stand", 20, 0),
    ],
)
def test_insurance_is_not_carried_into_the_next_round(seat, dealt, moves, net, side_bets):
    play([seat], DEALER_BLACKJACK, "insure")
    play([seat], dealt, moves)
    assert seat.bankroll.balance == dollars(100 + net)
    assert seat.net == dollars(net)
    assert len(seat.side_bets) == side_bets


def test_lost_insurance_cannot_win_in_the_next_round(seat):
    play([seat], "9S AH 9D 7C", "insure stand")
    play([seat], DEALER_BLACKJACK, "decline")
    assert (seat.bankroll.balance, seat.net) == (dollars(85), dollars(-10))


def test_a_side_bet_outlasts_a_split_and_can_be_read_after_the_round(seat):
    play([seat], "9S AH 9D 7C KS KD", "insure split stand stand")
    assert [bet.returned for bet in seat.side_bets] == [Money(0)]
    assert (seat.bankroll.balance, seat.net) == (dollars(115), dollars(15))


def test_a_side_bet_placed_before_the_deal_is_paid_in_that_round_only(seat):
    for balance in (103, 106):
        seat.place_side_bet(side_bet(3))
        play([seat], "9S 9H 9D 9C", "stand")
        assert (seat.bankroll.balance, seat.net) == (dollars(balance), dollars(3))


def test_the_bets_of_an_unfinished_round_are_lost(seat):
    play([seat], "9S AH 9D 7C", "insure")
    play([seat], DEALER_BLACKJACK, "decline")
    assert (seat.bankroll.balance, seat.side_bets) == (dollars(75), [])


def test_a_refused_deal_leaves_the_last_round_on_the_seat(seat):
    play([seat], DEALER_BLACKJACK, "insure")
    before = state_of(seat)
    with pytest.raises(InsufficientFunds):
        play([seat, Seat(seat.bankroll, dollars(95))], "")
    assert state_of(seat) == before


def test_new_hands_take_the_old_ones_place_and_cost_the_difference(seat):
    seat.place_bet()
    first, middle, last = (StakedHand(dollars(stake)) for stake in (4, 5, 6))
    seat.replace_hand(seat.hands[0], [first, middle, last])
    halves = [StakedHand(dollars(5)), StakedHand(dollars(2))]
    seat.replace_hand(middle, halves)
    assert seat.hands == [first, *halves, last]
    assert seat.bankroll.balance == dollars(83)


REFUSALS = {
    "a dear raise": (InsufficientFunds, lambda s, h: s.raise_stake(h, dollars(91))),
    "a negative raise": (ValueError, lambda s, h: s.raise_stake(h, dollars(-1))),
    "raising a stranger": (ValueError, lambda s, h: s.raise_stake(StakedHand(h.stake), h.stake)),
    "dear hands": (InsufficientFunds, lambda s, h: s.replace_hand(h, [StakedHand(dollars(101))])),
    "no hands": (ValueError, lambda s, h: s.replace_hand(h, [])),
    "replacing a stranger": (ValueError, lambda s, h: s.replace_hand(StakedHand(Money(1)), [h])),
    "a dear side bet": (InsufficientFunds, lambda s, h: s.place_side_bet(side_bet(91))),
    "collecting early": (ValueError, lambda s, h: s.collect(h)),
    "taking back after a card": (ValueError, lambda s, h: s.take_back_bet()),
}


@pytest.mark.parametrize(("error", "call"), REFUSALS.values(), ids=REFUSALS)
def test_a_refused_call_changes_nothing(seat, error, call):
    play([seat], "9S 9H 9D 9C")
    before = state_of(seat)
    with pytest.raises(error):
        call(seat, seat.hands[0])
    assert state_of(seat) == before


def test_a_seat_cannot_collect_another_seats_hand(seat):
    won = StakedHand(dollars(10))
    won.decide(Result.WIN, dollars(20))
    with pytest.raises(ValueError, match="not one of this seat's"):
        seat.collect(won)


def test_a_bet_is_taken_back_only_once(seat):
    seat.place_bet()
    seat.take_back_bet()
    with pytest.raises(ValueError, match="only after place_bet"):
        seat.take_back_bet()
    assert (seat.bankroll.balance, seat.hands) == (dollars(100), [])
