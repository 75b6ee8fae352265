"""The rules of stage 7 on other inputs."""

import dataclasses
from fractions import Fraction

import pytest

from coursekit.testing.checks import refused
from stages.s07_money.bankroll import Bankroll, InsufficientFunds
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules

from ..helpers import (
    CASINO,
    CLASSIC,
    assert_answer,
    assert_fields,
    assert_money,
    assert_refused_by_name,
)


@pytest.mark.task(1)
def test_any_whole_number_is_an_amount_and_nothing_else_is():
    for number in (1, 37, -1200, 10**20 + 7):
        assert_money(Money(number), number, f"Money({number})")
        assert_money(Money.dollars(number), number * 100, f"Money.dollars({number})")
    for wrong in (False, 0.0, float("nan"), float("inf"), Fraction(1, 2), [3]):
        with refused(TypeError, f"Money({wrong!r})"):
            Money(wrong)
        with refused(TypeError, f"Money.dollars({wrong!r})"):
            Money.dollars(wrong)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("cents", "text"),
    [
        (1, "$0.01"),
        (99999, "$999.99"),
        (100000, "$1,000.00"),
        (-99, "-$0.99"),
        (-250010, "-$2,500.10"),
    ],
)
def test_other_amounts_are_shown_in_the_same_way(cents, text):
    assert_answer(str(Money(cents)), text, f"str(Money({cents}))")
    assert_answer(repr(Money(cents)), f"Money({cents})", f"repr(Money({cents}))")


@pytest.mark.task(3)
def test_amounts_compare_as_their_cents_do():
    numbers = (-1000, -2, -1, 0, 99, 100, 10**19, 10**19 + 1)
    for left in numbers:
        assert_answer(bool(Money(left)), left != 0, f"bool(Money({left}))")
        assert_answer(Money(left) == left, False, f"Money({left}) == {left}")
        assert_answer(Money(left) in {Money(left)}, True, f"Money({left}) in {{Money({left})}}")
        for right in numbers:
            first, second = Money(left), Money(right)
            assert_answer(first == second, left == right, f"Money({left}) == Money({right})")
            assert_answer(first < second, left < right, f"Money({left}) < Money({right})")


@pytest.mark.task(4)
@pytest.mark.parametrize(("left", "right"), [(1, 99), (-340, 125), (10**19, 1)])
def test_other_sums_are_exact(left, right):
    assert_money(Money(left) + Money(right), left + right, f"Money({left}) + Money({right})")
    assert_money(Money(left) - Money(right), left - right, f"Money({left}) - Money({right})")
    assert_money(-Money(left), -left, f"-Money({left})")
    money = Money(right)
    with refused(TypeError, f"{left} + Money({right})"):
        left + money
    with refused(TypeError, f"{left} - Money({right})"):
        left - money


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("cents", "factor", "product"),
    [
        (700, Fraction(6, 5), 840),
        (100, Fraction(2, 3), 66),
        (100, Fraction(-1, 3), -34),
        (100, Fraction(29, 100), 29),
        (35, 0, 0),
        (35, -3, -105),
    ],
)
def test_other_products_are_exact_or_rounded_down(cents, factor, product):
    assert_money(Money(cents) * factor, product, f"Money({cents}) * {factor!r}")
    assert_money(factor * Money(cents), product, f"{factor!r} * Money({cents})")


@pytest.mark.task(5)
def test_a_bankroll_can_be_emptied_and_filled_again():
    bankroll = Bankroll(Money(0))
    for cents in (1, 1234, 0, 10**19 + 1):
        bankroll.deposit(Money(cents))
        assert_money(bankroll.balance, cents, f"After depositing Money({cents}) on $0.00, balance")
        more = Money(cents + 1)
        what = f"With {cents} cents, can_afford(Money({cents + 1}))"
        assert_answer(bankroll.can_afford(more), False, what)
        with refused(InsufficientFunds, f"With {cents} cents, withdraw(Money({cents + 1}))"):
            bankroll.withdraw(more)
        bankroll.withdraw(Money(cents))
        assert_money(bankroll.balance, 0, f"After withdrawing all of {cents} cents, balance")


@pytest.mark.task(5)
@pytest.mark.parametrize("method", ["deposit", "withdraw", "can_afford"])
def test_other_bad_amounts_are_refused(method):
    bankroll = Bankroll(Money(90))
    for wrong in (0.5, "$1.00", None):
        with refused(TypeError, f"{method}({wrong!r})"):
            getattr(bankroll, method)(wrong)
    with refused(ValueError, f"{method}(Money(-40))"):
        getattr(bankroll, method)(Money(-40))
    assert_money(bankroll.balance, 90, f"With $0.90, after refused calls of {method}, balance")


@pytest.mark.task(6)
def test_any_one_rule_can_differ_from_the_casino():
    for name, value in (CLASSIC | {"dealer_hits_soft_17": True}).items():
        rules = dataclasses.replace(Rules.casino(), **{name: value})
        call = f"Rules({name}={value!r})"
        assert_fields(rules, CASINO | {name: value}, call)
        assert_answer(rules == Rules(), False, f"{call} == Rules()")


@pytest.mark.task(7)
@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("decks", 7, -2),
        ("decks", 3, 6.0),
        ("penetration", 1, 75),
        ("penetration", 0.1, None),
        ("penetration", 0.25, float("-inf")),
        ("blackjack_pays", Fraction(6, 5), Fraction(2, 3)),
        ("blackjack_pays", Fraction(2), "3:2"),
        ("max_hands", 3, 8),
        ("max_hands", 2, "4"),
    ],
)
def test_other_values_are_checked_too(name, good, bad):
    assert_fields(Rules(**{name: good}), {name: good}, f"Rules({name}={good!r})")
    assert_refused_by_name(name, bad)
