import pytest

from .helpers import check, in_order, step


@pytest.mark.task(6)
def test_parts_done_together_share_the_time_but_not_the_workers():
    plan = ("together", "room", [step("wash", 20, 7, 15), step("paint", 90, 9, 40)])
    check(plan, minutes=90, workers=7 + 9, cost=15 + 40)


@pytest.mark.task(6)
def test_no_parts_done_together_need_nothing():
    check(("together", "room", []), minutes=0, workers=0, cost=0)


@pytest.mark.task(6)
def test_a_repeat_multiplies_the_minutes_and_the_cost():
    check(("repeat", "walls", 3, step("paint", 90, 7, 40)), minutes=3 * 90, workers=7, cost=3 * 40)


@pytest.mark.task(6)
def test_the_outline_marks_the_new_kinds():
    check(("together", "room", [step("wash")]), outline=["room (together)", "  wash"])
    check(("repeat", "walls", 3, step("paint")), outline=["walls (3 times)", "  paint"])


@pytest.mark.task(6)
def test_any_kind_can_go_inside_any_other():
    coat = in_order("coat", step("wash", 20, 1, 15), step("paint", 90, 7, 40))
    room = ("together", "room", [("repeat", "walls", 2, coat), step("sweep", 10, 9, 0)])
    check(in_order("house", room), minutes=2 * (20 + 90), workers=7 + 9, cost=2 * (15 + 40))
