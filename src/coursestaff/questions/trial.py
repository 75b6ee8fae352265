"""One run of some calls on a stage, and what was seen. This crosses between processes."""

import json
from dataclasses import dataclass, field
from typing import Self

from coursekit.model.shapes import fits

Line = tuple[str, int]
"""A file of the stage, such as `hand.py`, and a line number."""

RAISES, PASSES, FAILS = "raises ", "passes", "fails at line "
_SHAPE = {
    "result": str,
    "problem": str,
    "finished": bool,
    "ran": {str: [int]},
    "steps": int,
    "held": [{"owner": str, "name": str, "kind": str, "value": str, "changed": bool}],
}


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

    owner: str
    name: str
    kind: str
    value: str
    changed: bool


@dataclass(frozen=True)
class Seen:
    """What came of a trial.

    Attributes:
        result: What the last line gave, or which error was raised. Empty if that is not short.
        problem: Why nothing can be asked about this run, in words for the key.
        finished: Whether it got as far as the last line.
        ran: The numbers of the lines that ran, by file.
        steps: How many lines a person would have to follow.
    """

    result: str = ""
    problem: str = ""
    finished: bool = False
    ran: dict[str, list[int]] = field(default_factory=dict)
    steps: int = 0
    held: tuple[Held, ...] = ()

    @property
    def lines(self) -> frozenset[Line]:
        return frozenset((file, line) for file, lines in self.ran.items() for line in lines)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a child's report. Student code ran there, so it may be anything."""
        try:
            data = json.loads(text)
            if fits(data, _SHAPE):
                return cls(**{**data, "held": tuple(Held(**each) for each in data["held"])})
        except (ValueError, TypeError, RecursionError):
            pass
        return cls(problem="it changes how it is run")
