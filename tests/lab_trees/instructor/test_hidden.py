import pytest

from coursekit.testing.checks import refused
from stages.lab_trees.comments import Comment
from stages.lab_trees.estimates import estimate
from stages.lab_trees.filters import AllOf, Has, Not
from stages.lab_trees.recent import Recent

from ..helpers import check, in_order, step


@pytest.mark.task(1)
def test_each_recent_keeps_its_own_newest_items():
    short, long = Recent(2), Recent(4)
    for number in range(9):
        short.add(number)
        long.add(-number)
    found = [list(short), len(short), list(long), len(long)]
    expected = [[8, 7], 2, [-8, -7, -6, -5], 4]
    assert found == expected, f"The items and lengths were {found}. They should be {expected}."


@pytest.mark.task(2)
def test_a_wide_and_deep_discussion_is_counted_and_read():
    top = Comment("a")
    left, right = top.reply("b"), top.reply("f")
    top.count()
    right.reply("g")
    left.reply("c").reply("d")
    left.reply("e")
    found = [top.count(), left.count(), list(top), list(right)]
    expected = [7, 4, list("abcdefg"), ["f", "g"]]
    assert found == expected, f"The counts and texts were {found}. They should be {expected}."


@pytest.mark.task(3)
def test_a_deep_filter_can_be_used_many_times():
    either = Not(AllOf([Not(Has("cat")), Not(Has("dog"))]))
    search = AllOf([either, Has("lost"), Not(Has("found"))])
    texts = ["lost cat", "dog is lost", "lost cats", "lost dog found", "cat", ""]
    found = [text for text in texts if search.matches(text)]
    assert found == texts[:2], f"The search found {found}. It should find {texts[:2]}."


@pytest.mark.task(4)
def test_a_deep_plan_with_an_empty_part_is_estimated():
    pond = in_order("pond", in_order("hole", step("dig", 200, 6, 70), in_order("rest")))
    plan = in_order("garden", step("mow", 35, 1, 8), pond, step("mow", 35, 2, 8))
    check(plan, minutes=270, workers=6, cost=86)


@pytest.mark.task(4)
def test_an_unknown_kind_is_refused_at_any_depth():
    plan = in_order("garden", step("mow"), in_order("pond", ("wish", "fish", 1, 1, 1)))
    with refused(ValueError, f"estimate({plan!r})"):
        estimate(plan)


@pytest.mark.task(5)
def test_an_outline_returns_from_a_deep_part():
    plan = in_order("a", in_order("b", in_order("c", step("d")), in_order("e")), step("d"))
    check(plan, outline=["a", "  b", "    c", "      d", "    e", "  d"])
