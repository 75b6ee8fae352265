"""The capstone lab, task 5: the student's own tests earn points for the bugs that they catch."""

import pytest

from stages.lab_capstone import test_my_eights as yours

from .own_tests import assert_noticed, changing, never_refusing, other_suit, other_winner


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_winner(request):
    assert_noticed(request, yours, other_winner, "the wrong player wins")


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_draw(request):
    assert_noticed(
        request, yours, changing(r" draws .*", " passes"), "a player passes and does not draw"
    )


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_call(request):
    spoil = changing(r"(?<= calls )\w+", other_suit)
    assert_noticed(request, yours, spoil, "the wrong suit is called")


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_penalty(request):
    spoil = changing(r"(?<=left with )\d+", lambda found: str(int(found[0]) + 1))
    assert_noticed(request, yours, spoil, "every penalty is 1 too high")


@pytest.mark.task(5)
def test_your_tests_notice_a_missing_refusal(request):
    assert_noticed(request, yours, never_refusing, "it never raises ValueError")
