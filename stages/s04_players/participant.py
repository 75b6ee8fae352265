"""What the player and the dealer have in common."""

from abc import ABC, abstractmethod

from stages.s01_card.card import Card
from stages.s03_hand.hand import Hand


class Participant(ABC):
    """Someone at the table, with a name and a hand.

    This class is abstract: only a subclass that writes `can_hit` can be made.
    """

    def __init__(self, name: str) -> None:
        """Sit down with this name and an empty hand of one's own."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.__init__")

    @property
    def name(self) -> str:
        """What to call this participant. Read-only."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.name")

    @property
    def hand(self) -> Hand:
        """The hand held now. Read-only."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.hand")

    def take(self, card: Card) -> None:
        """Add a card to the hand."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.take")

    def clear_hand(self) -> None:
        """Start again with an empty hand, ready for the next round."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.clear_hand")

    def show_hand(self) -> str:
        """Return the cards as the rest of the table sees them: here, the hand's `show()`."""
        # TODO Task 1: what everyone shares
        raise NotImplementedError("Participant.show_hand")

    @abstractmethod
    def can_hit(self) -> bool:
        """Whether the rules let this participant take another card. Each subclass decides."""
