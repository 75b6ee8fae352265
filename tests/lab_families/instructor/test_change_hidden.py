"""The change request of the families lab, on other inputs."""

import pytest

from ..helpers import check_device, check_home


@pytest.mark.task(6)
def test_new_devices_keep_their_own_state_among_the_old():
    check_home(
        "add radio a, add lamp b, add radio c, add lock d, up a, up a, up c, up b, up d, report",
        [
            "a: playing jazz, 5 W",
            "b: on, 10 W",
            "c: playing news, 5 W",
            "d: locked, 2 W",
            "total: 22 W",
        ],
    )


@pytest.mark.task(6)
def test_new_devices_follow_a_long_series_of_commands():
    check_device("radio", "shed", "down up up up down down up", "playing pop", 5)
    check_device("radio", "shed", "up up down night up up", "playing jazz", 5)
    check_device("lock", "gate", "up night down down", "unlocked", 2)
