"""A shoe that shuffles first, deals from a queue and finds its discards in a history."""

import random
from collections import deque

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


class Shoe:
    def __init__(self, rules, rng=None, on_shuffle=None):
        self._rules = rules
        self._dice = rng or random.Random()
        self._listener = None
        self.shuffle()
        self._listener = on_shuffle

    def _packs(self, count):
        return [Card(rank, suit) for rank in Rank for suit in Suit] * count

    def _load(self, cards):
        self._queue = deque(self._dice.sample(cards, len(cards)))
        if self._listener:
            self._listener(len(cards))

    def __len__(self):
        return len(self._queue)

    def empty(self):
        return len(self) == 0

    def next_card(self):
        if self.empty():
            finished = self._history[: self._finished]
            del self._history[: self._finished]
            self._finished = 0
            self._load(finished or self._packs(1))
        self._dealt += 1
        self._history.append(self._queue.popleft())
        return self._history[-1]

    def shuffle(self):
        self._history = []
        self._dealt = self._finished = 0
        self._load(self._packs(self._rules.decks))

    def end_round(self):
        self._finished = len(self._history)
        if self._dealt / (52 * self._rules.decks) >= self._rules.penetration:
            self.shuffle()

    def __iter__(self):
        yield from sorted(self._queue, key=str)

    def deal(self, count):
        return (self.next_card() for _ in range(count))
