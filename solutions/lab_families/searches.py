"""The recent searches that a search box offers."""


class RecentSearches:
    """The `limit` newest searches, with none listed twice."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._texts: list[str] = []

    def add(self, text: str) -> None:
        """Make `text` the newest search."""
        if text in self._texts:
            self._texts.remove(text)
        self._texts.insert(0, text)
        if len(self._texts) > self._limit:
            self._texts.pop()

    def newest_first(self) -> list[str]:
        """Return the searches, in a new list."""
        return list(self._texts)
