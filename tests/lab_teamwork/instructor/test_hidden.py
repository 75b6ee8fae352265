"""The same rules, over longer runs of calls."""

import pytest

from stages.lab_teamwork.drone import Battery, Drone
from stages.lab_teamwork.garden_parts import Hose, Sensor, Tank
from stages.lab_teamwork.gardener import Gardener
from stages.lab_teamwork.print_room import run_print_room
from stages.lab_teamwork.wall_clock import Dial, WallClock

from ..helpers import check, check_answers


@pytest.mark.task(1)
def test_dials_and_clocks_keep_going():
    dial = Dial(3, 0)
    check("Six turns of Dial(3, 0)", [dial.turn() for _ in range(6)], [False, False, True] * 2)
    clock, other = WallClock(22, 47), WallClock(0, 0)
    for _ in range(135):
        clock.tick()
    check("135 minutes after 22:47, show()", clock.show(), "01:02")
    check("Another clock's show()", other.show(), "00:00")


@pytest.mark.task(2)
def test_a_drone_can_make_a_short_flight_after_a_refusal():
    battery = Battery(42)
    drone = Drone(battery)
    flights = [drone.fly(km) for km in (7, 2, 1)]
    check("The flights", flights, ["flew 7 km", "stayed home", "flew 1 km"])
    check("charge", battery.charge, 2)


@pytest.mark.task(3)
def test_a_gardener_works_with_the_real_parts():
    hose = Hose()
    gardener = Gardener(Sensor(0), Tank(13), hose)
    check("Four visits", [gardener.visit() for _ in range(4)], [5, 5, 3, 0])
    check("A visit to wet soil", Gardener(Sensor(31), Tank(9), hose).visit(), 0)
    check("sprayed", hose.sprayed, 13)


@pytest.mark.task(4)
def test_the_account_and_the_printer_are_separate():
    commands = "pay 7, load 49, pay 300, load 1, load 1, refill, account, printer"
    last = ("paper 50", "paper 50", "ink 40", "credit 307, pages 0", "paper 50, ink 40")
    check_answers(run_print_room, commands, *last)


@pytest.mark.task(5)
def test_the_free_pages_run_out_exactly():
    commands = "load 25, print 11, print 10, print 1, pay 5, print 1, account"
    last = ("printed 10 for 0", "not enough credit", "credit 5", "printed 1 for 5")
    check_answers(run_print_room, commands, *last, "credit 0, pages 11")


@pytest.mark.task(5)
def test_a_job_prints_once_its_problems_are_fixed():
    commands = "load 60, pay 130, print 35, print 16, load 20, print 16, refill, print 16"
    last = ("not enough paper", "paper 35", "not enough ink", "ink 40", "not enough credit")
    check_answers(run_print_room, commands, *last)
    last = ("printed 16 for 80", "credit 1, pages 51", "paper 19, ink 24")
    check_answers(run_print_room, f"{commands}, pay 76, print 16, account, printer", *last)
