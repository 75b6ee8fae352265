"""One run of some calls on a stage, and what was seen. This crosses between processes."""

import json
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal

from coursekit.model.records import TYPED, Text, structure

Line = tuple[str, int]
"""A file of the stage, such as `hand.py`, and a line number."""

HeldKind = Literal["field", "length", "variable"]


@dataclass(frozen=True)
class Trial:
    """Calls to make in a newly imported stage.

    Attributes:
        setup: Imports, and other code that is neither shown nor followed.
        edited: A file of the stage, and the text to use for it.
        is_test: Whether the calls run a test, whose result is to pass or to fail at a line.
        salt: What decides everything that is left to chance.
    """

    setup: str
    calls: str
    edited: tuple[str, str] | None = None
    is_test: bool = False
    salt: int = 0


@dataclass(frozen=True)
class Held:
    """A value that the student's code kept.

    Attributes:
        owner: The variable of the calls that has the field, or the function that has the variable.
        kind: "field", "length" for the number of items in a field, or "variable".
        changed: Whether it once held something else.
    """

    owner: Text
    name: Text
    kind: HeldKind
    value: Text
    changed: bool


class Ending(StrEnum):
    """How a trial ended. Only a test passes or fails."""

    VALUE = auto()
    ERROR = auto()
    PASSED = auto()
    FAILED = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class Seen:
    """What came of a trial.

    Attributes:
        detail: The last line's value if it is short, the error's name, or the line that failed.
        problem: Why nothing can be asked about this run, in words for the key.
        finished: Whether it got as far as the last line.
        ran: The numbers of the lines that ran, by file.
        steps: How many lines a person would have to follow.
        message: What the error said, if there was one. It differs between Pythons.
    """

    ending: Ending = Ending.VALUE
    detail: Text = ""
    problem: Text = ""
    finished: bool = False
    ran: dict[str, list[int]] = field(default_factory=dict)
    steps: int = 0
    held: tuple[Held, ...] = ()
    message: Text = ""

    @property
    def lines(self) -> frozenset[Line]:
        return frozenset((file, line) for file, lines in self.ran.items() for line in lines)

    @property
    def result(self) -> str:
        """The answer as the key and questions.toml write it, or nothing if there is none."""
        match self.ending:
            case Ending.ERROR:
                return f"raises {self.detail}"
            case Ending.PASSED:
                return "passes"
            case Ending.FAILED:
                return f"fails at line {self.detail}"
        return self.detail

    @property
    def giveaway(self) -> str:
        """The text that must not be on the sheet. A line's number gives nothing away."""
        return "" if self.ending is Ending.FAILED else self.detail.strip("'\"")

    def raised(self, *errors: str) -> bool:
        return self.ending is Ending.ERROR and self.detail in errors

    def failed_at(self, line: Line) -> bool:
        return self.ending is Ending.FAILED and self.detail == str(line[1])


def read_seen(text: str) -> Seen:
    """Read a child's report. Student code ran there, so it may be anything."""
    try:
        return structure(json.loads(text), Seen, TYPED)
    except (ValueError, RecursionError):
        return Seen(problem="it changes how it is run")
