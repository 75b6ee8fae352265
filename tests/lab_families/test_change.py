"""The families lab, task 6: the change request."""

import pytest

from .helpers import check_device


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("steps", "state"),
    [("", "unlocked"), ("up up", "locked"), ("up down", "unlocked"), ("night", "locked")],
)
def test_a_lock_locks_and_unlocks(steps, state):
    check_device("lock", "door", steps, state, 2)


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("steps", "state", "watts"),
    [
        ("", "off", 1),
        ("up", "playing news", 5),
        ("up up up", "playing pop", 5),
        ("up up up up", "playing news", 5),
        ("up down", "off", 1),
    ],
)
def test_a_radio_goes_through_its_stations(steps, state, watts):
    check_device("radio", "kitchen", steps, state, watts)


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("steps", "state", "watts"),
    [
        ("up up down up", "playing jazz", 5),
        ("up up night", "off", 1),
        ("up up night up", "playing news", 5),
    ],
)
def test_a_radio_remembers_its_station_until_night(steps, state, watts):
    check_device("radio", "kitchen", steps, state, watts)
