"""The families lab, task 5: the smart home."""

import pytest

from .helpers import check_device, check_home


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("steps", "state", "watts"),
    [("", "off", 0), ("up", "on", 10), ("up up", "on", 10), ("up down", "off", 0)],
)
def test_a_lamp_goes_on_and_off(steps, state, watts):
    check_device("lamp", "hall", steps, state, watts)


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("steps", "speed"),
    [("", 0), ("up up up", 3), ("up up up up", 0), ("up up down", 1), ("down", 0)],
)
def test_a_fan_has_speeds_from_0_to_3(steps, speed):
    check_device("fan", "desk", steps, f"speed {speed}", 20 * speed)


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("steps", "degrees", "watts"),
    [
        ("", 18, 200),
        ("up", 19, 300),
        ("down", 17, 100),
        ("up up up up", 21, 500),
        ("down down down", 16, 0),
    ],
)
def test_a_heater_stays_from_16_to_21_degrees(steps, degrees, watts):
    check_device("heater", "study", steps, f"{degrees} degrees", watts)


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("kind", "steps", "state", "watts"),
    [
        ("lamp", "up night", "off", 0),
        ("fan", "up up up night", "speed 1", 20),
        ("fan", "night", "speed 0", 0),
        ("heater", "up night", "16 degrees", 0),
    ],
)
def test_each_kind_has_its_own_way_to_spend_the_night(kind, steps, state, watts):
    check_device(kind, "attic", steps, state, watts)


@pytest.mark.task(5)
def test_a_report_lists_the_devices_in_the_order_added():
    check_home(
        "add fan study, add fan desk, add heater hall, up desk, report",
        ["study: speed 0, 0 W", "desk: speed 1, 20 W", "hall: 18 degrees, 200 W", "total: 220 W"],
    )
    check_home("report", ["total: 0 W"])


@pytest.mark.task(5)
def test_an_unknown_kind_or_device_gives_a_line():
    check_home(
        "add piano hall, up hall, down desk, report",
        ["unknown kind: piano", "unknown device: hall", "unknown device: desk", "total: 0 W"],
    )
