"""Everything about a game at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from stages.s01_card.card import Card

from .seat import Seat, is_wild

MIN_PLAYERS = 2
MAX_PLAYERS = 6


@dataclass(frozen=True)
class Position:
    """A value. Each `after_` method returns a new position, and leaves this one as it is.

    Attributes:
        seats: The players, in seating order.
        stock: The cards to draw, with the top one first.
        tops: The top card of each pile, with the longest wait first. After a call, that card has
            the suit that was called.
        turn: The index of the seat that has the turn.
        step: 1 when play goes in seating order, and -1 when it goes the other way.
        passes: How many players have passed since a card was played.
        record: All that has happened so far.
    """

    seats: tuple[Seat, ...]
    stock: tuple[Card, ...]
    tops: tuple[Card, ...]
    turn: int = 0
    step: int = 1
    passes: int = 0
    record: tuple[str, ...] = ()

    @classmethod
    def dealt(
        cls, names: Sequence[str], deck: Sequence[Card], hand_size: int, piles: int = 1
    ) -> Self:
        """Return the position before the first turn. Raise ValueError if there can be none."""
        _check_deal(names, len(deck), hand_size, piles)
        in_hands = len(names) * hand_size
        seats = tuple(
            Seat(name, tuple(deck[first : in_hands : len(names)]))
            for first, name in enumerate(names)
        )
        rest = tuple(deck[in_hands:])
        starters, stock = rest[:piles], rest[piles:]
        return cls(seats, stock, starters).saying(*(f"The starter is {card}" for card in starters))

    @property
    def current(self) -> Seat:
        """The seat that has the turn."""
        return self.seats[self.turn]

    @property
    def following(self) -> Seat:
        """The seat that is next in the direction of play."""
        return self.after_moving_on().current

    @property
    def fitting(self) -> tuple[Card, ...]:
        """The cards that the current seat may play."""
        held = self.current.cards
        return tuple(card for card in held if any(_fits(card, top) for top in self.tops))

    @property
    def is_blocked(self) -> bool:
        """Whether everyone has passed."""
        return self.passes == len(self.seats)

    @property
    def is_over(self) -> bool:
        """Whether no more turns are to be played."""
        return self.is_blocked or not all(seat.cards for seat in self.seats)

    def saying(self, *lines: str) -> Self:
        """Return this position with a longer record."""
        return replace(self, record=self.record + lines)

    def after_playing(self, card: Card) -> Self:
        """The current seat puts the card on the first pile that it fits."""
        place = [_fits(card, top) for top in self.tops].index(True)
        tops = (*self.tops[:place], *self.tops[place + 1 :], card)
        played = replace(self, seats=self._seats_with(self.current.minus(card)), tops=tops)
        return replace(played, passes=0).saying(f"{self.current.name} plays {card}")

    def after_calling(self) -> Self:
        """The current seat calls its longest suit."""
        suit = self.current.longest_suit
        called = replace(self, tops=(*self.tops[:-1], Card(self.tops[-1].rank, suit)))
        return called.saying(f"{self.current.name} calls {suit.value}")

    def after_drawing(self, seat: Seat) -> Self:
        """The seat takes the top card of the stock, if there is one."""
        if not self.stock:
            return self
        card = self.stock[0]
        drawn = replace(self, seats=self._seats_with(seat.plus(card)), stock=self.stock[1:])
        return drawn.saying(f"{seat.name} draws {card}")

    def after_passing(self) -> Self:
        """The current seat does nothing."""
        return replace(self, passes=self.passes + 1).saying(f"{self.current.name} passes")

    def after_reversing(self) -> Self:
        """Play goes the other way."""
        return replace(self, step=-self.step).saying("The direction changes")

    def after_skipping(self) -> Self:
        """The following seat misses a turn."""
        return self.after_moving_on().saying(f"{self.following.name} is skipped")

    def after_moving_on(self) -> Self:
        """The turn goes to the following seat."""
        return replace(self, turn=(self.turn + self.step) % len(self.seats))

    def _seats_with(self, changed: Seat) -> tuple[Seat, ...]:
        return tuple(changed if seat.name == changed.name else seat for seat in self.seats)


def _fits(card: Card, top: Card) -> bool:
    return is_wild(card) or card.rank is top.rank or card.suit is top.suit


def _check_deal(names: Sequence[str], deck_size: int, hand_size: int, piles: int) -> None:
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise ValueError(f"A game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}.")
    if len(set(names)) != len(names):
        raise ValueError("Two players have the same name. Give each a different one.")
    if hand_size < 1:
        raise ValueError(f"Each player needs at least 1 card, not {hand_size}.")
    if piles < 1:
        raise ValueError(f"A game needs at least 1 pile, not {piles}.")
    if deck_size < len(names) * hand_size + piles:
        raise ValueError(f"{deck_size} cards are too few for the hands and the starters.")
