"""A participant who keeps a tuple of cards and builds a Hand on request."""

from abc import ABC, abstractmethod

from stages.s03_hand.hand import Hand


class Participant(ABC):
    def __init__(self, name):
        self.__called = name
        self.__held = ()

    @property
    def name(self):
        return self.__called

    @property
    def hand(self):
        return Hand(self.__held)

    def take(self, card):
        self.__held += (card,)

    def clear_hand(self):
        self.__held = ()

    def show_hand(self):
        return " ".join(map(str, self.__held))

    @abstractmethod
    def can_hit(self): ...
