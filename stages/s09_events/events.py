"""Everything that a person at the table can see happen. This file is given.

Seats, and the hands within a seat, are numbered from 0.
"""

from dataclasses import dataclass
from enum import Enum

from stages.s01_card.card import Card
from stages.s07_money.money import Money


class Result(Enum):
    """How one hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


@dataclass(frozen=True)
class Event:
    """Something that has happened. Subscribing to this class means subscribing to all."""


@dataclass(frozen=True)
class CardDealt(Event):
    """A card was dealt face up. `seat` is None when it went to the dealer."""

    card: Card
    seat: int | None = None
    hand: int = 0


@dataclass(frozen=True)
class HoleCardDealt(Event):
    """The dealer took a card face down. Nobody can see which, so the event does not say."""


@dataclass(frozen=True)
class HoleCardRevealed(Event):
    """The dealer turned the hole card over."""

    card: Card


@dataclass(frozen=True)
class Shuffled(Event):
    """The shoe was shuffled or refilled, and now holds this many cards."""

    cards: int


@dataclass(frozen=True)
class MoveMade(Event):
    """A seat chose a move. The cards that it brings come after this event."""

    move: str
    seat: int
    hand: int = 0


@dataclass(frozen=True)
class HandSettled(Event):
    """A hand was paid or lost. `net` is the gain, and is negative for a loss."""

    result: Result
    net: Money
    seat: int
    hand: int = 0


@dataclass(frozen=True)
class RoundEnded(Event):
    """Every bet has been settled."""
