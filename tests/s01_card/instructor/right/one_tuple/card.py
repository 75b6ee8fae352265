"""A card kept as one tuple, with its points looked up on demand."""

from stages.s01_card.ranks import Rank, Suit

POINTS = {rank: min(place, 10) for place, rank in enumerate(Rank, start=1)}


class Card:
    __slots__ = ("__face",)

    def __init__(self, rank, suit):
        if (type(rank), type(suit)) != (Rank, Suit):
            raise TypeError("no such card")
        self.__face = (rank, suit)

    rank = property(lambda self: self.__face[0])
    suit = property(lambda self: self.__face[1])
    value = property(lambda self: POINTS[self.rank])

    def __str__(self):
        return "-".join(part.value for part in self.__face)

    def show(self):
        return str(self)

    def __repr__(self):
        return f"Card({self.rank}, {self.suit})"

    def __eq__(self, other):
        return isinstance(other, Card) and self.__face == other.__face

    def __hash__(self):
        return hash(str(self))
