"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from fractions import Fraction

from coursekit.testing.causes import cause
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money


@cause("money_is_shown_*", at="Money.__str__", line=r"\$")
def cents_lose_their_zero():
    """Your `__str__` writes 5 cents with one digit, as in $1.5. The cents should always have
    two.
    """
    return str(Money(105)) == "$1.5"


@cause("a_loss_has_*", at="Money.__str__", line=r"divmod|//|%")
def a_loss_is_divided_with_its_sign():
    """Your `__str__` writes -150 cents with 2.50 in it. `//` and `%` round down, so they turn
    -150 into -2 and 50.
    """
    return "2.50" in str(Money(-150))


@cause("arithmetic_leaves_*", "amounts_add_*", at="Money.__add__", line=r"self\.\w+ \+?= ")
def adding_changes_an_operand():
    """Your `+` changes the amount on its left. It should leave both amounts alone, and return a
    new Money.
    """
    left = Money(100)
    left + Money(5)
    return left.cents == 105


@cause("part_of_a_cent_*", at="Money.__mul__", line=r"round")
def rounded_to_the_nearest():
    """Your `*` rounds three quarters of a cent up. It should always round down."""
    return [(Money(1) * Fraction(n, 4)).cents for n in (1, 3)] == [0, 1]


@cause("part_of_a_cent_*", at="Money.__mul__", line=r"\bint\(")
def rounded_towards_zero():
    """Your `*` rounds a negative amount towards zero, as `int()` does. It should round down,
    which is away from zero there.
    """
    return [(Money(n) * Fraction(3, 4)).cents for n in (1, -1)] == [0, 0]


@cause("all_of_the_balance_*", "deposits_and_*", at="Bankroll.can_afford", line=r"[<>]")
def the_last_cent_is_kept():
    """Your `can_afford` says no to an amount equal to the balance. It should say no only to a
    larger amount.
    """
    return [Bankroll(Money(100)).can_afford(Money(n)) for n in (99, 100)] == [True, False]
