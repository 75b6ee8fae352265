import pytest

from ..helpers import check, in_order, step


@pytest.mark.task(6)
def test_the_new_kinds_can_go_inside_themselves():
    pair = ("together", "bed", [step("dig", 30, 2, 5), step("water", 12, 1, 3)])
    rows = ("repeat", "field", 4, ("repeat", "row", 5, pair))
    check(("together", "farm", [rows, pair]), minutes=600, workers=6, cost=168)


@pytest.mark.task(6)
def test_the_new_kinds_are_outlined_at_any_depth():
    plan = in_order("a", ("repeat", "b", 12, ("together", "c", [step("d"), step("e")])))
    check(plan, outline=["a", "  b (12 times)", "    c (together)", "      d", "      e"])
