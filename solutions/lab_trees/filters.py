"""Filters for a search, which can be put together into larger filters."""

from collections.abc import Iterable
from typing import Protocol


class Filter(Protocol):
    """Anything that says yes or no to a text."""

    def matches(self, text: str) -> bool:
        """Say whether the search should find `text`."""


class Has:
    """Matches a text that has one whole word."""

    def __init__(self, word: str) -> None:
        self._word = word

    def matches(self, text: str) -> bool:
        return self._word in text.split()


class AllOf:
    """Matches a text that every one of its filters matches."""

    def __init__(self, filters: Iterable[Filter]) -> None:
        self._filters = list(filters)

    def matches(self, text: str) -> bool:
        return all(each.matches(text) for each in self._filters)


class Not:
    """Matches a text that its filter does not match."""

    def __init__(self, inner: Filter) -> None:
        self._inner = inner

    def matches(self, text: str) -> bool:
        return not self._inner.matches(text)
