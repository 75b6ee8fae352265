"""A deck that mixes nothing: once it is shuffled, each card is picked as it is dealt."""

import random

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def _new_cards():
    return [Card(rank, suit) for suit in Suit for rank in Rank]


class Deck:
    def __init__(self, rng=None):
        self._rng = random.Random() if rng is None else rng
        self._left = _new_cards()
        self._is_shuffled = False

    def __len__(self):
        return len(self._left)

    def empty(self):
        return not self._left

    def next_card(self):
        if self.empty():
            self.shuffle()
        return self._left.pop(self._rng.randrange(len(self)) if self._is_shuffled else 0)

    def shuffle(self):
        self._left = _new_cards()
        self._is_shuffled = True
