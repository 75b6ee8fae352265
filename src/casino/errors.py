"""What `blackjack` shows in place of a traceback."""

from dataclasses import dataclass

from coursekit.model.errors import CourseError


class CasinoError(CourseError):
    """Wrong use or unreadable input. The message is one line: the cause and the next step."""


class Crash(CasinoError):
    """Another process of a simulation gave no answer, or none that can be used."""


class BadOption(CasinoError):
    """A value that no table can be set up with. Each front end has its own way to write `name`."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"--{name}: {reason}")
        self.name, self.reason = name, reason


@dataclass(frozen=True)
class Problem:
    """Why a game cannot go on.

    Attributes:
        check: The key of a stage to check next, or "" for all of them, or None for no such advice.
    """

    text: str
    check: str | None = None

    def __str__(self) -> str:
        if self.check is None:
            return self.text
        command = f"course check {self.check}".strip()
        return f"{self.text} Run `{command}`."
