"""The refactoring lab: the same rules on other inputs."""

import pytest

from ..helpers import assert_charge, assert_quote, assert_receipt, assert_service_after, new_shop


def assert_prices(kind, fee, rate, *more_kinds):
    for hours in (1, 3, 6, 7, 8, 17):
        for name, discount in [("Ana", 0), ("Ben", 1)]:
            shop = new_shop(*more_kinds)
            price = fee + (rate - discount) * min(hours, 6)
            assert_quote(shop, kind, name, hours, price)
            assert_charge(shop, kind, name, hours, price)


@pytest.mark.task(1)
def test_every_kind_stops_at_six_hours_for_every_customer():
    for kind, fee, rate in [("city", 1, 3), ("electric", 4, 8), ("cargo", 2, 5)]:
        assert_prices(kind, fee, rate)
    assert_receipt(new_shop(), "electric", "Ben", 7, "Ben: electric bike 2, 7 h (day rate), $46")


@pytest.mark.task(7)
def test_a_tandem_has_the_day_rate_and_the_discount():
    assert_prices("tandem", 3, 7, "tandem")


@pytest.mark.task(7)
def test_a_serviced_tandem_lasts_another_25_hours():
    shop = new_shop("tandem")
    assert_service_after(shop, "tandem", 25)
    shop.service(4)
    assert_service_after(shop, "tandem", 25)
