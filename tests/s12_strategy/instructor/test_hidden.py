"""Stage 12's rules, on other inputs."""

import pytest

from coursekit.testing.checks import refused
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.seat import Seat
from stages.s12_strategy.chart import chart_for
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer

from ..helpers import (
    OPENING,
    PAIR,
    PLAIN,
    FakeCounter,
    Scripted,
    bot,
    check_balance,
    check_move,
    check_seats,
    names,
    opened,
    table_of,
)

RANKS = dict(enumerate("A 2 3 4 5 6 7 8 9 Q".split(), start=1))


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("held", "move"),
    [("8S 8H", "hit"), ("9S 9H", "stand"), ("AS 5H KD", "hit"), ("AS 2H 4D", "stand")],
)
def test_the_simple_players_ignore_the_up_card(held, move):
    for up in ("2C", "AC"):
        check_move(MimicDealer(), held, up, PLAIN, move)
        check_move(AlwaysStand(), held, up, PLAIN, "stand")


@pytest.mark.task(2)
@pytest.mark.parametrize("h17", [False, True])
def test_every_pair_follows_the_chart(h17):
    rules = Rules(dealer_hits_soft_17=h17)
    basic, note = BasicStrategy(rules), f" with dealer_hits_soft_17={h17}"
    for value, row in chart_for(rules).pairs.items():
        held = f"{RANKS[value]}S {RANKS[value]}H"
        for up, cell in row.items():
            check_move(basic, held, f"{RANKS[up]}C", PAIR, cell[0], note)
            check_move(basic, held, f"{RANKS[up]}C", "hit stand split", cell[-1], note)


@pytest.mark.task(2)
@pytest.mark.parametrize("h17", [False, True])
def test_hard_and_soft_totals_follow_the_chart(h17):
    rules = Rules(dealer_hits_soft_17=h17)
    basic, chart = BasicStrategy(rules), chart_for(rules)
    note = f" with dealer_hits_soft_17={h17}"
    rows = {f"AS {RANKS[n]}H": chart.soft[11 + n] for n in range(1, 10)}
    rows |= {f"2S {RANKS[n]}H": chart.hard[2 + n] for n in range(2, 10)}
    rows |= {f"KS {RANKS[n]}H": chart.hard[10 + n] for n in range(2, 11)}
    for held, row in rows.items():
        for up, cell in row.items():
            check_move(basic, held, f"{RANKS[up]}C", OPENING, cell[0], note)
            check_move(basic, held, f"{RANKS[up]}C", PLAIN, cell[-1], note)


@pytest.mark.task(3)
def test_the_count_alone_decides_the_bet_and_the_insurance():
    counter = FakeCounter(0)
    strategy = HiLo(Scripted(units=3, insures=True), counter)
    for count, units in [(4.5, 6), (-3.5, 1), (2.5, 2), (7.5, 8), (1.5, 1), (3.5, 4)]:
        counter.true_count = count
        answers = strategy.bet(Money.dollars(25)), strategy.takes_insurance()
        expected = Money.dollars(25 * units), count > 3
        assert answers == expected, (
            f"At a true count of {count}, with a unit of $25.00, the bet and the insurance were "
            f"{answers!r}. They should be {expected!r}."
        )


@pytest.mark.task(3)
def test_each_counting_player_keeps_its_own_way_of_playing():
    mimic, still = HiLo(MimicDealer(), FakeCounter(6)), HiLo(AlwaysStand(), FakeCounter(6))
    check_move(mimic, "9S 2H", "5C", OPENING, "hit", " and wrapping MimicDealer")
    check_move(still, "9S 2H", "5C", OPENING, "stand", " and wrapping AlwaysStand")


@pytest.mark.task(4)
def test_standings_follow_the_money_at_a_full_table():
    bots = [bot(name, 20) for name in "GFEDCBA"]
    table, _ = table_of(*bots)
    with refused(ValueError, "Seating an eighth bot"):
        table.sit(bot("Z", 999))
    table.standings()
    bots[4].bankroll.deposit(Money(1))
    bots[0].bankroll.withdraw(Money(1))
    found = names(table.standings())
    assert found == list("CFEDBAG"), (
        f"G, F, E, D, C, B and A had $20 each; C gained a cent and G lost one. standings() gave "
        f"{found!r}. It should give C, F, E, D, B, A, G."
    )


@pytest.mark.task(5)
def test_bots_that_sit_out_leave_room_for_visitors():
    wealth = [100, 24, 25, 99, 0, 500, 25]
    bots = [bot(name, n, Scripted(units=4)) for name, n in zip("ABCDEFG", wealth, strict=True)]
    table, _ = table_of(*bots, unit=25)
    visitors = [Seat(Bankroll(Money.dollars(9)), Money.dollars(n)) for n in (1, 2)]
    expected = (
        "A $100.00, C $25.00, D $25.00, F $100.00, G $25.00, a visitor $1.00, a visitor $2.00"
    )
    story = (
        f"Bots A to G have {wealth} dollars, and each wants to bet 4 units of $25. "
        "Visitors bet $1 and $2."
    )
    check_seats(table, visitors, expected, story)


@pytest.mark.task(6)
def test_a_bot_plays_until_it_is_broke_and_the_rest_carry_on():
    ann, bob = bot("Ann", 10, Scripted(insures=True)), bot("Bob", 50, Scripted("surrender double"))
    dealt = "9S 10H AC 8S 6H 8C " + "5D 7C 6D KC 9D"
    table, shoe = table_of(ann, bob, dealt=dealt)
    table.play_round()
    table.play_round()
    check_balance(ann, 0, f"With {dealt}, after losing all $10 and missing a round,")
    check_balance(bob, 65, f"With {dealt}, after surrendering and then winning a double,")
    assert shoe.rounds_ended == 2, (
        f"In two rounds, end_round() was called {shoe.rounds_ended} times. It should be 2."
    )


@pytest.mark.task(6)
def test_advance_finishes_a_round_that_the_caller_dealt():
    ann = bot(strategy=Scripted("hit hit", units=2))
    table, _ = table_of(ann, dealt="2S 10C 3S 8C 4S KS")
    opened(table).deal()
    table.advance()
    check_balance(ann, 120, "After betting $20 of $100 and drawing to 19 against 18,")
