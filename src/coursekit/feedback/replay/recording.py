"""What a replay keeps of one case. It is plain data, as it crosses between processes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Value = str | int
"""The text of a simple value, or the number of the object that a reference points at."""

Row = tuple[str, Value]
Owner = Literal["test", "student", "other"]
"""Whose a function or a class is. No line of `other` code, such as an earlier stage, is kept."""


class Box(NamedTuple):
    """One object at one moment. `size` counts its rows, with any that were left out."""

    number: int
    kind: Literal["object", "class", "sequence", "set", "mapping"]
    title: str
    rows: tuple[Row, ...]
    size: int
    owner: Owner = "other"


class Frame(NamedTuple):
    """One call at one moment. `call` is the same for as long as the call lasts."""

    call: int
    owner: Owner
    name: str
    file: str
    line: int
    rows: tuple[Row, ...]
    is_property: bool


class Step(NamedTuple):
    """One moment. Its frames, outermost first, and its boxes are positions in the Recording.

    Attributes:
        result: What the innermost frame returns or raises, if it does.
    """

    event: Literal["call", "line", "return", "raise"]
    frames: tuple[int, ...]
    boxes: tuple[int, ...]
    result: Value


class CaseToRecord(NamedTuple):
    """A case to record, and how many of its first steps to pass over."""

    case: str
    skip: int = 0


@dataclass
class Recording:
    """Some steps of a case.

    Attributes:
        skipped: How many steps came before these, and `total` is how many there were in all.
        stopped: Whether the case was too long to follow to its end.
        files: The text of each file whose lines are followed.
        note: What these are the steps of, if the suite chose something other than the case.
    """

    steps: list[Step] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    skipped: int = 0
    total: int = 0
    stopped: bool = False
    note: str = ""

    @property
    def reaches_the_end(self) -> bool:
        return not self.stopped and self.skipped + len(self.steps) == self.total

    def heap(self, step: Step) -> dict[int, Box]:
        """Return the objects at a step, by number, with the nearest to a variable first."""
        return {self.boxes[each].number: self.boxes[each] for each in step.boxes}
