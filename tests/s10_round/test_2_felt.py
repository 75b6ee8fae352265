"""Tasks 2 to 4: the steps of a round, one at a time."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.bankroll import InsufficientFunds
from stages.s07_money.money import Money
from stages.s09_events.events import CardDealt, HandSettled, HoleCardRevealed, Result
from stages.s10_round.seat import SideBet

from .helpers import FeltTable, codes
from .moves import twenty_for_21


@pytest.mark.task(2)
def test_a_new_felt_keeps_its_rules_and_seats_and_moves_nothing():
    table = FeltTable("KS", [10, 5], decks=2)
    table.expect("felt.rules", table.felt.rules, table.rules)
    table.expect("felt.seats", table.felt.seats, tuple(table.seats))
    table.assert_balances(100, 100)
    table.assert_cards_left(1)
    assert_read_only(table.felt, "rules", table.rules)
    assert_read_only(table.felt, "seats", ())


@pytest.mark.task(2)
def test_a_felt_keeps_its_own_copy_of_the_seats():
    table = FeltTable("", [10, 5])
    seats = tuple(table.seats)
    table.step("the caller emptied its list of seats", table.seats.clear)
    table.expect("felt.seats", table.felt.seats, seats)


@pytest.mark.task(2)
def test_each_bet_moves_from_the_bankroll_to_one_empty_hand():
    table = FeltTable("", [10, 100])
    table.add_hand(0, "2S 3S", 7).call("take_bets")
    table.assert_balances(90, 0)
    table.assert_hands("", "")
    stakes = [" and ".join(str(hand.stake) for hand in seat.hands) for seat in table.seats]
    table.expect_each("the stake of seat {}", stakes, ["$10.00", "$100.00"])
    table.assert_events()
    FeltTable("", [10, 10], shared=20).call("take_bets").assert_balances(0, 0)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("bets", "shared"),
    [
        ([101], None),
        ([10, 101, 5], None),
        ([60, 60], 100),
        ([10, 5, 101], None),
        ([30, 30, 41], 100),
    ],
)
def test_if_one_bet_cannot_be_paid_none_is_taken(bets, shared):
    table = FeltTable("", bets, shared=shared)
    with refused(InsufficientFunds, f"{table.story} ($100 in a bankroll), take_bets()"):
        table.call("take_bets")
    table.assert_balances(*[100] * len(bets))
    table.expect("the number of hands", sum(len(seat.hands) for seat in table.seats), 0)


@pytest.mark.task(3)
def test_a_card_goes_to_the_hand_named_and_is_published():
    table = FeltTable("KS 4H", [10, 5]).call("take_bets").add_hand(1, "2C", 5)
    table.deal_to(0).deal_to(1, 1)
    table.assert_hands("KS", " | 2C 4H")
    table.assert_events("KS to seat 0 hand 0", "4H to seat 1 hand 1")

    # Two seats, or two hands, may look the same. Each still has its own position.
    table = FeltTable("KS KS KS", [10, 10], shared=100).call("take_bets").add_hand(1, "", 10)
    table.deal_to(0).deal_to(1).deal_to(1, 1)
    table.assert_events("KS to seat 0 hand 0", "KS to seat 1 hand 0", "KS to seat 1 hand 1")


@pytest.mark.task(3)
def test_a_dealer_who_peeks_deals_around_the_table_twice():
    table = FeltTable("2S 3S 4S 5S 6S 7S", [10, 5]).open()
    table.assert_hands("2S 5S", "3S 6S")
    table.assert_events(
        "2S to seat 0 hand 0",
        "3S to seat 1 hand 0",
        "4S to the dealer",
        "5S to seat 0 hand 0",
        "6S to seat 1 hand 0",
        "HoleCardDealt()",
    )
    table.assert_cards_left(0)


@pytest.mark.task(3)
def test_a_dealer_who_does_not_peek_deals_two_at_a_time():
    table = FeltTable("2S 3S 4S 5S 6S 7S", [10, 5], dealer_peeks=False).open()
    table.assert_hands("2S 3S", "4S 5S")
    table.assert_events(
        "2S to seat 0 hand 0",
        "3S to seat 0 hand 0",
        "4S to seat 1 hand 0",
        "5S to seat 1 hand 0",
        "6S to the dealer",
        "HoleCardDealt()",
    )
    table.assert_cards_left(0)


@pytest.mark.task(3)
def test_only_the_up_card_can_be_seen():
    table = FeltTable("KS 9H QD 8C", publish=False)
    table.assert_dealer("")
    table.open().assert_dealer("9H")
    assert_read_only(table.felt, "dealer_cards", ())
    FeltTable("KS 9H QD 9H").open().assert_dealer("9H")


@pytest.mark.task(3)
def test_without_a_peek_the_dealer_takes_no_cards_if_every_seat_has_a_natural():
    FeltTable("AS KS AH QH", [10, 5], preset="classic").open().assert_dealer("")
    FeltTable("AS KS 9H QH 5D 6D", [10, 5], preset="classic").open().assert_dealer("5D")
    FeltTable("AS 5D KS 6D").open().assert_dealer("5D")
    FeltTable("AS AH 5D 6D", preset="classic").open().assert_dealer("5D")
    FeltTable("9H QH AS KS 5D 6D", [10, 5], preset="classic").open().assert_dealer("5D")


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("dealt", "peeks", "up", "found"),
    [
        ("9S AH 9D KC", True, "AH", True),
        ("9S QH 9D AC", True, "QH", True),
        ("9S AH 9D 9C", True, "AH", False),
        ("9S 9D AH KC", False, "AH", False),
        ("9S AH 9D 10C", True, "AH", True),
        ("9S AH 9D AC", True, "AH", False),
    ],
)
def test_a_peek_finds_a_blackjack_and_shows_nothing(dealt, peeks, up, found):
    table = FeltTable(dealt, dealer_peeks=peeks).open()
    table.events.clear()
    table.expect("peek()", table.felt.peek(), found)
    table.assert_dealer(up)
    table.assert_events()


@pytest.mark.task(3)
@pytest.mark.parametrize("publish", [True, False])
def test_a_move_is_announced_if_there_is_a_publisher(publish):
    table = FeltTable("", [10, 5, 5], publish=publish).call("take_bets").add_hand(2, "2C", 5)
    seat = table.seats[2]
    table.step("announce_move(...)", table.felt.announce_move, "wave", seat, seat.hands[1])
    table.assert_events(*["wave by seat 2 hand 1"] if publish else [])

    table = FeltTable("2S 2S 9H 3S 3S 8C", [5, 5], shared=100, publish=publish).open()
    table.add_hand(1, "2S 3S", 5).events.clear()
    seat = table.seats[1]
    table.step("announce_move(...)", table.felt.announce_move, "wave", seat, seat.hands[1])
    table.assert_events(*["wave by seat 1 hand 1"] if publish else [])


@pytest.mark.task(3)
def test_a_card_is_on_the_table_by_the_time_it_is_published():
    table = FeltTable("KS 9H QD 8C")
    seen = []

    def look(event):
        seen.append(codes(table.seats[0].hands[0].cards + table.felt.dealer_cards))

    table.publisher.subscribe(CardDealt, look)
    table.open()
    what = "what a listener saw on the table during CardDealt number {} (counted from 0)"
    table.expect_each(what, seen, ["KS", "KS 9H", "KS QD 9H"])


@pytest.mark.task(4)
def test_the_dealer_reveals_and_then_draws_to_17():
    table = FeltTable("KS 9H QD 3C 4S AS").open()
    table.events.clear()
    table.call("play_dealer").assert_dealer("9H 3C 4S AS")
    table.assert_events("3C revealed", "4S to the dealer", "AS to the dealer")

    table = FeltTable("KS 5H QD 5H 5H 5H").open()
    table.events.clear()
    table.call("play_dealer").assert_dealer("5H 5H 5H 5H")
    table.assert_events("5H revealed", "5H to the dealer", "5H to the dealer")


@pytest.mark.task(4)
@pytest.mark.parametrize(("hits", "shown"), [(False, "AH 6C"), (True, "AH 6C 2S")])
def test_the_rules_say_whether_the_dealer_hits_a_soft_17(hits, shown):
    table = FeltTable("KS AH QD 6C 2S", dealer_hits_soft_17=hits, publish=False)
    table.open().call("play_dealer").assert_dealer(shown)

    table = FeltTable("KS AD QD AC 5H 3C", dealer_hits_soft_17=hits).open().call("play_dealer")
    table.assert_dealer("AD AC 5H 3C" if hits else "AD AC 5H")
    table = FeltTable("KS AD QD 5H KC AC 3C", dealer_hits_soft_17=hits).open().call("play_dealer")
    table.assert_dealer("AD 5H KC AC")  # This 17 has aces, and is hard.
    table = FeltTable("KS AD QD 7H 3C", dealer_hits_soft_17=hits).open().call("play_dealer")
    table.assert_dealer("AD 7H")


@pytest.mark.task(4)
def test_the_dealer_reveals_but_draws_nothing_when_no_hand_is_waiting():
    FeltTable("KS 9H QD 3C 5S").open().deal_to(0).call("play_dealer").assert_dealer("9H 3C")
    FeltTable("AS 9H QD 3C").open().call("play_dealer").assert_dealer("9H 3C")
    table = FeltTable("KS 9H 6D 3C").open()
    table.step("the hand was decided", table.seats[0].hands[0].decide, Result.SURRENDER, Money(0))
    table.call("play_dealer").assert_dealer("9H 3C")
    FeltTable("AS 9H QD 3C").open().add_side_bet(0, 3).call("play_dealer").assert_dealer("9H 3C")


@pytest.mark.task(4)
def test_one_waiting_hand_anywhere_makes_the_dealer_draw():
    table = FeltTable("AS AH 9H KS KH 3C 8D", [10, 5]).open()
    table.add_hand(1, "AD KD", 5, from_split=True).call("play_dealer").assert_dealer("9H 3C 8D")
    table = FeltTable("KS AH 9H QS KH 3C 8D", [10, 5]).open()
    table.add_hand(0, "KD QD 5D", 10).call("play_dealer").assert_dealer("9H 3C 8D")
    table = FeltTable("AS 9H KS 3C 8D").open().add_hand(0, "KD QD 5D", 10).add_hand(0, "KC QC", 10)
    table.call("play_dealer").assert_dealer("9H 3C 8D")


@pytest.mark.task(4)
def test_a_dealer_with_no_cards_does_nothing():
    table = FeltTable("AS KS", preset="classic").open()
    table.events.clear()
    table.call("play_dealer").assert_dealer("")
    table.assert_events()


@pytest.mark.task(4)
def test_every_hand_is_judged_and_paid_on_its_own_stake():
    table = FeltTable("AS 9S 10H KS 8S 8H", [5, 10]).open()
    table.add_hand(1, "KD QD", 7).add_hand(1, "9C 9D", 3).call("play_dealer")
    table.events.clear()
    table.call("settle").assert_results("BLACKJACK LOSE WIN PUSH")
    table.assert_balances(107.50, 107)
    nets = [str(seat.net) for seat in table.seats]
    table.expect_each("the net of seat {}", nets, ["$7.50", "-$3.00"])
    table.assert_events(
        "BLACKJACK $7.50 for seat 0 hand 0",
        "LOSE -$10.00 for seat 1 hand 0",
        "WIN $7.00 for seat 1 hand 1",
        "PUSH $0.00 for seat 1 hand 2",
        "RoundEnded()",
    )

    table = FeltTable("KS KS 9H QD QD 8C", [10, 10], shared=100).open()
    table.add_hand(1, "KS QD", 10).call("play_dealer").events.clear()
    table.call("settle").assert_balances(140, 140)
    table.assert_events(
        "WIN $10.00 for seat 0 hand 0",
        "WIN $10.00 for seat 1 hand 0",
        "WIN $10.00 for seat 1 hand 1",
        "RoundEnded()",
    )


@pytest.mark.task(4)
def test_a_hand_that_was_decided_early_keeps_its_result():
    table = FeltTable("KS 9H QD 8C", [5]).open()
    hand = table.seats[0].hands[0]
    table.step("the hand was decided for $2.50", hand.decide, Result.SURRENDER, Money(250))
    table.call("play_dealer").events.clear()
    table.call("settle").assert_results("SURRENDER")
    table.assert_balances(97.50)
    table.assert_events("SURRENDER -$2.50 for seat 0 hand 0", "RoundEnded()")

    table = FeltTable("2S 9H 3D 8C", [5]).open()
    hand = table.seats[0].hands[0]
    table.step("the hand was decided as a WIN, for $12", hand.decide, Result.WIN, Money(1200))
    table.call("play_dealer", "settle").assert_results("WIN")
    table.assert_balances(107)

    table = FeltTable("KS 9H QD 8C", [5]).open()
    hand = table.seats[0].hands[0]
    table.step("the hand was decided for $0", hand.decide, Result.SURRENDER, Money(0))
    table.call("play_dealer").events.clear()
    table.call("settle").assert_events("SURRENDER -$5.00 for seat 0 hand 0", "RoundEnded()")


@pytest.mark.task(4)
def test_each_side_bet_is_paid_on_the_dealers_final_hand():
    table = FeltTable("KS 9H QD 3C 9S", publish=False).open()
    bets = [SideBet("a", Money(100), lambda _: Money(0)), SideBet("b", Money(400), twenty_for_21)]
    label = "adding side bets that return nothing, and $20 on a 21"
    table.step(label, table.seats[0].side_bets.extend, bets).call("play_dealer", "settle")
    table.expect("`returned` of the first side bet", bets[0].returned, Money(0))
    table.expect("`returned` of the second side bet", bets[1].returned, Money(2000))
    table.assert_balances(110)

    # Each side bet is paid once, however many hands its seat has, and however they end.
    table = FeltTable("KS 9H 7D 8C").open().add_hand(0, "KD 7S", 10).add_side_bet(0, 3)
    table.call("play_dealer", "settle").assert_balances(113)
    table = FeltTable("KS 9H 7D 8C").open().add_side_bet(0, 3).add_side_bet(0, 4)
    table.call("play_dealer", "settle").assert_balances(107)
    table = FeltTable("KS KH 9H 6D 7H 8C QS", [10, 5]).open().deal_to(0)
    table.add_side_bet(0, 3).add_side_bet(1, 4).call("play_dealer", "settle")
    table.assert_balances(93, 104)
    table = FeltTable("KS 9H 7D 8C").open()
    bet = SideBet("half back", Money(400), lambda _: Money(200))
    table.step("adding a side bet that returns $2 of its $4", table.seats[0].side_bets.append, bet)
    table.call("play_dealer", "settle").assert_balances(102)


@pytest.mark.task(4)
def test_a_reveal_or_a_payment_has_happened_by_the_time_it_is_published():
    table = FeltTable("KS 9H QD 8C")
    shown, paid = [], []
    table.publisher.subscribe(HoleCardRevealed, lambda _: shown.extend(table.felt.dealer_cards))
    table.publisher.subscribe(HandSettled, lambda _: paid.append(table.seats[0].bankroll.balance))
    table.open().call("play_dealer", "settle")
    table.expect("dealer_cards during HoleCardRevealed", codes(shown), "9H 8C")
    table.expect("the number of HandSettled events", len(paid), 1)
    table.expect("the balance during HandSettled", paid[0], Money(11000))
