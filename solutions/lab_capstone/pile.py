"""The cards that have been played."""

from collections.abc import Sequence

from ..s01_card.card import Card
from ..s01_card.ranks import Suit
from .card_rules import is_wild


class Pile:
    """Decides which cards fit. No rule looks under the top card, so it keeps no others."""

    def __init__(self, starter: Card) -> None:
        """Begin the pile with this card."""
        self._rank = starter.rank
        self._suit = starter.suit

    def accepts(self, card: Card) -> bool:
        """Whether the card may be played now."""
        return is_wild(card) or card.rank is self._rank or card.suit is self._suit

    def add(self, card: Card) -> None:
        """Put the card on top."""
        self._rank = card.rank
        self._suit = card.suit

    def call(self, suit: Suit) -> None:
        """Make this the suit to follow, until the next card is played."""
        self._suit = suit


class Piles:
    """Decides which pile gets a card. It has a Pile's methods, so callers treat it as one pile."""

    def __init__(self, starters: Sequence[Card]) -> None:
        """Begin a pile with each card. Raise ValueError if there is none."""
        if not starters:
            raise ValueError("A game needs at least 1 pile.")
        self._longest_wait_first = [Pile(starter) for starter in starters]

    def accepts(self, card: Card) -> bool:
        """Whether the card may be played on some pile."""
        return any(pile.accepts(card) for pile in self._longest_wait_first)

    def add(self, card: Card) -> None:
        """Put the card on the pile that has waited longest, of those that accept it."""
        chosen = next(pile for pile in self._longest_wait_first if pile.accepts(card))
        chosen.add(card)
        self._longest_wait_first.remove(chosen)
        self._longest_wait_first.append(chosen)

    def call(self, suit: Suit) -> None:
        """Make this the suit to follow on the pile that got the last card."""
        self._longest_wait_first[-1].call(suit)
