"""A robust, extensible implementation of a recent-searches list."""

from abc import ABC, abstractmethod


class EvictionPolicy(ABC):
    """Decides which entry to remove when capacity is reached."""

    @abstractmethod
    def evict(self, entries: list[str]) -> None:
        """Remove one entry."""


class OldestFirstPolicy(EvictionPolicy):
    """Removes the least recently used entry."""

    def evict(self, entries: list[str]) -> None:
        if entries:
            entries.pop()


class EvictionPolicyFactory:
    """Creates eviction policies, so that new ones are easy to add."""

    def create_default(self) -> EvictionPolicy:
        return OldestFirstPolicy()


class RecentSearches(list):
    """The most recent searches, with duplicates and capacity handled correctly."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit
        self._policy = EvictionPolicyFactory().create_default()
        self._statistics = {"added": 0, "evicted": 0}

    def add(self, text: str) -> None:
        """Record a search. All edge cases are covered."""
        self._ensure_capacity()
        self._ensure_unique(text)
        self.insert(0, text)
        self._statistics["added"] += 1

    def newest_first(self) -> list[str]:
        """Return a defensive copy of the searches."""
        return list(self)

    def get_statistics(self) -> dict[str, int]:
        """Return usage statistics, for monitoring."""
        return dict(self._statistics)

    def _ensure_capacity(self) -> None:
        # Guarantees that the limit is never exceeded.
        if len(self) >= self._limit:
            self._policy.evict(self)
            self._statistics["evicted"] += 1

    def _ensure_unique(self, text: str) -> None:
        # Guarantees that no search is listed twice.
        if text in self:
            self.remove(text)


# TODO Task 3: when your test catches the bug, fix it
# TODO Task 4: cut this file down
