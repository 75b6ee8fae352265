import pytest

from coursekit.testing.checks import refused
from stages.lab_trees.estimates import estimate

from .helpers import check, in_order, step


@pytest.mark.task(4)
def test_a_step_has_its_own_numbers():
    check(step("wash", 20, 7, 15), minutes=20, workers=7, cost=15)


@pytest.mark.task(4)
def test_parts_in_order_add_their_minutes_and_costs():
    plan = in_order("walls", step("wash", 20, cost=15), step("paint", 90, cost=40))
    check(plan, minutes=20 + 90, cost=15 + 40)


@pytest.mark.task(4)
@pytest.mark.parametrize(("first", "second"), [(7, 9), (9, 7)])
def test_parts_in_order_need_the_workers_of_the_busiest(first, second):
    check(in_order("walls", step("wash", workers=first), step("paint", workers=second)), workers=9)


@pytest.mark.task(4)
def test_a_part_can_have_parts():
    walls = in_order("walls", step("wash", 20, 9, 15), step("paint", 90, 1, 40))
    plan = in_order("room", walls, step("sweep", 10, 7, 0))
    check(plan, minutes=20 + 90 + 10, workers=9, cost=15 + 40)


@pytest.mark.task(4)
def test_a_plan_with_no_parts_needs_nothing():
    check(in_order("walls"), minutes=0, workers=0, cost=0)


@pytest.mark.task(4)
@pytest.mark.parametrize("plan", [("dance", "wash", []), in_order("walls", ("dance", "wash", []))])
def test_an_unknown_kind_is_refused(plan):
    with refused(ValueError, f"estimate({plan!r})"):
        estimate(plan)


@pytest.mark.task(5)
@pytest.mark.parametrize("plan", [step("wash"), in_order("wash")])
def test_a_plan_with_no_parts_has_one_line(plan):
    check(plan, outline=["wash"])


@pytest.mark.task(5)
def test_parts_are_indented_below_their_group():
    check(in_order("walls", step("wash"), step("paint")), outline=["walls", "  wash", "  paint"])


@pytest.mark.task(5)
def test_each_level_is_indented_further():
    plan = in_order("room", in_order("walls", step("wash")), step("sweep"))
    check(plan, outline=["room", "  walls", "    wash", "  sweep"])
