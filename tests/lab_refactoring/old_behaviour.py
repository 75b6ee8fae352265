"""What the shop did before you began, and must still do. The given program passes every check.

No check depends on the length of the day rate, so they hold before and after task 1.
"""

from functools import cache

import pytest

from coursekit.testing.checks import refused
from stages.lab_refactoring.bike_hire import HireError

from .helpers import (
    assert_charge,
    assert_quote,
    assert_receipt,
    assert_service_after,
    expect,
    new_shop,
    ride,
)

PRICES = [
    ("city", "Ana", 1, 4),
    ("city", "Ben", 5, 11),
    ("electric", "Ana", 2, 20),
    ("electric", "Ben", 3, 25),
    ("cargo", "Ana", 4, 22),
    ("cargo", "Ben", 1, 6),
]


def a_new_shop_is_empty(shop):
    expect("In a new shop, status(1)", shop.status(1), "ready")
    expect('In a new shop, owed_by("Ana")', shop.owed_by("Ana"), 0)
    expect("In a new shop, takings", shop.takings, 0)
    expect("In a new shop, receipts()", list(shop.receipts()), [])


def a_quote_gives_the_price_and_changes_nothing(shop):
    for row in PRICES:
        assert_quote(shop, *row)
    expect('After some quotes, owed_by("Ana")', shop.owed_by("Ana"), 0)
    expect("After some quotes, status(1)", shop.status(1), "ready")
    shop.hire(1, "Ben")
    assert_quote(shop, *PRICES[0])


def a_hire_is_charged_as_it_was_quoted(shop):
    for row in PRICES:
        assert_charge(shop, *row)


def the_price_list_has_a_line_for_each_kind(shop):
    found = [line.rpartition(",")[0] for line in shop.price_list()[:3]]
    listed = [
        "city: $1 to start, $3 an hour",
        "electric: $4 to start, $8 an hour",
        "cargo: $2 to start, $5 an hour",
    ]
    expect("Up to the last comma of each line, the start of price_list()", found, listed)


def receipts_are_returned_and_kept(shop):
    first, second = "Ben: cargo bike 3, 5 h, $22", "Ana: city bike 1, 2 h, $7"
    assert_receipt(shop, "cargo", "Ben", 5, first)
    assert_receipt(shop, "city", "Ana", 2, second)
    expect("After two hires, receipts()", list(shop.receipts()), [first, second])


def each_bike_is_charged_to_its_own_rider(shop):
    shop.hire(1, "Ana")
    shop.hire(2, "Ben")
    shop.hire(3, "Ana")
    expect('After hire(1, "Ana"), status(1)', shop.status(1), "hired")
    for number in (1, 2, 3):
        shop.bring_back(number, 2)
    expect("After bring_back(1, 2), status(1)", shop.status(1), "ready")
    story = "After Ana had bikes 1 and 3 for 2 h, and Ben had bike 2,"
    expect(f'{story} owed_by("Ana")', shop.owed_by("Ana"), 19)
    expect(f'{story} owed_by("Ben")', shop.owed_by("Ben"), 18)


def paying_moves_the_debt_to_the_takings(shop):
    ride(shop, "city", "Ana", 2)
    ride(shop, "city", "Ben", 2)
    expect("Before anybody paid, takings", shop.takings, 0)
    expect('With $7 owed, pay("Ana")', shop.pay("Ana"), 7)
    expect('After she paid, owed_by("Ana")', shop.owed_by("Ana"), 0)
    expect('With nothing owed, pay("Ana")', shop.pay("Ana"), 0)
    shop.pay("Ben")
    expect("After payments of $7 and $5, takings", shop.takings, 12)


def a_debt_of_fifty_dollars_stops_a_hire(shop):
    ride(shop, "electric", "Ana", 3)
    ride(shop, "cargo", "Ana", 4)
    with refused(HireError, 'With $50 owed, hire(1, "Ana")'):
        shop.hire(1, "Ana")
    expect("After a hire was refused for debt, status(1)", shop.status(1), "ready")
    ride(shop, "electric", "Ben", 5)
    ride(shop, "cargo", "Ben", 2)
    shop.hire(1, "Ben")  # He owes $49.


def a_worn_bike_waits_for_a_service(shop):
    for kind, hours in [("city", 40), ("electric", 20), ("cargo", 30)]:
        assert_service_after(shop, kind, hours)
    with refused(HireError, 'With bike 2 in the workshop, hire(2, "Ben")'):
        shop.hire(2, "Ben")
    with refused(HireError, "With bike 2 in the workshop, bring_back(2, 1)"):
        shop.bring_back(2, 1)
    shop.service(2)
    expect("After service(2), status(2)", shop.status(2), "ready")
    assert_service_after(shop, "electric", 20)


def a_request_at_the_wrong_time_changes_nothing(shop):
    shop.hire(1, "Ana")
    for method, *arguments in [
        ("hire", 1, "Ben"),
        ("service", 1),
        ("service", 2),
        ("bring_back", 2, 1),
        ("bring_back", 1, 0),
    ]:
        assert_refused(shop, "With only bike 1 hired", method, arguments)
    story = "After Ana hired bike 1 and some requests were refused,"
    expect(f"{story} status(1)", shop.status(1), "hired")
    expect(f"{story} bring_back(1, 1)", shop.bring_back(1, 1), "Ana: city bike 1, 1 h, $4")


def a_request_that_makes_no_sense_is_refused(shop):
    for method, *arguments in [
        ("add_bike", 1, "cargo"),
        ("add_bike", 9, "rocket"),
        ("add_customer", "Ana"),
        ("quote", 9, "Ana", 1),
        ("quote", 1, "Zed", 1),
        ("quote", 1, "Ana", 0),
        ("hire", 9, "Ana"),
        ("hire", 1, "Zed"),
        ("bring_back", 9, 1),
        ("service", 9),
        ("status", 9),
        ("owed_by", "Zed"),
        ("pay", "Zed"),
    ]:
        assert_refused(shop, "With bikes 1 to 3, and Ana and Ben", method, arguments)
    expect('After hire(1, "Zed") was refused, status(1)', shop.status(1), "ready")


def assert_refused(shop, story, method, arguments):
    with refused(HireError, f"{story}, {method}({', '.join(map(repr, arguments))})"):
        getattr(shop, method)(*arguments)


CHECKS = [
    a_new_shop_is_empty,
    a_quote_gives_the_price_and_changes_nothing,
    a_hire_is_charged_as_it_was_quoted,
    the_price_list_has_a_line_for_each_kind,
    receipts_are_returned_and_kept,
    each_bike_is_charged_to_its_own_rider,
    paying_moves_the_debt_to_the_takings,
    a_debt_of_fifty_dollars_stops_a_hire,
    a_worn_bike_waits_for_a_service,
    a_request_at_the_wrong_time_changes_nothing,
    a_request_that_makes_no_sense_is_refused,
]


@cache
def first_broken_check():
    """Return the first check that fails, or None. Many tests ask, and the checks run once."""
    for check in CHECKS:
        try:
            check(new_shop())
        except (Exception, pytest.fail.Exception):
            return check
    return None


def assert_old_behaviour():
    """Repeat only the check that failed, so that `course explain` shows only its steps."""
    if check := first_broken_check():
        check(new_shop())
        pytest.fail(f"{check.__name__} failed once, and then passed. Do two shops share something?")
