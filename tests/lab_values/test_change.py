"""The values lab, task 5: the change request."""

import pytest

from .helpers import check_agency


@pytest.mark.task(5)
@pytest.mark.parametrize(("days", "price"), [("3-5", "$34"), ("5-8", "$49")])
def test_a_guest_pays_every_part_of_the_bill(days, price):
    check_agency(f"price camp {days}", price)


@pytest.mark.task(5)
def test_a_tent_takes_a_place_until_the_day_of_leaving():
    check_agency(
        "free camp 3-5, book camp 3-5, free camp 1-4, free camp 5-8",
        "3 free, booking 1, 2 free, 3 free",
    )


@pytest.mark.task(5)
def test_a_full_campsite_takes_no_booking():
    check_agency(
        "book camp 3-5, book camp 3-5, book camp 1-4, book camp 3-5, book mill 3-5",
        "booking 1, booking 2, booking 3, full, booking 4",
    )


@pytest.mark.task(5)
def test_cancelling_gives_back_the_right_nights():
    check_agency(
        "book camp 3-5, book camp 5-8, cancel 1, free camp 3-5, free camp 5-8, cancel 1",
        "booking 1, booking 2, cancelled 1, 3 free, 2 free, no booking 1",
    )
