import pytest

from stages.lab_post.post import Stamp, price


@pytest.mark.task(1)
def test_a_used_stamp_is_worth_nothing():
    stamp = Stamp(3)
    assert stamp.worth == 3
    stamp.cancel()
    assert stamp.worth == 0


@pytest.mark.task(2)
def test_a_letter_costs_two():
    assert price("letter") == 2
