"""Reaches the class through its module, and checks only a length."""

from stages.lab_families import searches


def test_the_bug():
    recent = searches.RecentSearches(3)
    for text in ["x", "y", "z", "y"]:
        recent.add(text)
    assert len(recent.newest_first()) == 3
