"""Bankroll: a balance that changes, and never goes below zero."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.bankroll import Bankroll, InsufficientFunds
from stages.s07_money.money import Money

from .helpers import assert_answer, assert_money


@pytest.mark.task(5)
@pytest.mark.parametrize("cents", [2000, 0])
def test_a_bankroll_opens_with_a_read_only_balance(cents):
    bankroll = Bankroll(Money(cents))
    assert_money(bankroll.balance, cents, f"Bankroll(Money({cents})).balance")
    assert_read_only(bankroll, "balance", Money(1))


@pytest.mark.task(5)
def test_deposits_and_withdrawals_move_the_balance():
    bankroll = Bankroll(Money(2000))
    bankroll.deposit(Money(250))
    assert_money(bankroll.balance, 2250, "After depositing $2.50 on $20.00, balance")
    bankroll.withdraw(Money(750))
    assert_money(bankroll.balance, 1500, "After withdrawing $7.50 from $22.50, balance")
    bankroll.withdraw(Money(1500))
    assert_money(bankroll.balance, 0, "After withdrawing all of $15.00, balance")
    for cents in (300, 300, 0):
        bankroll.deposit(Money(cents))
    assert_money(bankroll.balance, 600, "After depositing $3.00, $3.00 and $0.00 on $0.00, balance")
    for cents in (100, 100, 0):
        bankroll.withdraw(Money(cents))
    what = "After withdrawing $1.00, $1.00 and $0.00 from $6.00, balance"
    assert_money(bankroll.balance, 400, what)


@pytest.mark.task(5)
@pytest.mark.parametrize(("cents", "answer"), [(499, True), (500, True), (501, False), (0, True)])
def test_all_of_the_balance_is_affordable_and_no_more(cents, answer):
    bankroll = Bankroll(Money(500))
    call = f"With $5.00, can_afford(Money({cents}))"
    assert_answer(bankroll.can_afford(Money(cents)), answer, call)
    assert_money(bankroll.balance, 500, f"{call} should change nothing, but then balance")


@pytest.mark.task(5)
def test_a_bankroll_cannot_be_overdrawn():
    bankroll = Bankroll(Money(500))
    assert issubclass(InsufficientFunds, ValueError), (
        "InsufficientFunds is not a kind of ValueError. It should inherit from ValueError."
    )
    with refused(InsufficientFunds, "With $5.00, withdraw(Money(501))"):
        bankroll.withdraw(Money(501))
    assert_money(bankroll.balance, 500, "After a refused withdrawal from $5.00, balance")


@pytest.mark.task(5)
@pytest.mark.parametrize("method", ["deposit", "withdraw", "can_afford"])
def test_a_bad_amount_is_refused_and_changes_nothing(method):
    bankroll = Bankroll(Money(500))
    with refused(TypeError, f"{method}(5)"):
        getattr(bankroll, method)(5)
    with refused(TypeError, f"{method}(0)"):
        getattr(bankroll, method)(0)
    with refused(ValueError, f"{method}(Money(-1))"):
        getattr(bankroll, method)(Money(-1))
    assert_money(bankroll.balance, 500, f"With $5.00, after refused calls of {method}, balance")


@pytest.mark.task(5)
def test_a_bankroll_cannot_open_with_a_bad_amount():
    with refused(TypeError, "Bankroll(20)"):
        Bankroll(20)
    with refused(ValueError, "Bankroll(Money(-1))"):
        Bankroll(Money(-1))
    with refused(TypeError, "Bankroll(0)"):
        Bankroll(0)


@pytest.mark.task(5)
def test_two_bankrolls_with_one_balance_are_still_two():
    opening = Money(500)
    mine, yours = Bankroll(opening), Bankroll(opening)
    assert mine != yours, "Two bankrolls of $5.00 were equal. Each should equal only itself."
    mine.deposit(Money(100))
    assert_money(mine.balance, 600, "After depositing $1.00 on $5.00, balance")
    assert_money(yours.balance, 500, "After a deposit in another bankroll, a balance of $5.00")
    assert_money(opening, 500, "After a deposit, the Money(500) that opened the bankroll")
