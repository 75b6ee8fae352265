"""The three exercises. Each test gives `check` what it did, the result, and the right result."""

import pytest

from coursekit.testing.checks import assert_read_only
from stages.lab_teamwork.drone import Battery, Drone
from stages.lab_teamwork.gardener import Gardener
from stages.lab_teamwork.wall_clock import Dial, WallClock

from .helpers import check


class SolarPanel:
    """Not a Battery. It has `use`, and no charge to look at."""

    def __init__(self, is_sunny):
        self._is_sunny = is_sunny
        self.asked_for = []

    def use(self, units):
        self.asked_for.append(units)
        return self._is_sunny

    def __getattr__(self, name):
        if name in ("charge", "_charge"):
            pytest.fail(f"The drone read its battery's `{name}`. It should only call `use`.")
        raise AttributeError(name)


class Garden:
    """Plays the sensor, the tank and the hose, and writes down each call."""

    def __init__(self, moisture, litres):
        self._moisture = moisture
        self._litres = litres
        self.calls = []

    def moisture(self):
        self.calls.append("moisture()")
        return self._moisture

    def take(self, wanted):
        self.calls.append(f"take({wanted})")
        return min(wanted, self._litres)

    def spray(self, litres):
        self.calls.append(f"spray({litres})")


def check_visit(moisture, litres, calls, result):
    __tracebackhide__ = True
    garden = Garden(moisture, litres)
    returned = Gardener(garden, garden, garden).visit()
    given = f"With moisture {moisture} and {litres} litres in the tank"
    check(f"{given}, the list of the gardener's calls", garden.calls, calls)
    check(f"{given}, visit()", returned, result)


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("size", "start", "shown"), [(60, 4, "05"), (60, 58, "59"), (60, 59, "00"), (7, 6, "00")]
)
def test_a_dial_turns_and_says_when_it_is_back_at_zero(size, start, shown):
    dial = Dial(size, start)
    check(f"Dial({size}, {start}).turn()", dial.turn(), shown == "00")
    check(f"After Dial({size}, {start}) and turn(), show()", dial.show(), shown)


@pytest.mark.task(1)
@pytest.mark.parametrize(("hour", "minute", "shown"), [(9, 5, "09:05"), (14, 30, "14:30")])
def test_a_clock_shows_its_time(hour, minute, shown):
    check(f"WallClock({hour}, {minute}).show()", WallClock(hour, minute).show(), shown)


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("hour", "minute", "shown"), [(9, 5, "09:06"), (12, 59, "13:00"), (23, 59, "00:00")]
)
def test_a_tick_is_one_minute(hour, minute, shown):
    clock = WallClock(hour, minute)
    clock.tick()
    check(f"After WallClock({hour}, {minute}) and tick(), show()", clock.show(), shown)


@pytest.mark.task(2)
@pytest.mark.parametrize(("charge", "units", "left"), [(50, 20, 30), (50, 50, 0), (50, 51, 50)])
def test_a_battery_gives_all_that_is_asked_or_nothing(charge, units, left):
    battery = Battery(charge)
    check(f"Battery({charge}).use({units})", battery.use(units), units <= charge)
    check(f"After Battery({charge}) and use({units}), charge", battery.charge, left)
    assert_read_only(battery, "charge", 7)


@pytest.mark.task(2)
@pytest.mark.parametrize(("charge", "km"), [(50, 6), (15, 3)])
def test_two_drones_can_share_a_battery(charge, km):
    battery = Battery(charge)
    first, second = Drone(battery), Drone(battery)
    check(f"With Battery({charge}), fly({km})", first.fly(km), f"flew {km} km")
    check(f"After Battery({charge}) and fly({km}), charge", battery.charge, charge - 5 * km)
    check(f"With {battery.charge} left, another drone's fly({km})", second.fly(km), "stayed home")


@pytest.mark.task(2)
@pytest.mark.parametrize(("is_sunny", "answer"), [(True, "flew 4 km"), (False, "stayed home")])
def test_a_drone_needs_only_the_use_method(is_sunny, answer):
    panel = SolarPanel(is_sunny)
    check(f"When use returns {is_sunny}, fly(4)", Drone(panel).fly(4), answer)
    check("The list of units that fly(4) asked for", panel.asked_for, [4 * 5])


@pytest.mark.task(3)
@pytest.mark.parametrize("moisture", [10, 29])
def test_dry_soil_is_watered(moisture):
    check_visit(moisture, 20, ["moisture()", "take(5)", "spray(5)"], 5)


@pytest.mark.task(3)
@pytest.mark.parametrize("moisture", [80, 30])
def test_wet_soil_is_left_alone(moisture):
    check_visit(moisture, 20, ["moisture()"], 0)


@pytest.mark.task(3)
def test_only_what_the_tank_gives_is_sprayed():
    check_visit(10, 2, ["moisture()", "take(5)", "spray(2)"], 2)
    check_visit(10, 0, ["moisture()", "take(5)"], 0)
