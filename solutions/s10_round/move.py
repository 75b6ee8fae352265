"""What a move is, and the three that every table has. This file is given."""

from abc import ABC, abstractmethod
from enum import Enum

from ..s01_card.card import Card
from .felt import Felt
from .seat import Seat, StakedHand


class Phase(Enum):
    """The stages that a round passes through, in this order."""

    BETTING = "betting"
    OFFERS = "offers"
    PLAYING = "playing"
    OVER = "over"


class Turn:
    """All that a move may look at and change.

    Attributes:
        seat: The seat that is deciding. A move stakes money by calling its methods.
        hand: The hand that it is deciding about.
        rules: The rules of the table.
    """

    def __init__(self, felt: Felt, seat: Seat, hand: StakedHand) -> None:
        """Describe the turn of this hand of this seat."""
        self._felt = felt
        self.seat = seat
        self.hand = hand
        self.rules = felt.rules

    @property
    def up_card(self) -> Card:
        """The dealer's face-up card."""
        return self._felt.dealer_cards[0]

    def draw(self) -> None:
        """Deal one card to the hand."""
        self._felt.deal_to(self.seat, self.hand)


class Move(ABC):
    """Something that a player can choose to do.

    Attributes:
        name: What a front end calls the move. Each subclass sets it.
        phase: When it can be chosen: PLAYING, unless a subclass says OFFERS.
    """

    name: str
    phase: Phase = Phase.PLAYING

    @abstractmethod
    def is_legal(self, turn: Turn) -> bool:
        """Whether the move may be made now. Asking changes nothing."""

    @abstractmethod
    def apply(self, turn: Turn) -> None:
        """Make the move. A round calls this only when the move is legal."""


class Hit(Move):
    """Take one more card."""

    name = "hit"

    def is_legal(self, turn: Turn) -> bool:
        """A hand whose turn it is may always hit."""
        return True

    def apply(self, turn: Turn) -> None:
        """Draw a card."""
        turn.draw()


class Stand(Move):
    """Take no more cards."""

    name = "stand"

    def is_legal(self, turn: Turn) -> bool:
        """A hand whose turn it is may always stand."""
        return True

    def apply(self, turn: Turn) -> None:
        """Finish the hand."""
        turn.hand.stand()


class Decline(Move):
    """Say no to an offer. A round adds this move itself, whenever it offers anything."""

    name = "decline"
    phase = Phase.OFFERS

    def is_legal(self, turn: Turn) -> bool:
        """An offer may always be refused."""
        return True

    def apply(self, turn: Turn) -> None:
        """Do nothing."""


BASIC_MOVES: tuple[Move, ...] = (Hit(), Stand())
