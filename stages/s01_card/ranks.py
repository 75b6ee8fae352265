"""The thirteen ranks and the four suits. This file is given."""

from enum import Enum


class Rank(Enum):
    """What is printed in a card's corner, from ace to king.

    >>> Rank.QUEEN.name, Rank.QUEEN.value
    ('QUEEN', 'queen')
    """

    ACE = "ace"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "jack"
    QUEEN = "queen"
    KING = "king"


class Suit(Enum):
    """The four suits, in the order of a new deck.

    >>> [suit.value for suit in Suit]
    ['clubs', 'diamonds', 'hearts', 'spades']
    """

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
