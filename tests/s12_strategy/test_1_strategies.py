"""Stage 12, tasks 1 to 3: the strategies."""

import pytest

from coursekit.testing.checks import first_difference
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import CardDealt, Shuffled
from stages.s09_events.publisher import Publisher
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer

from .helpers import OPENING, PAIR, PLAIN, FakeCounter, Scripted, check_move, question


@pytest.mark.task(1)
@pytest.mark.parametrize("held", ["KS 9H", "2S 3H", "AS 2H"])
def test_always_stand_never_takes_a_card(held):
    check_move(AlwaysStand(), held, "10C", OPENING, "stand")


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("held", "move"),
    [
        ("10S 6H", "hit"),
        ("10S 7H", "stand"),
        ("5S 6H", "hit"),
        ("AS 6H", "stand"),
        ("KS 9H", "stand"),
        ("AS 5H", "hit"),
        ("AS 6H KD", "stand"),
        ("AS AH 5D", "stand"),
        ("AS AH KD", "hit"),
    ],
)
def test_the_mimic_hits_below_17_and_stands_on_every_17(held, move):
    check_move(MimicDealer(), held, "6C", OPENING, move)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("held", "up", "move"),
    [
        ("10S 3H", "6C", "stand"),
        ("10S 3H", "7C", "hit"),
        ("5S 6H", "KC", "double"),
        ("5S 6H", "AC", "hit"),
        ("10S 6H", "9C", "surrender"),
    ],
)
def test_a_hard_hand_is_played_by_its_total_and_the_up_card(held, up, move):
    check_move(BasicStrategy(Rules()), held, up, OPENING, move)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("held", "up", "legal", "move"),
    [
        ("AS 7H", "9C", OPENING, "hit"),
        ("AS 2H", "5C", OPENING, "double"),
        ("2S AH 4D", "7C", PLAIN, "hit"),
        ("AS 6H 9D", "5C", PLAIN, "stand"),
        ("AS AH 6D", "9C", PLAIN, "hit"),
        ("AS AH 7D", "QC", PLAIN, "stand"),
        ("AS AH KD", "5C", PLAIN, "stand"),
    ],
)
def test_the_soft_table_is_for_an_ace_counted_as_eleven(held, up, legal, move):
    check_move(BasicStrategy(Rules()), held, up, legal, move)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("held", "up", "move"),
    [
        ("8S 8H", "10C", "split"),
        ("AS AH", "7C", "split"),
        ("9S 9H", "7C", "stand"),
        ("5S 5H", "6C", "double"),
        ("JS KH", "6C", "stand"),
    ],
)
def test_a_pair_is_looked_up_by_the_value_of_one_card(held, up, move):
    check_move(BasicStrategy(Rules()), held, up, PAIR, move)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("held", "up", "legal", "move"),
    [
        ("8S 8H", "6C", "hit stand double", "stand"),
        ("8S 8H", "10C", "hit stand double", "hit"),
        ("6S 6H AD", "4C", PLAIN, "stand"),
        ("AS AH", "5C", PLAIN, "hit"),
        ("JS KH", "6C", PLAIN, "stand"),
    ],
)
def test_a_pair_that_cannot_be_split_is_played_by_its_total(held, up, legal, move):
    check_move(BasicStrategy(Rules()), held, up, legal, move)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("held", "up", "move"),
    [("2S 4H 5D", "6C", "hit"), ("AS 3H 4D", "6C", "stand"), ("10S 2H 4D", "10C", "hit")],
)
def test_the_second_choice_is_played_when_the_first_is_not_legal(held, up, move):
    check_move(BasicStrategy(Rules()), held, up, PLAIN, move)
    h17, note = BasicStrategy(Rules(dealer_hits_soft_17=True)), " where the dealer hits soft 17"
    check_move(h17, "10S 7H", "AC", PLAIN, "stand", note)
    check_move(h17, "8S 8H", "AC", "hit stand split", "split", note)


@pytest.mark.task(2)
def test_each_basic_strategy_follows_the_chart_for_its_own_rules():
    h17, s17 = BasicStrategy(Rules(dealer_hits_soft_17=True)), BasicStrategy(Rules())
    check_move(h17, "5S 6H", "AC", OPENING, "double", " where the dealer hits soft 17")
    check_move(s17, "5S 6H", "AC", OPENING, "hit", " where the dealer stands on soft 17")
    check_move(s17, "10S 7H", "6C", OPENING, "stand")
    check_move(s17, "AS 6H", "6C", OPENING, "double", ", just after a hard 17")


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("count", "units"),
    [(0, 1), (2, 2), (3, 4), (4, 6), (5, 8), (12, 8), (1.9, 1), (3.9, 4), (-5, 1), (4.999, 6)],
)
def test_the_bet_climbs_the_ramp_with_the_true_count(count, units):
    bet = HiLo(Scripted(), FakeCounter(count)).bet(Money.dollars(10))
    expected = Money.dollars(10 * units)
    assert bet == expected, (
        f"At a true count of {count}, with a unit of $10.00, bet returned {bet!r}. "
        f"It should be {expected!r}."
    )
    bet = HiLo(Scripted(units=3), FakeCounter(count)).bet(Money.dollars(1))
    assert bet == Money.dollars(units), (
        f"At a true count of {count}, with a unit of $1.00, and wrapping a strategy that bets "
        f"3 units, bet returned {bet!r}. It should be {Money.dollars(units)!r}: "
        "only the count matters."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("count", "expected"),
    [(0, False), (3, True), (2.9, False), (6, True), (2.999, False), (-4, False)],
)
def test_insurance_is_taken_from_a_true_count_of_three(count, expected):
    answer = HiLo(Scripted(), FakeCounter(count)).takes_insurance()
    assert answer is expected, (
        f"At a true count of {count}, takes_insurance() was {answer!r}. It should be {expected}."
    )
    answer = HiLo(Scripted(insures=True), FakeCounter(count)).takes_insurance()
    assert answer is expected, (
        f"At a true count of {count}, and wrapping a strategy that always insures, "
        f"takes_insurance() was {answer!r}. It should be {expected}: only the count matters."
    )


@pytest.mark.task(3)
def test_moves_are_left_to_whichever_strategy_is_wrapped():
    inner = Scripted("double")
    note = " and wrapping a strategy that doubles"
    check_move(HiLo(inner, FakeCounter(0)), "KS 9H", "6C", OPENING, "double", note)
    expected = [question(Hand(cards("KS 9H")), cards("6C")[0], OPENING.split())]
    assert inner.moves_asked == expected, (
        "In the calls of the wrapped strategy's move(), "
        f"{first_difference(inner.moves_asked, expected, 'question')}"
    )
    for count in [-6, 6]:
        counting = HiLo(Scripted("hit"), FakeCounter(count))
        note = f", at a true count of {count} and wrapping a strategy that hits"
        check_move(counting, "KS 6H", "10C", OPENING, "hit", note)


@pytest.mark.task(3)
def test_the_count_is_read_again_for_each_decision():
    publisher, counter = Publisher(), HiLoCounter(1)
    counter.watch(publisher)
    strategy, unit = HiLo(Scripted(), counter), Money.dollars(10)
    for card in cards("2S 3S 4S 5S 6S"):
        publisher.publish(CardDealt(card))
    bet, insures = strategy.bet(unit), strategy.takes_insurance()
    assert (bet, insures) == (Money.dollars(80), True), (
        f"After 2S 3S 4S 5S 6S left one deck, with a unit of $10.00, bet returned {bet!r} and "
        f"takes_insurance() was {insures!r}. The true count is now over 5, so they should be "
        "Money(8000) and True."
    )
    publisher.publish(Shuffled(52))
    bet, insures = strategy.bet(unit), strategy.takes_insurance()
    assert (bet, insures) == (unit, False), (
        f"After a shuffle, bet returned {bet!r} and takes_insurance() was {insures!r}. "
        "The true count is 0 again, so they should be Money(1000) and False."
    )
