"""A name and a hand, as a value."""

from dataclasses import dataclass, replace
from typing import Self

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

WILD_RANK = Rank.EIGHT
WILD_PENALTY = 50


def is_wild(card: Card) -> bool:
    """Whether the card fits on any other."""
    return card.rank is WILD_RANK


def penalty_of(card: Card) -> int:
    """Return what it costs to be left with the card."""
    return WILD_PENALTY if is_wild(card) else card.value


@dataclass(frozen=True)
class Seat:
    """One player's cards at one moment, the oldest first."""

    name: str
    cards: tuple[Card, ...]

    @property
    def penalty(self) -> int:
        """What the cards would cost if the game ended now."""
        return sum(penalty_of(card) for card in self.cards)

    @property
    def longest_suit(self) -> Suit:
        """The suit with the most cards. Of equals, `max` keeps the first."""
        return max(Suit, key=lambda suit: sum(card.suit is suit for card in self.cards))

    def plus(self, card: Card) -> Self:
        """Return this seat with one more card."""
        return replace(self, cards=(*self.cards, card))

    def minus(self, card: Card) -> Self:
        """Return this seat without the card."""
        place = self.cards.index(card)
        return replace(self, cards=self.cards[:place] + self.cards[place + 1 :])
