"""What can differ from game to game: actions, which are data, and styles, which are functions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

from .position import Position
from .seat import WILD_RANK, is_wild, penalty_of

NEARLY_OUT = 2

Option = TypeVar("Option")
Style = Callable[[Position, Collection[Rank]], Card]
"""Chooses one of the position's fitting cards. It is also told which ranks have an action."""


@dataclass(frozen=True)
class Effect:
    """What a card does to the direction of play, and then to the following player."""

    reverses: bool = False
    draws: int = 0
    skips: bool = False


def eager(position: Position, action_ranks: Collection[Rank]) -> Card:
    """Choose the first card that fits."""
    return position.fitting[0]


def careful(position: Position, action_ranks: Collection[Rank]) -> Card:
    """Keep wild cards until nothing else fits. False is less than True."""
    return min(position.fitting, key=is_wild)


def greedy(position: Position, action_ranks: Collection[Rank]) -> Card:
    """Choose the card with the highest penalty."""
    return max(position.fitting, key=penalty_of)


def spiteful(position: Position, action_ranks: Collection[Rank]) -> Card:
    """Choose an action card against a player who is nearly out. Otherwise be careful."""
    if len(position.following.cards) <= NEARLY_OUT:
        for card in position.fitting:
            if card.rank in action_ranks:
                return card
    return careful(position, action_ranks)


EFFECTS: Mapping[str, Effect] = {
    "skip": Effect(skips=True),
    "reverse": Effect(reverses=True),
    "draw two": Effect(draws=2, skips=True),
}
STYLES: Mapping[str, Style] = {
    "eager": eager,
    "careful": careful,
    "greedy": greedy,
    "spiteful": spiteful,
}


def effects_for(actions: Mapping[Rank, str]) -> dict[Rank, Effect]:
    """Return the effect of each rank that has one. Raise ValueError for a wrong rank or name."""
    if WILD_RANK in actions:
        raise ValueError(f"The rank {WILD_RANK.value} is wild, so it cannot have an action.")
    return {rank: _look_up(name, EFFECTS) for rank, name in actions.items()}


def styles_for(names: Sequence[str], styles: Mapping[str, str]) -> dict[str, Style]:
    """Return the style of every player. Raise ValueError for a wrong player or style."""
    strangers = sorted(set(styles) - set(names))
    if strangers:
        raise ValueError(f"{strangers[0]!r} has a style, but is not one of the players.")
    return {name: _look_up(styles.get(name, "eager"), STYLES) for name in names}


def _look_up(name: str, options: Mapping[str, Option]) -> Option:
    if name not in options:
        raise ValueError(f"There is no {name!r}. Choose from {', '.join(options)}.")
    return options[name]
