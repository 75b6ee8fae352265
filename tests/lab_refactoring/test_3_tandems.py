"""The refactoring lab, task 7: a new kind of bike."""

import pytest

from stages.lab_refactoring.bike_hire import HireShop

from .helpers import (
    assert_charge,
    assert_quote,
    assert_receipt,
    assert_service_after,
    expect,
    new_shop,
)


@pytest.mark.task(7)
def test_the_price_list_ends_with_the_tandem():
    lines = list(new_shop().price_list())
    place = f"bike_hire.py:{HireShop.price_list.__code__.co_firstlineno}"
    assert len(lines) > 3, (
        f"price_list(), at {place}, has no tandem. Add the tandem where the facts of the other "
        "kinds are, and build the price list from those facts."
    )
    line = "tandem: $3 to start, $7 an hour, $45 at most"
    expect("After its first three lines, price_list()", lines[3:], [line])


@pytest.mark.task(7)
def test_a_tandem_is_priced_by_the_same_rules_as_any_bike():
    for name, hours, price in [("Ana", 1, 10), ("Ben", 2, 15), ("Ana", 9, 45)]:
        assert_quote(new_shop("tandem"), "tandem", name, hours, price)
        assert_charge(new_shop("tandem"), "tandem", name, hours, price)
    assert_receipt(new_shop("tandem"), "tandem", "Ana", 2, "Ana: tandem bike 4, 2 h, $17")


@pytest.mark.task(7)
def test_a_tandem_needs_a_service_after_25_hours():
    assert_service_after(new_shop("tandem"), "tandem", 25)
