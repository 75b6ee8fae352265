"""Money: a value that is exact to the cent."""

import operator
from fractions import Fraction
from types import SimpleNamespace

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s07_money.money import Money

from .helpers import assert_answer, assert_money

ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@pytest.mark.task(1)
@pytest.mark.parametrize("cents", [750, 0, -5])
def test_money_remembers_its_cents(cents):
    assert_money(Money(cents), cents, f"Money({cents})")


@pytest.mark.task(1)
@pytest.mark.parametrize(("dollars", "cents"), [(5, 500), (0, 0), (-3, -300)])
def test_a_dollar_is_a_hundred_cents(dollars, cents):
    assert_money(Money.dollars(dollars), cents, f"Money.dollars({dollars})")


@pytest.mark.task(1)
def test_an_amount_cannot_be_changed():
    money = Money(750)
    assert_read_only(money, "cents", 1)
    assert_money(money, 750, "After a refused assignment, Money(750)")


@pytest.mark.task(1)
@pytest.mark.parametrize("amount", [7.5, 5.0, "5", None, True, Fraction(5)])
def test_money_is_made_from_whole_numbers_only(amount):
    with refused(TypeError, f"Money({amount!r})"):
        Money(amount)
    with refused(TypeError, f"Money.dollars({amount!r})"):
        Money.dollars(amount)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("cents", "text"),
    [(750, "$7.50"), (505, "$5.05"), (0, "$0.00"), (123456700, "$1,234,567.00")],
)
def test_money_is_shown_in_dollars_and_cents(cents, text):
    assert_answer(str(Money(cents)), text, f"str(Money({cents}))")


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("cents", "text"), [(-500, "-$5.00"), (-750, "-$7.50"), (-5, "-$0.05"), (-1, "-$0.01")]
)
def test_a_loss_has_its_minus_before_the_dollar_sign(cents, text):
    assert_answer(str(Money(cents)), text, f"str(Money({cents}))")


@pytest.mark.task(2)
def test_the_largest_fortune_is_shown_to_the_cent():
    cents = 10**19 + 1
    what = f"A float cannot hold so many digits. str(Money({cents}))"
    assert_answer(str(Money(cents)), "$100,000,000,000,000,000.01", what)


@pytest.mark.task(2)
@pytest.mark.parametrize("cents", [750, -5, 123456])
def test_the_repr_is_the_code_that_makes_the_amount(cents):
    assert_answer(repr(Money(cents)), f"Money({cents})", f"repr(Money({cents}))")


@pytest.mark.task(3)
@pytest.mark.parametrize(("left", "right"), [(750, 750), (750, 751), (5, -5), (-1, -2)])
def test_amounts_are_equal_when_their_cents_are(left, right):
    assert_answer(Money(left) == Money(right), left == right, f"Money({left}) == Money({right})")


@pytest.mark.task(3)
@pytest.mark.parametrize("other", [500, 5, "$5.00", None, SimpleNamespace(cents=500)])
def test_money_equals_nothing_but_money(other):
    assert_answer(Money(500) == other, False, f"Money(500) == {other!r}")


@pytest.mark.task(3)
def test_equal_amounts_count_once_in_a_set():
    amounts = [Money(500), Money.dollars(5), Money(750)]
    assert len(set(amounts)) == 2, (
        f"A set of Money(500), Money.dollars(5) and Money(750) had {len(set(amounts))} members. "
        "It should have 2: equal amounts must have equal hashes."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(("left", "right"), [(5, 7), (7, 5), (5, 5), (900, 1000), (-7, 5)])
def test_amounts_are_ordered_by_size(left, right):
    for sign, compare in ORDERINGS.items():
        result = compare(Money(left), Money(right))
        assert_answer(result, compare(left, right), f"Money({left}) {sign} Money({right})")


@pytest.mark.task(3)
@pytest.mark.parametrize("sign", ORDERINGS)
def test_money_is_not_ordered_against_a_plain_number(sign):
    money = Money(5)
    with refused(TypeError, f"Money(5) {sign} 1"):
        ORDERINGS[sign](money, 1)
    with refused(TypeError, f"Money(5) {sign} 0"):
        ORDERINGS[sign](money, 0)
    with refused(TypeError, f"1.5 {sign} Money(5)"):
        ORDERINGS[sign](1.5, money)


@pytest.mark.task(3)
@pytest.mark.parametrize(("cents", "truth"), [(0, False), (1, True), (-1, True)])
def test_only_zero_is_false(cents, truth):
    assert_answer(bool(Money(cents)), truth, f"bool(Money({cents}))")


@pytest.mark.task(4)
@pytest.mark.parametrize(("left", "right"), [(20, 10), (500, 750), (-5, -7)])
def test_amounts_add_and_subtract(left, right):
    assert_money(Money(left) + Money(right), left + right, f"Money({left}) + Money({right})")
    assert_money(Money(left) - Money(right), left - right, f"Money({left}) - Money({right})")


@pytest.mark.task(4)
@pytest.mark.parametrize("cents", [750, -5, 0])
def test_a_minus_turns_a_win_into_a_loss_and_back(cents):
    assert_money(-Money(cents), -cents, f"-Money({cents})")


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("factor", "cents"),
    [(2, 1000), (Fraction(3, 2), 750), (Fraction(1, 2), 250)],
    ids=["2:1 on $5 is $10", "3:2 on $5 is $7.50", "surrendering $5 returns $2.50"],
)
def test_a_bet_is_multiplied_exactly_from_either_side(factor, cents):
    assert_money(Money(500) * factor, cents, f"Money(500) * {factor!r}")
    assert_money(factor * Money(500), cents, f"{factor!r} * Money(500)")


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("cents", "factor", "product"),
    [
        (7, Fraction(1, 2), 3),
        (5, Fraction(3, 2), 7),
        (-5, Fraction(1, 2), -3),
        (10**19 + 3, Fraction(1, 2), 5 * 10**18 + 1),
    ],
)
def test_part_of_a_cent_is_rounded_down(cents, factor, product):
    assert_money(Money(cents) * factor, product, f"Money({cents}) * {factor!r}")
    assert_money(factor * Money(cents), product, f"{factor!r} * Money({cents})")


@pytest.mark.task(4)
def test_arithmetic_leaves_its_operands_alone():
    bet, other = Money(500), Money(200)
    results = [bet + other, bet - other, -bet, bet * 3, 3 * bet]
    assert_money(bet, 500, "After being used with +, - and *, the original Money(500)")
    assert_money(other, 200, "After being added and subtracted, the original Money(200)")
    assert_money(results[0], 700, "Money(500) + Money(200)")
    total = bet
    total += other
    assert_money(bet, 500, "After total = bet and total += other, a bet of Money(500)")
    total = bet
    total -= other
    assert_money(bet, 500, "After total = bet and total -= other, a bet of Money(500)")
    total = bet
    total *= 3
    assert_money(bet, 500, "After total = bet and total *= 3, a bet of Money(500)")


@pytest.mark.task(4)
def test_arithmetic_that_makes_no_sense_is_refused():
    money = Money(500)
    with refused(TypeError, "Money(500) + 1"):
        money + 1
    with refused(TypeError, "Money(500) - 1"):
        money - 1
    with refused(TypeError, "Money(500) * 1.5"):
        money * 1.5
    with refused(TypeError, "1.5 * Money(500)"):
        1.5 * money
    with refused(TypeError, "Money(500) * Money(500)"):
        money * money
    # 0 + money is left alone: the stretch goal may allow it, for the sake of sum().
    with refused(TypeError, "5 + Money(500)"):
        5 + money
    with refused(TypeError, "5 - Money(500)"):
        5 - money
    with refused(TypeError, "Money(500) * 2.0"):
        money * 2.0
    with refused(TypeError, "Money(500) * '2'"):
        money * "2"
