"""The one table of what a player can do: each action's name, label and keys."""

from dataclasses import dataclass
from typing import Literal

from casino.settings import BET_STEP

Situation = Literal["betting", "playing", "insurance", "cashier"]
"""What the table is waiting for."""


@dataclass(frozen=True)
class Action:
    """A move of the engine's, or something that the player does between moves.

    Attributes:
        name: For a move, the engine's name for it.
        keys: Characters, or "enter", "space", "up", "down", "left" and "right". The first is shown.
        words: What may be typed on a line in place of the first key.
    """

    name: str
    label: str
    situation: Situation
    keys: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def is_typed_as(self, text: str) -> bool:
        """Whether a line of text, in lower case, asks for this action."""
        return text in (*self.keys[:1], *self.words)


MOVES = (
    Action("hit", "Hit", "playing", ("h",), ("hit",)),
    Action("stand", "Stand", "playing", ("s",), ("stand", "stay")),
    Action("double", "Double", "playing", ("d",), ("double",)),
    Action("split", "Split", "playing", ("p",), ("split",)),
    Action("surrender", "Surrender", "playing", ("r",), ("surrender",)),
    Action("insure", "Yes, insure", "insurance", ("y",), ("yes",)),
    Action("decline", "No insurance", "insurance", ("n",), ("no",)),
)
ACTIONS = {
    action.name: action
    for action in (
        Action("deal", "Deal", "betting", ("enter", "space")),
        Action("lower", f"-${BET_STEP}", "betting", ("down", "left", "-")),
        Action("raise", f"+${BET_STEP}", "betting", ("up", "right", "+", "=")),
        Action("repeat", "Last bet", "betting", ("l",)),
        *MOVES,
        Action("refill", "Take a fresh stack", "cashier", ("y",), ("yes",)),
        Action("leave", "Leave", "cashier", ("n", "0"), ("no",)),
        Action("advice", "Coach", "playing", ("?", "c"), ("hint",)),
    )
}
"""Every action by name, in the order of their buttons."""

BET_STEPS = {"lower": -BET_STEP, "raise": BET_STEP}
"""The actions that only change the next bet, and by how many dollars."""


def action_named(name: str) -> Action:
    """Look an action up. A move that the table does not list has no key, and is typed by name."""
    return ACTIONS.get(name) or Action(name, name.capitalize(), "playing", words=(name,))
