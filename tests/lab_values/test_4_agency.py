"""The values lab, task 4: the travel agency."""

import pytest

from stages.lab_values import hotels

from .helpers import check_agency


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("command", "answer"),
    [("price harbour 3-5", "$195"), ("price mill 3-5", "$120"), ("price mill 5-8", "$220")],
)
def test_a_price_is_in_dollars_for_the_whole_stay(command, answer):
    check_agency(command, answer)


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("script", "answers"),
    [
        ("free harbour 3-5, book harbour 3-5, free harbour 3-5", "2 free, booking 1, 1 free"),
        ("free mill 3-5, book mill 3-5, free mill 1-4", "1 free, booking 1, 0 free"),
        ("book harbour 3-5, free harbour 5-8, free harbour 1-3", "booking 1, 2 free, 2 free"),
        ("book mill 3-5, free mill 5-8, free mill 1-3", "booking 1, 1 free, 1 free"),
    ],
)
def test_a_booking_takes_a_room_until_the_day_of_leaving(script, answers):
    check_agency(script, answers)


@pytest.mark.task(4)
def test_a_full_hotel_takes_no_booking():
    check_agency(
        "book mill 3-5, book mill 1-4, book harbour 1-4, book harbour 3-5, book harbour 3-5",
        "booking 1, full, booking 2, booking 3, full",
    )


@pytest.mark.task(4)
@pytest.mark.parametrize(("hotel", "rooms"), [("harbour", 2), ("mill", 1)])
def test_cancelling_gives_the_room_back_once(hotel, rooms):
    check_agency(
        f"book {hotel} 3-5, cancel 1, free {hotel} 3-5, book {hotel} 3-5, cancel 1, cancel 9",
        f"booking 1, cancelled 1, {rooms} free, booking 2, no booking 1, no booking 9",
    )


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("price palace 3-5", "unknown hotel: palace"),
        ("book mill 5-3", "bad stay: 5-3"),
        ("free harbour 4-4", "bad stay: 4-4"),
        ("book palace 5-3", "unknown hotel: palace"),
    ],
)
def test_an_unknown_hotel_or_a_bad_stay_is_refused(command, answer):
    check_agency(command, answer)


@pytest.mark.task(4)
def test_when_a_hotel_changes_its_prices_the_agency_follows(monkeypatch):
    monkeypatch.setattr(hotels.HarbourHotel, "quote_cents", lambda self, first_night, nights: 700)
    monkeypatch.setattr(hotels.OldMillInn, "rate", lambda self, night: 11)
    check_agency("price harbour 3-5, price mill 3-5", "$7, $22")
