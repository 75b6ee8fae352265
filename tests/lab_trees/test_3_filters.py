import pytest

from stages.lab_trees.filters import AllOf, Has, Not


class Short:
    """A filter that your classes know nothing of."""

    def matches(self, text):
        return len(text) < 8


def check(search, shown, text, expected):
    __tracebackhide__ = True
    found = search.matches(text)
    assert found is expected, f"{shown}.matches({text!r}) was {found!r}. It should be {expected}."


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("text", "expected"),
    [("red", True), ("a red hat", True), ("blue hat", False), ("tired", False), ("Red", False)],
)
def test_has_matches_a_whole_word(text, expected):
    check(Has("red"), "Has('red')", text, expected)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("text", "expected"),
    [("red hat", True), ("hat in red", True), ("red bag", False), ("blue hat", False)],
)
def test_all_of_needs_every_filter_to_match(text, expected):
    check(AllOf([Has("red"), Has("hat")]), "AllOf([Has('red'), Has('hat')])", text, expected)


@pytest.mark.task(3)
def test_all_of_no_filters_matches_any_text():
    check(AllOf([]), "AllOf([])", "red hat", True)


@pytest.mark.task(3)
@pytest.mark.parametrize(("text", "expected"), [("red hat", False), ("blue hat", True)])
def test_not_gives_the_opposite_answer(text, expected):
    check(Not(Has("red")), "Not(Has('red'))", text, expected)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("text", "expected"), [("red hat", False), ("a big red hat", True), ("hat", True)]
)
def test_any_filter_can_go_inside_another(text, expected):
    search = Not(AllOf([Has("red"), Short()]))
    check(search, "Not(AllOf([Has('red'), Short()]))", text, expected)
