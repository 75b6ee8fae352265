"""The rules of the families lab, on other inputs."""

import pytest

from stages.lab_families.quiz_questions import Estimate, Word, YesNo
from stages.lab_families.rail_fares import ChildTicket, StaffTicket

from ..generated import require_one_class, require_right_answers
from ..helpers import check_device, check_home, check_score


@pytest.mark.task(1)
def test_each_question_keeps_its_own_answer():
    first, second = Word("A?", 7, "new york"), Word("B?", 1, "york")
    check_score(first, "a Word for 'new york'", " New York", 7)
    check_score(second, "a Word for 'york'", "new york", 0)
    check_score(YesNo("C?", 2, True), "a true YesNo", "yellow", 0)
    check_score(YesNo("C?", 2, False), "a false YesNo", "", 0)


@pytest.mark.task(1)
@pytest.mark.parametrize(("answer", "points"), [(" 9 ", 6), ("12", 6), ("100", 0), ("9.5", 0)])
def test_an_estimate_compares_whole_numbers(answer, points):
    check_score(Estimate("D?", 6, 8, 12), "an Estimate from 8 to 12", answer, points)


@pytest.mark.task(2)
@pytest.mark.parametrize(("km", "child", "staff"), [(0, 100, 50), (1, 107, 57), (333, 2597, 2547)])
def test_tickets_of_any_length_are_rounded_down(km, child, staff):
    found = [ChildTicket(km).price(), StaffTicket(km).price()]
    assert found == [child, staff], f"For {km} km, a child and a member of staff paid {found}."


@pytest.mark.task(4)
def test_the_short_class_works_for_other_searches():
    require_one_class()
    require_right_answers(["tea", "teapot", "pot", "cup"], limits=[3, 5])


@pytest.mark.task(5)
def test_devices_follow_a_long_series_of_commands():
    check_device("fan", "loft", "up up up up up up night up", "speed 2", 40)
    check_device("heater", "loft", "up up up up up down", "20 degrees", 400)
    check_device("heater", "loft", "night down up", "17 degrees", 100)
    check_device("lamp", "loft", "down down night up", "on", 10)


@pytest.mark.task(5)
def test_night_reaches_every_device_and_each_report_is_kept():
    check_home(
        "add lamp b, up b, report, add heater a, up c, night, report",
        [
            "b: on, 10 W",
            "total: 10 W",
            "unknown device: c",
            "b: off, 0 W",
            "a: 16 degrees, 0 W",
            "total: 0 W",
        ],
    )
