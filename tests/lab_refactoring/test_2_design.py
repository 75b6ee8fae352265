"""The refactoring lab, tasks 2 to 6. A step counts only while the old behaviour holds."""

import pytest

from coursekit.testing.checks import assert_read_only
from coursekit.testing.design import assert_no_comment

from .helpers import assert_bikes_and_customers_are_objects, expect, new_shop, ride
from .old_behaviour import assert_old_behaviour


def assert_refactored(criterion):
    assert_old_behaviour()
    assert_no_comment(__file__, criterion)


def assert_objects_keep_their_rules():
    """A plain setter, or no objects, undoes all of task 3, so each of its tests begins here."""
    assert_old_behaviour()
    assert_bikes_and_customers_are_objects()
    assert_no_comment(__file__, "private-state", check="plain-setters")


@pytest.mark.task(2)
def test_each_rule_is_written_once():
    assert_refactored("one-place")


@pytest.mark.task(3)
def test_no_object_reaches_into_another():
    assert_objects_keep_their_rules()
    assert_no_comment(__file__, "tell-the-owner")


@pytest.mark.task(3)
def test_the_takings_are_read_only():
    assert_objects_keep_their_rules()
    assert_read_only(new_shop(), "takings", 1000)


@pytest.mark.task(3)
def test_a_caller_cannot_change_the_record_of_receipts():
    assert_objects_keep_their_rules()
    shop = new_shop()
    receipt = ride(shop, "city", "Ana", 1)
    if isinstance(receipts := shop.receipts(), list):
        receipts.clear()
    story = "After one hire, and after a caller emptied the list that it was given, receipts()"
    expect(story, list(shop.receipts()), [receipt])


@pytest.mark.task(3)
def test_whatever_changes_is_private():
    assert_objects_keep_their_rules()
    assert_no_comment(__file__, "private-state")


@pytest.mark.task(4)
def test_a_bike_has_one_state():
    assert_refactored("one-state")
    assert_bikes_and_customers_are_objects()


@pytest.mark.task(5)
def test_no_code_branches_on_the_kind_of_a_bike():
    assert_refactored("kinds-answer")


@pytest.mark.task(6)
def test_each_method_has_one_job():
    assert_refactored("one-job")
