"""The cards that have been played."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Suit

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
