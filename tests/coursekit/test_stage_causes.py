"""The causes that a stage declares in causes.py, as a student meets them and as verify proves."""

import pytest

CAUSES = "tests/s01_book/causes.py"
SENTENCE = "The genre is shown by its name, which is in capitals."


def test_a_cause_is_named_at_the_students_own_helper(copy_of):
    space = copy_of(1).solve(1)
    space.edit("book.py", "self._genre.value", "word(self._genre)")
    space.append("book.py", "def word(genre):\n    return genre.name")
    line = space.read("book.py").splitlines().index("    return genre.name") + 1
    said = space.course("check", 1).said
    assert SENTENCE in said
    assert f"book.py:{line}" in said.partition("Next:")[2]


def test_a_cause_is_silent_for_another_rule_and_when_it_raises(copy_of):
    space = copy_of(1).solve(1).edit("book.py", "_genre.value", "_genre.name")
    space.edit(CAUSES, "@cause(", PROBES + "@cause(")
    said = space.course("check", 1).said
    assert SENTENCE in said
    assert "Never said" not in said


def test_a_cause_is_not_given_for_what_earlier_tests_left_behind(copy_of):
    space = copy_of(1).solve(1)
    space.edit(
        "book.py", "self._genre.value", "self._genre.name if MADE[2:] else self._genre.value"
    )
    space.edit("book.py", "self._title = title", "self._title = title\n        MADE.append(1)")
    said = space.append("book.py", "MADE = []").course("check", 1).said
    assert "(ATLAS)" in said
    assert SENTENCE not in said


@pytest.mark.long
def test_verify_finds_causes_that_are_false_or_unproved(instructor):
    always = '@cause("an_atlas_*", "gone", at="Book.gone")\ndef always():\n    return True\n\n\n'
    instructor.edit(CAUSES, "@cause(", always + PROBES + "@cause(")
    instructor.edit(CAUSES, "(ATLAS)", "(Atlas)")
    done = instructor.course("verify", 1)
    assert done.returncode == 1
    said = " ".join(done.said.split())
    for problem in (
        "The reference is given the cause always",
        "'one_tuple' makes the cause raises raise SystemExit",
        "always needs a docstring",
        'has cause = "always"',
        "Book.gone, which no task writes",
        "test_gone, which is no visible test",
        "is given the cause always. wrong.toml expects no cause",
        "is given no cause. wrong.toml expects the cause the_genre_is_in_capitals",
    ):
        assert problem in said


PROBES = '''@cause("equal_books_*")
def of_another_rule():
    """Never said."""
    return True


@cause("a_book_shows_*")
def raises():
    """Never said."""
    raise SystemExit


'''
