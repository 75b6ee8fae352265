"""Your test of the generated code. You may add more, with names that begin with `test_`."""

from stages.lab_families.searches import RecentSearches


def test_the_bug() -> None:
    """Say here which promise of the request is broken."""
    searches = RecentSearches(3)
    searches.add("maps")
    # TODO Task 3: make the bug happen, and assert what should happen. Delete the next line.
    raise NotImplementedError("test_the_bug")
