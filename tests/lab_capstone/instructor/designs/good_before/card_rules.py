"""What a card means in this game. Card itself knows nothing of Crazy Eights."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

WILD_RANK = Rank.EIGHT
WILD_PENALTY = 50


def is_wild(card: Card) -> bool:
    """Whether the card fits on any other."""
    return card.rank is WILD_RANK


def penalty_of(card: Card) -> int:
    """Return what it costs to be left with the card."""
    return WILD_PENALTY if is_wild(card) else card.value
