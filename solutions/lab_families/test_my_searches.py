"""Your test of the generated code. You may add more, with names that begin with `test_`."""

from .searches import RecentSearches


def test_the_bug() -> None:
    """To repeat a search needs no more room, so nothing is forgotten."""
    searches = RecentSearches(2)
    searches.add("maps")
    searches.add("news")
    searches.add("news")
    assert searches.newest_first() == ["news", "maps"]
