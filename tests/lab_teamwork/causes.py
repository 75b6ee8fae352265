"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_teamwork.print_room import run_print_room
from stages.lab_teamwork.wall_clock import WallClock


@cause("a_tick_is_*", at="WallClock.tick")
def the_hours_turn_every_minute():
    """Your `tick` turns the hours too early. They should turn when the minutes go back to 0."""
    clock = WallClock(10, 20)
    clock.tick()
    return clock.show() == "11:21"


@cause("only_the_first_ten_*", at="run_print_room")
def every_job_has_free_pages():
    """Your print room gives free pages to every job. There should be only ten in all."""
    answers = run_print_room(["load 50", "pay 100", "print 11", "print 3"])
    return answers[2:] == ["printed 11 for 5", "printed 3 for 0"]


@cause("a_refused_job_*", at="run_print_room")
def paper_is_used_before_the_credit_is_checked():
    """Your printer uses paper for a job that it refuses. It should check everything first."""
    answers = run_print_room(["load 50", "print 20", "printer"])
    return answers[1] == "not enough credit" and answers[2].startswith("paper 30")
