"""The refactoring lab, task 1: the day rate starts at six hours, and nothing else changes."""

import pytest

from coursekit.testing.checks import remark

from .helpers import assert_charge, assert_quote, assert_receipt, expect, new_shop
from .old_behaviour import CHECKS, assert_old_behaviour, first_broken_check


@pytest.mark.task(1)
def test_the_shop_works_as_before_but_quotes_for_six_hours_at_most(request):
    if first_broken_check():
        remark(request, "Old behaviour: BROKEN. Fix or undo your last step before you go on.")
    else:
        remark(request, f"Old behaviour: all {len(CHECKS)} checks pass.")
    assert_old_behaviour()
    assert_quote(new_shop(), "city", "Ana", 7, 19)
    assert_quote(new_shop(), "city", "Ana", 6, 19)
    assert_quote(new_shop(), "electric", "Ben", 12, 46)


@pytest.mark.task(1)
def test_a_customer_is_charged_for_six_hours_at_most():
    for hours in (12, 8, 7, 6):
        assert_charge(new_shop(), "city", "Ana", hours, 19)
    assert_charge(new_shop(), "cargo", "Ben", 9, 26)


@pytest.mark.task(1)
def test_a_receipt_says_day_rate_from_six_hours():
    assert_receipt(new_shop(), "city", "Ana", 5, "Ana: city bike 1, 5 h, $16")
    assert_receipt(new_shop(), "city", "Ana", 6, "Ana: city bike 1, 6 h (day rate), $19")
    assert_receipt(new_shop(), "cargo", "Ben", 10, "Ben: cargo bike 3, 10 h (day rate), $26")


@pytest.mark.task(1)
def test_the_price_list_gives_the_price_of_six_hours_as_the_most():
    listed = [
        "city: $1 to start, $3 an hour, $19 at most",
        "electric: $4 to start, $8 an hour, $52 at most",
        "cargo: $2 to start, $5 an hour, $32 at most",
    ]
    lines = new_shop().price_list()
    assert len(lines) >= 3, f"price_list() was {lines!r}. It should have a line for each kind."
    for index, line in enumerate(listed):
        expect(f"Line {index + 1} of price_list()", lines[index], line)
