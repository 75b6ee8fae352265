"""Stage 12, tasks 4 and 5: seating bots and taking their bets."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.events import CardDealt
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Phase
from stages.s10_round.seat import Seat
from stages.s12_strategy.strategy import Bot

from .helpers import (
    Scripted,
    bot,
    check_balance,
    check_seats,
    guest,
    listed,
    names,
    opened,
    table_of,
)


@pytest.mark.task(4)
def test_bots_is_a_read_only_tuple_in_seating_order():
    table, _ = table_of(bot("Bob"), bot("Ann"))
    assert names(table.bots) == ["Bob", "Ann"], (
        "After Bob and then Ann sat down, "
        f"bots held {listed(names(table.bots))}. It should hold both, "
        "in that order."
    )
    assert isinstance(table.bots, tuple), (
        f"bots was a {type(table.bots).__name__}. It should be a tuple."
    )
    assert_read_only(table, "bots", ())
    other, _ = table_of()
    assert other.bots == (), (
        f"A second table began with {listed(names(other.bots))}. It should be empty."
    )
    table, _ = table_of(bot("Ann"), bot("Ann"))
    assert names(table.bots) == ["Ann", "Ann"], (
        f"After two bots, both named Ann, sat down, bots held {listed(names(table.bots))}. "
        "It should hold both."
    )


@pytest.mark.task(4)
def test_a_table_seats_seven_bots_and_no_more():
    table, _ = table_of(*[bot(name) for name in "ABCDEFG"])
    with refused(ValueError, "Seating an eighth bot"):
        table.sit(bot("H"))
    assert names(table.bots) == list("ABCDEFG"), (
        f"After H was refused, bots held {listed(names(table.bots))}. It should still hold A to G."
    )


@pytest.mark.task(4)
def test_standings_put_the_richest_first_and_equals_in_seating_order():
    table, _ = table_of(bot("Cat", 90), bot("Bob", 200), bot("Dan", 90), bot("Ann", 90))
    found = names(table.standings())
    assert found == ["Bob", "Cat", "Dan", "Ann"], (
        f"With Cat $90, Bob $200, Dan $90 and Ann $90, standings() gave {listed(found)}. "
        "It should give Bob, Cat, Dan, Ann."
    )
    table.bots[0].bankroll.withdraw(Money.dollars(90))
    table.bots[3].bankroll.deposit(Money(50))
    found = names(table.standings())
    assert found == ["Bob", "Ann", "Dan", "Cat"], (
        f"Later, with Cat $0, Bob $200, Dan $90 and Ann $90.50, standings() gave {listed(found)}. "
        "It should give Bob, Ann, Dan, Cat."
    )


@pytest.mark.task(4)
def test_standings_are_a_new_list_that_leaves_the_seating_alone():
    table, _ = table_of(bot("Ann", 5), bot("Bob", 50))
    standings = table.standings()
    assert isinstance(standings, list), f"standings() gave {standings!r}. It should give a list."
    standings.clear()
    assert names(table.bots) == ["Ann", "Bob"], (
        "After standings() was called and its list cleared, "
        f"bots held {listed(names(table.bots))}. "
        "It should still hold Ann and then Bob."
    )


@pytest.mark.task(5)
def test_each_bot_is_asked_once_for_its_bet_before_anything_is_dealt_or_paid():
    ann, bob = bot("Ann", strategy=Scripted(units=3)), bot("Bob")
    table, _ = table_of(ann, bob, dealt="2S 3S 4S 5S 6S 7S")
    round_ = opened(table)
    bets = [str(seat.bet) for seat in round_.seats]
    assert bets == ["$30.00", "$10.00"], (
        f"Ann bets 3 units of $10 and Bob bets 1, but the seats' bets were {listed(bets)}. "
        "They should be $30.00 and $10.00."
    )
    assert ann.strategy.bets_asked == [Money.dollars(10)], (
        f"Ann's bet() was given {listed(ann.strategy.bets_asked)}. It should be called once, with "
        "the unit: a strategy need not give the same answer twice."
    )
    assert round_.phase is Phase.BETTING, (
        f"open_round() gave a round in {round_.phase}. It should not be dealt yet."
    )
    check_balance(ann, 100, "After open_round(), before the deal has taken any bet,")


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dollars", "expected"),
    [(40, ["$40.00"]), (39, ["$10.00"]), (10, ["$10.00"]), (9, [])],
)
def test_a_bot_with_too_little_bets_one_unit_or_misses_the_round(dollars, expected):
    table, _ = table_of(bot("Ann", dollars, Scripted(units=4)), bot("Bob"))
    bets = [str(seat.bet) for seat in opened(table).seats]
    assert bets == [*expected, "$10.00"], (
        f"Ann has ${dollars} and wants to bet 4 units of $10; Bob bets 1. "
        f"The bets were {listed(bets)}. "
        f"They should be {listed([*expected, '$10.00'])}."
    )
    assert names(table.bots) == ["Ann", "Bob"], (
        f"After open_round(), bots held {listed(names(table.bots))}. "
        "Even a bot that cannot bet stays."
    )


@pytest.mark.task(5)
def test_bot_at_knows_who_is_in_each_seat_and_visitors_come_last():
    visitor = Seat(Bankroll(Money.dollars(50)), Money.dollars(5))
    table, _ = table_of(bot("Ann", 0), bot("Bob"), bot("Cat"))
    found = names([table.bot_at(seat) for seat in opened(table, visitor).seats])
    assert found == ["Bob", "Cat", None], (
        "With Ann (with no money), Bob, Cat and a visitor, "
        f"bot_at gave {listed(found)} for the seats. "
        "It should give Bob, Cat, None."
    )

    ann = bot("Ann")
    table, _ = table_of(ann, Bot("Bob", ann.strategy, ann.bankroll))
    visitor = Seat(ann.bankroll, Money.dollars(10))
    story = "Ann and Bob share a strategy. They and a visitor share one bankroll of $100."
    check_seats(table, [visitor], "Ann $10.00, Bob $10.00, a visitor $10.00", story)

    table, _ = table_of(bot("Ann"), bot("Ann", strategy=Scripted(units=2)))
    story = "Two bots are named Ann, and bet 1 and 2 units of $10. Two visitors come, in a tuple."
    expected = "Ann $10.00, Ann $20.00, a visitor $5.00, a visitor $5.00"
    check_seats(table, (guest(), guest()), expected, story)

    table, _ = table_of(bot("Ann"))
    round_ = opened(table)
    table.sit(bot("Bob"))
    found = names([table.bot_at(seat) for seat in round_.seats])
    assert found == ["Ann"], (
        f"After a round was opened for Ann, Bob sat down, and bot_at gave {listed(found)} for that "
        "round's seats. It should still give Ann."
    )


@pytest.mark.task(5)
def test_each_round_has_new_seats_and_new_bets():
    ann = bot("Ann")
    table, _ = table_of(ann)
    opened(table)
    ann.strategy.units = 2
    bets = [str(seat.bet) for seat in opened(table).seats]
    assert bets == ["$20.00"], (
        f"Ann alone bet $10, and $20 in the next round, whose bets were {listed(bets)}. "
        "It should have one seat, with $20.00."
    )

    bob = bot("Bob", 0)
    table, _ = table_of(bot("Ann"), bob)
    opened(table, guest())
    bob.bankroll.deposit(Money.dollars(10))
    story = (
        "Ann and a visitor had seats while Bob had no money. Then Bob got $10, and no visitor came."
    )
    check_seats(table, [], "Ann $10.00, Bob $10.00", story)


@pytest.mark.task(5)
def test_a_round_needs_from_one_to_seven_seats():
    table, _ = table_of(bot("Ann", 0))
    with refused(ValueError, "open_round() when the only bot has no money"):
        table.open_round()
    table, _ = table_of(*[bot(name) for name in "ABCDEFG"])
    visitor = Seat(Bankroll(Money.dollars(50)), Money.dollars(5))
    with refused(ValueError, "open_round() with seven bots and a visitor"):
        table.open_round([visitor])
    seven = ", ".join(f"{name} $10.00" for name in "ABCDEFG")
    story = "open_round() refused seven bots and a visitor, and was called again with no visitor."
    check_seats(table, [], seven, story)

    table.bots[6].bankroll.withdraw(Money.dollars(100))
    story = "Of seven bots, G has no money to bet. One visitor comes."
    check_seats(table, [visitor], seven.replace("G $10", "a visitor $5"), story)
    table, _ = table_of()
    check_seats(table, [visitor], "a visitor $5.00", "A visitor comes, and no bot.")


@pytest.mark.task(5)
def test_the_round_is_given_the_rules_the_publisher_and_the_casino_moves():
    publisher, heard = Publisher(), []
    publisher.subscribe(CardDealt, heard.append)
    table, _ = table_of(
        bot(), dealt="8S 6C 8H 10C", rules=Rules(surrender=False), publisher=publisher
    )
    round_ = opened(table)
    round_.deal()
    assert round_.legal_moves() == ("hit", "stand", "double", "split"), (
        f"At a table with no surrender, 8S 8H was offered {round_.legal_moves()}. "
        "It should be offered hit, stand, double and split."
    )
    assert len(heard) == 3, (
        f"The table's publisher announced {len(heard)} cards of the deal. It should announce 3."
    )
