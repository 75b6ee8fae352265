"""What the player asked for, as plain values that need no engine."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coursekit.model.files import read_text

STACK_DOLLARS = 1_000
BET_STEP = 25
MAX_HANDS = 3
MAX_BOTS = 6
MAX_DOLLARS = 1_000_000_000
PRESETS = ("casino", "classic")
STRATEGIES = ("stand", "dealer", "basic", "hilo")
_WHOLE = re.compile(r"(?:\$ ?)?([0-9]{1,20}|[0-9]{1,3}(?:[,_][0-9]{3}){1,4})(?:\.00?)?")


@dataclass(frozen=True)
class PluginFile:
    """A plugin's source. `name` is what an error calls the file: its path, if it has one."""

    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "PluginFile":
        return cls(str(path), read_text(path))


@dataclass(frozen=True)
class Settings:
    """How to set a table up.

    Attributes:
        rules: "casino" or "classic".
        changes: Fields of Rules that differ from that preset.
        stack: The dollars to start with, and that the cashier hands out.
        cards: Cards to deal first, such as "AS 10H".
        bot_strategies: The strategies of the first bots, by name.
        plugins: Their text is kept, so that every process loads the same code.
        recording: The file of deals to follow, if there is no engine to play on.
    """

    rules: str = "casino"
    changes: dict[str, Any] = field(default_factory=dict)
    stack: int = STACK_DOLLARS
    seed: int | None = None
    cards: str = ""
    hands: int = 1
    bots: int = 0
    coach: bool = False
    bot_strategies: tuple[str, ...] = ()
    plugins: tuple[PluginFile, ...] = ()
    recording: Path | None = None


def whole_number(text: str) -> int | None:
    """Read a number as people write it, such as `25`, `$25.00` or `1,000`."""
    found = _WHOLE.fullmatch(text.strip())
    return int(found[1].replace(",", "")) if found else None
