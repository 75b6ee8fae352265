"""A hint is for the test that fails, and an earlier stage is blamed only if that test uses it."""

import pytest

TOML = "tests/s01_book/stage.toml"
LAST = '"The biggest hint for task 2."]'
OWN = '\n[task.test_hints]\n"an_atlas_*" = "Count the days in a week."\n"other_*" = "Never said."'
TOO_LATE = ("loan.py", "_days_over() > 0", "_days_over() > 99")


@pytest.fixture
def book(copy_of):
    return copy_of(1).solve(1).edit(TOML, LAST, LAST + OWN)


def test_the_hint_for_the_failing_test_comes_before_those_for_its_task(book):
    book.edit("book.py", "return 7", "return 8")
    first, second = (book.course("hint", 1).said for _ in range(2))
    assert "Count the days in a week." in first and "Hint 1 of 3" not in first
    assert "Count the days in a week." in second and "Hint 1 of 3" in second
    assert "Never said" not in first + second


@pytest.mark.parametrize(
    ("slip", "words"),
    [("return seven", "'seven' is not defined"), ("7", "without reaching"), ("return 7 7", "load")],
)
def test_a_slip_is_the_hint_and_uses_up_none_of_the_tasks(book, slip, words):
    book.edit("book.py", "return 7\n        return 21", f"{slip}\n        else: return 21")
    said = book.course("hint", 1).said
    assert words in said
    assert "Count the days" not in said and " of 3" not in said


@pytest.mark.parametrize(
    ("edits", "is_blamed"),
    [
        ([("book.py", "return 21", "return 2100"), ("book.py", "return 7", "return 700")], True),
        ([("book.py", "_genre.value", "_genre.name"), TOO_LATE], False),
        ([("book.py", "not isinstance(genre, Genre)", "False"), TOO_LATE], True),
        ([("book.py", "return 7", "return 8"), ("loan.py", "class Loan:", "class Loan")], False),
    ],
    ids=["used", "not used", "no task of its constructor passes", "own syntax error"],
)
def test_an_earlier_stage_is_blamed_only_for_a_failure_that_uses_it(copy_of, edits, is_blamed):
    space = copy_of(4, 4).solve(1, 2, 3)
    for edit in edits:
        space.edit(*edit)
    done = space.course("check", 3)
    assert done.returncode == 1
    assert ("fix stage 1 first" in done.said) is is_blamed, done.said
