"""The change request of the values lab, on other inputs."""

import pytest

from ..helpers import check_agency


@pytest.mark.task(5)
def test_the_campsite_works_among_the_hotels():
    check_agency(
        "book mill 20-22, book camp 20-22, book camp 20-22, cancel 2, "
        "free camp 21-30, free mill 20-21",
        "booking 1, booking 2, booking 3, cancelled 2, 2 free, 0 free",
    )


@pytest.mark.task(5)
def test_the_campsite_prices_any_good_stay():
    check_agency("price camp 9-10, price camp 20-30, price camp 10-9", "$19, $154, bad stay: 10-9")
