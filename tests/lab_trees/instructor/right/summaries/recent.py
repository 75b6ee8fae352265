from collections import deque
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Recent(Generic[Item]):
    def __init__(self, limit):
        self._items = deque(maxlen=limit)

    def add(self, item):
        self._items.append(item)

    def __len__(self):
        return len(self._items)

    def __iter__(self):
        yield from reversed(self._items)
