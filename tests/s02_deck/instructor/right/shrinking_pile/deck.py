"""A deck that pops from a pile, and builds 52 new cards and sorts them to shuffle."""

import random
from itertools import product

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def new_pile():
    return [Card(rank, suit) for suit, rank in product(Suit, Rank)][::-1]


class Deck:
    def __init__(self, rng=None):
        self.__draw = (rng or random).random
        self.__pile = new_pile()

    def __len__(self):
        return len(self.__pile)

    def empty(self):
        return not self.__pile

    def next_card(self):
        if not self.__pile:
            self.shuffle()
        return self.__pile.pop()

    def shuffle(self):
        self.__pile = sorted(new_pile(), key=lambda card: self.__draw())
