"""What action cards do. A new action is a class and one line of ACTIONS."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from stages.s01_card.ranks import Rank

from .card_rules import WILD_RANK
from .table import Table


class Action(ABC):
    """Something that happens after a card is played."""

    @abstractmethod
    def apply(self, table: Table) -> None:
        """Act on the table, before the turn ends."""


class Skip(Action):
    """The following player misses a turn."""

    def apply(self, table: Table) -> None:
        table.skip()


class Reverse(Action):
    """Play goes the other way."""

    def apply(self, table: Table) -> None:
        table.reverse()


class Draw(Action):
    """The following player draws cards, and misses a turn."""

    def __init__(self, count: int) -> None:
        """Make that player draw this many."""
        self._count = count

    def apply(self, table: Table) -> None:
        table.draw(table.following, self._count)
        table.skip()


ACTIONS: Mapping[str, Action] = {"skip": Skip(), "reverse": Reverse(), "draw two": Draw(2)}


def actions_named(names: Mapping[Rank, str]) -> dict[Rank, Action]:
    """Return the action of each rank. Raise ValueError if a rank or a name is wrong."""
    if WILD_RANK in names:
        raise ValueError(f"The rank {WILD_RANK.value} is wild, so it cannot have an action.")
    for name in names.values():
        if name not in ACTIONS:
            raise ValueError(f"{name!r} is not an action. Choose from {', '.join(ACTIONS)}.")
    return {rank: ACTIONS[name] for rank, name in names.items()}
