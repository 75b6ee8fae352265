"""The commands that a report names. A terminal shows them as typed, and a page names a button."""

from dataclasses import dataclass
from enum import Enum


class Tool(Enum):
    """Each command that has a button in the workbench: as it is typed, and the button's label."""

    CHECK = "course check", "Check"
    HINT = "course hint", "Hint"
    EXPLAIN = "course explain", "Explain"
    REVIEW = "course review", "Review"
    DIAGRAM = "course diagram", "Diagram"
    DEMO = "course demo", "Run demo"
    RESET = "course reset", "Reset stage"
    SUBMIT = "course submit", "Download"
    BORROW = "course borrow", "Borrow this stage"
    UNBORROW = "course unborrow", "Borrow this stage"
    SHOW_OUTPUT = "pytest -s", "Run"

    def __init__(self, typed: str, label: str) -> None:
        self.typed, self.label = typed, label


@dataclass(frozen=True)
class Command:
    """A tool, for the stage with this key. An order tells the reader to use it, with a verb."""

    tool: Tool
    stage: str = ""
    is_order: bool = False

    def __str__(self) -> str:
        typed = f"`{self.tool.typed} {self.stage}`"
        return f"run {typed}" if self.is_order else typed


@dataclass(frozen=True)
class Prose:
    """Text that was written for a terminal, as a hint or a suite's message is.

    It may quote a command or the path of a lesson, which a page has to find for itself.
    """

    text: str

    def __str__(self) -> str:
        return self.text


Words = str | Prose | tuple[str | Command | Prose, ...]
"""Something to say. A plain text is shown as it is, everywhere."""


def in_terminal(words: Words) -> str:
    """Word something as a terminal shows it."""
    return "".join(map(str, words)) if isinstance(words, tuple) else str(words)
