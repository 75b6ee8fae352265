import pytest

from coursekit.testing.checks import assert_read_only
from stages.lab_undo.water_tank import Gauge, Tank


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("added", "removed", "level"), [(0, 0, 0), (7, 2, 7 - 2), (15, 2, 10 - 2), (7, 15, 0)]
)
def test_the_level_stays_between_empty_and_full(added, removed, level):
    tank = Tank(10)
    tank.fill(added)
    tank.drain(removed)
    found, expected = (tank.level, tank.space), (level, 10 - level)
    assert found == expected, (
        f"After Tank(10), fill({added}) and drain({removed}), level and space were {found}. "
        f"They should be {expected}."
    )
    assert_read_only(tank, "level", 1)
    assert_read_only(tank, "space", 1)


@pytest.mark.task(3)
def test_every_listener_sees_the_new_level():
    tank, first, second = Tank(10), [], []
    tank.watch(lambda: first.append(tank.level))
    tank.watch(lambda: second.append(tank.level))
    tank.fill(7)
    tank.drain(2)
    expected = [7, 7 - 2]
    assert [first, second] == [expected, expected], (
        f"During fill(7) and drain(2), two listeners saw the levels {first} and {second}. "
        f"Each should see {expected}."
    )


@pytest.mark.task(3)
def test_no_listener_is_called_if_the_level_stays_the_same():
    tank, seen = Tank(10), []
    tank.watch(lambda: seen.append(tank.level))
    tank.drain(2)
    tank.fill(10)
    tank.fill(2)
    assert seen == [10], (
        f"During drain(2), fill(10) and fill(2) on a new Tank(10), a listener saw the levels "
        f"{seen}. It should see only [10]."
    )


@pytest.mark.task(3)
def test_a_gauge_writes_a_bar_after_each_change():
    tank, lines = Tank(5), []
    Gauge(tank, lines.append)
    tank.fill(4)
    tank.drain(2)
    expected = ["####.", "##..."]
    assert lines == expected, (
        f"During fill(4) and drain(2) on Tank(5), the gauge wrote {lines}. "
        f"It should write {expected}."
    )
