"""The rules of the values lab, on other inputs."""

from contextlib import suppress

import pytest

from coursekit.testing.checks import refused
from stages.lab_values.colour import Colour
from stages.lab_values.phrasebook import Phrasebook
from stages.lab_values.rollback import Rollback

from ..helpers import check_agency, file_with, levels, saved


@pytest.mark.task(1)
def test_every_way_to_make_a_colour_keeps_the_rules():
    found = levels(Colour.grey(255).mix(Colour(0, 254, 255)))
    assert found == (127, 254, 255), f"White mixed with Colour(0, 254, 255) gave {found}."
    with refused(ValueError, "Colour.grey(300)"):
        Colour.grey(300)
    with refused(ValueError, "Colour(0, '7', 0)"):
        Colour(0, "7", 0)


@pytest.mark.task(2)
def test_any_text_survives_and_books_stay_apart():
    phrases = {"ça va?": 'it\'s "fine"', "version": "a\nb"}
    first = Phrasebook.load(file_with("Français", phrases))
    second = Phrasebook.load(file_with("Welsh", {}))
    second.add("bore da", "good day")
    second.add("bore da", "good morning")
    assert saved(first)["phrases"] == phrases, f"{phrases} came back as {saved(first)}."
    assert saved(second)["phrases"] == {"bore da": "good morning"}, f"It saved {saved(second)}."
    with refused(ValueError, "Loading a file of version 0"):
        Phrasebook.load(file_with("Welsh", {}, version=0))


@pytest.mark.task(3)
def test_an_inner_block_goes_back_only_to_its_own_start():
    seats = {"a": 1, "b": 2}
    with Rollback(seats):
        seats["a"] = 5
        with suppress(KeyError), Rollback(seats):
            seats["c"] = seats.pop("b")
            seats.pop("z")
    assert seats == {"a": 5, "b": 2}, f"After the inner block failed, it was {seats}."


@pytest.mark.task(4)
def test_days_are_compared_as_numbers():
    check_agency(
        "price harbour 9-10, price mill 8-22, price mill 10-9", "$105, $920, bad stay: 10-9"
    )


@pytest.mark.task(4)
def test_each_booking_is_cancelled_at_its_own_hotel():
    check_agency(
        "book harbour 20-22, book mill 20-22, book harbour 30-31, cancel 3, cancel 2, "
        "free harbour 21-22, free harbour 30-31, book mill 21-25",
        "booking 1, booking 2, booking 3, cancelled 3, cancelled 2, 1 free, 2 free, booking 4",
    )
