"""The families lab, tasks 3 and 4: the generated code."""

import pytest

from stages.lab_families.searches import RecentSearches

from .generated import require_a_catch, require_one_class, require_right_answers


@pytest.mark.task(3)
def test_your_test_catches_the_bug(request):
    require_a_catch(request)


@pytest.mark.task(3)
def test_the_bug_that_you_caught_is_fixed(request):
    require_a_catch(request)
    require_right_answers(["a", "b", "c"], limits=[2, 1, 3])


@pytest.mark.task(4)
def test_one_class_does_the_whole_job():
    require_one_class()
    require_right_answers(["a", "b", "c"], limits=[2])


@pytest.mark.task(4)
def test_the_class_offers_only_what_was_asked_for():
    require_one_class()
    recent = RecentSearches(2)
    assert not isinstance(recent, list), (
        "RecentSearches is a list, so any caller can use `append` to break its rules. "
        "It should keep a list in a private attribute."
    )
    public = [name for name in dir(recent) if not name.startswith("_")]
    assert public == ["add", "newest_first"], (
        f"The public names of a RecentSearches are {public}. They should be add and newest_first."
    )
    recent.add("a")
    recent.newest_first().clear()
    assert recent.newest_first() == ["a"], (
        "Clearing the list from newest_first() changed the searches. It should be a new list."
    )
