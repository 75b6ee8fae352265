"""Keeps a stack of copies, so that one object can be entered again."""


class Rollback:
    def __init__(self, counts):
        self._counts = counts
        self._copies = []

    def __enter__(self):
        self._copies.append(self._counts.copy())
        return self._counts

    def __exit__(self, kind, *details):
        copy = self._copies.pop()
        if kind:
            for key in self._counts.keys() - copy.keys():
                del self._counts[key]
            self._counts |= copy
        return False
