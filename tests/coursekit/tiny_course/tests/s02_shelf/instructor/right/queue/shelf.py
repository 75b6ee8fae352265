import random
from collections import deque


class Shelf(deque):
    def __init__(self, rng=None, on_take=None):
        self._rng, self._tell = rng or random, on_take or id

    add = deque.append
    is_empty = property(lambda self: not self)

    def take(self):
        self._tell(self[0])
        return self.popleft()

    def take_many(self, count):
        return [self.take(), *self.take_many(count - 1)] if count else []

    def suggest(self):
        return self._rng.choice(self)
