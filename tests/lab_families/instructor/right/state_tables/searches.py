"""Keeps the oldest search first, and turns the list around on request."""


class RecentSearches:
    def __init__(self, limit):
        self._limit = limit
        self._kept = ()

    def add(self, text):
        others = [each for each in self._kept if each != text]
        self._kept = (*others, text)[-self._limit :]

    def newest_first(self):
        return list(reversed(self._kept))
