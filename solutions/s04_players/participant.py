"""What the player and the dealer have in common."""

from abc import ABC, abstractmethod

from ..s01_card.card import Card
from ..s03_hand.hand import Hand


class Participant(ABC):
    """Someone at the table, with a name and a hand.

    This class is abstract: only a subclass that writes `can_hit` can be made.
    """

    def __init__(self, name: str) -> None:
        """Sit down with this name and an empty hand of one's own."""
        self._name = name
        self._hand = Hand()

    @property
    def name(self) -> str:
        """What to call this participant. Read-only."""
        return self._name

    @property
    def hand(self) -> Hand:
        """The hand held now. Read-only."""
        return self._hand

    def take(self, card: Card) -> None:
        """Add a card to the hand."""
        self._hand.add_card(card)

    def clear_hand(self) -> None:
        """Start again with an empty hand, ready for the next round."""
        self._hand = Hand()

    def show_hand(self) -> str:
        """Return the cards as the rest of the table sees them: here, the hand's `show()`."""
        return self._hand.show()

    @abstractmethod
    def can_hit(self) -> bool:
        """Whether the rules let this participant take another card. Each subclass decides."""
