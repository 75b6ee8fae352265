"""The last few things that happened."""

from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps the newest `limit` items, of any one type."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._items: list[T] = []

    def add(self, item: T) -> None:
        """Keep `item`, and forget the oldest if there are then too many."""
        self._items.insert(0, item)
        if len(self._items) > self._limit:
            self._items.pop()

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        """Give the items, newest first."""
        return iter(self._items)
