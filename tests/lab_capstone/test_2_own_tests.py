"""The capstone lab, task 5: the student's own tests."""

import pytest

from stages.lab_capstone import test_my_eights as yours

from .own_tests import (
    FILE,
    assert_all_pass,
    assert_noticed,
    changing,
    never_refusing,
    not_counted,
    runnable,
)

FEWEST_TESTS = 5


@pytest.mark.task(5)
def test_you_have_five_tests_that_pass():
    assert_all_pass(yours)
    unfair, why = not_counted(yours)
    count = len(runnable(yours)) - len(unfair)
    assert count >= FEWEST_TESTS, (
        f"The number of tests in {FILE} that count is {count}. It should be {FEWEST_TESTS} or "
        f"more. A test that needs a fixture, or is inside a class, does not count.{why}"
    )


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_winner(request):
    assert_noticed(request, yours, changing(r".* wins", "Nobody wins"), "the wrong player wins")


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_draw(request):
    assert_noticed(
        request, yours, changing(r" draws .*", " passes"), "a player passes and does not draw"
    )


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_call(request):
    assert_noticed(
        request, yours, changing(r" calls .*", " calls stars"), "the wrong suit is called"
    )


@pytest.mark.task(5)
def test_your_tests_notice_a_wrong_penalty(request):
    spoil = changing(r"(?<=left with )\d+", lambda found: str(int(found[0]) + 1))
    assert_noticed(request, yours, spoil, "every penalty is 1 too high")


@pytest.mark.task(5)
def test_your_tests_notice_a_missing_refusal(request):
    assert_noticed(request, yours, never_refusing, "it never raises ValueError")
