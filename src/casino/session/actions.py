"""What a player can do: each action's name, label and keys."""

import re
import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from casino.settings import BET_STEP

Situation = Literal["betting", "playing", "insurance", "cashier"]
"""What the table is waiting for. "insurance" stands for every offer, a plugin's too."""


@dataclass(frozen=True)
class Action:
    """A move of the engine's, or something that the player does between moves.

    Attributes:
        name: For a move, the engine's name for it. A plugin's may have spaces and punctuation.
        keys: Characters, or "enter", "space", "up", "down", "left" and "right". The first is shown.
            A plugin's move has none if every key is taken.
        words: What may be typed on a line in place of the first key.
    """

    name: str
    label: str
    situation: Situation
    keys: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def is_typed_as(self, text: str) -> bool:
        """Whether a line of text asks for this action."""
        return text.lower() in self.keys[:1] or typed_form(text) in map(typed_form, self.words)


MOVES = (
    Action("hit", "Hit", "playing", ("h",), ("hit",)),
    Action("stand", "Stand", "playing", ("s",), ("stand", "stay")),
    Action("double", "Double", "playing", ("d",), ("double",)),
    Action("split", "Split", "playing", ("p",), ("split",)),
    Action("surrender", "Surrender", "playing", ("r",), ("surrender",)),
    Action("insure", "Yes, insure", "insurance", ("y",), ("yes", "insure")),
    Action("decline", "No insurance", "insurance", ("n",), ("no", "decline")),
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
"""The actions of a game with no plugin, by name, in the order of their buttons."""

BET_STEPS = {"lower": -BET_STEP, "raise": BET_STEP}
"""The actions that only change the next bet, and by how many dollars."""

SCREEN_KEYS = ("q", "a")
"""Keys that a front end may keep for itself: to quit, and to change the animation."""

_SPARE_KEYS = string.ascii_lowercase + "123456789,/;[]\\!@#%&*()<>"
_TAKEN_KEYS = {*SCREEN_KEYS, *(key for action in ACTIONS.values() for key in action.keys)}


def typed_form(text: str) -> str:
    """Return what is the same in `Even money`, `even_money` and `EVEN-MONEY`."""
    return re.sub(r"[\s_-]+", "", text.casefold())


def is_taken(name: str) -> bool:
    """Whether a new move with this name could be mistaken for an action that every game has."""
    name = typed_form(name)
    return name in ACTIONS or any(action.is_typed_as(name) for action in ACTIONS.values())


def action_named(name: str, actions: Mapping[str, Action] = ACTIONS) -> Action:
    """Look an action up. A move that `actions` does not list has no key, and is typed by name."""
    return actions.get(name) or Action(name, name.capitalize(), "playing", words=(name,))


def actions_with(moves: Iterable[tuple[str, Situation]]) -> dict[str, Action]:
    """Return the actions of a game that has these new moves, in the order of their buttons.

    A move gets the first free letter of its name, or else any free letter, digit or symbol.
    """
    moves = list(moves)
    # A move that is named "x" is typed as x, so that key can be no other move's.
    names = {typed_form(name) for name, _ in moves}
    free = [key for key in _SPARE_KEYS if key not in _TAKEN_KEYS]
    added = []
    for name, situation in moves:
        own = typed_form(name)
        wanted = (*filter(str.isalpha, own), *free)
        keys = [key for key in wanted if key in free and (key == own or key not in names)][:1]
        free = [key for key in free if key not in keys]
        words = " ".join(name.replace("_", " ").split())
        added.append(Action(name, words[0].upper() + words[1:], situation, tuple(keys), (name,)))
    actions = list(ACTIONS.values())
    place = actions.index(ACTIONS["decline"])
    if any(action.situation == "insurance" for action in added):
        actions[place] = replace(actions[place], label="No, thanks")
    return {action.name: action for action in (*actions[:place], *added, *actions[place:])}
