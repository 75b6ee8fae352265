"""Ways to choose a card. A style only answers: it never moves a card."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

from .card_rules import is_wild, penalty_of

NEARLY_OUT = 2


@dataclass(frozen=True)
class View:
    """What a player may know about the table. It shows nobody else's cards."""

    next_hand_size: int
    action_ranks: frozenset[Rank]


class Style(ABC):
    """A way to choose among the cards that fit."""

    @abstractmethod
    def choose(self, fitting: Sequence[Card], view: View) -> Card:
        """Return one of `fitting`, which is in the order of the hand and is never empty."""


class Eager(Style):
    """Plays the first card that fits."""

    def choose(self, fitting: Sequence[Card], view: View) -> Card:
        return fitting[0]


class Careful(Style):
    """Keeps wild cards until nothing else fits."""

    def choose(self, fitting: Sequence[Card], view: View) -> Card:
        ordinary = [card for card in fitting if not is_wild(card)]
        return ordinary[0] if ordinary else fitting[0]


class Greedy(Style):
    """Plays the card with the highest penalty."""

    def choose(self, fitting: Sequence[Card], view: View) -> Card:
        return max(fitting, key=penalty_of)


class Spiteful(Style):
    """Plays an action card against a player who is nearly out."""

    def __init__(self, otherwise: Style) -> None:
        """Leave every other choice to the style `otherwise`."""
        self._otherwise = otherwise

    def choose(self, fitting: Sequence[Card], view: View) -> Card:
        attacks = [card for card in fitting if card.rank in view.action_ranks]
        if attacks and view.next_hand_size <= NEARLY_OUT:
            return attacks[0]
        return self._otherwise.choose(fitting, view)


# A style remembers nothing between turns, so all players and games can share these.
STYLES: Mapping[str, Style] = {
    "eager": Eager(),
    "careful": Careful(),
    "greedy": Greedy(),
    "spiteful": Spiteful(otherwise=Careful()),
}


def style_named(name: str) -> Style:
    """Return the style of this name, or raise ValueError."""
    if name not in STYLES:
        raise ValueError(f"{name!r} is not a style. Choose from {', '.join(STYLES)}.")
    return STYLES[name]
