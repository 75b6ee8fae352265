"""An error in a plugin, as one line that names the file and the line."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypeVar

from casino.errors import CasinoError
from coursekit.model.files import shorten

T = TypeVar("T")
FAILURES = (Exception, SystemExit)
"""What a plugin's code can raise, apart from the player's own Ctrl-C."""
_NOT_YOUR_STAGE = (
    "This game uses the finished version of that file. If the name is one that you added, "
    "move it to a new file, or play on your own stages."
)


class PluginError(CasinoError):
    """A plugin cannot be used, or failed in play."""


@dataclass(frozen=True)
class Origin:
    """Where something in a plugin was written.

    Attributes:
        files: Every plugin of the game and every helper of theirs, since one may call another.
    """

    name: str
    line: int
    files: Sequence[str]

    def of(self, function: object) -> "Origin":
        """Return the place of a function, or this place if it was not written in a plugin."""
        code = getattr(function, "__code__", None)
        if code is None or code.co_filename not in self.files:
            return self
        return Origin(code.co_filename, code.co_firstlineno, self.files)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a plugin's code, and blame it for any error."""
        try:
            return function(*arguments)
        except FAILURES as error:
            self.of(function).blame(error)

    def refuse(self, problem: str) -> NoReturn:
        raise PluginError(f"{self.name}:{self.line}: {problem}")

    def blame(self, error: BaseException) -> NoReturn:
        """Report an error at the last line of a plugin that it passed through, or else here."""
        if isinstance(error, PluginError):
            raise error
        name, line, within = self.name, self.line, ""
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self.files:
                name, line = frame.f_code.co_filename, number
                within = "" if frame.f_code.co_name[0] == "<" else f" in {frame.f_code.co_name}"
        if isinstance(error, SyntaxError) and error.filename in self.files:
            name, line = str(error.filename), error.lineno or 1
        what = error_in_words(error)
        lacking = Path(error.path or "") if isinstance(error, ImportError) else Path()
        advice = f" {_NOT_YOUR_STAGE}" if "solutions" in lacking.parts else ""
        problem = f"{name}:{line}: the plugin failed{within}, with {what}.{advice}"
        raise PluginError(problem) from error


def shown(value: object) -> str:
    """Write a plugin's value for a message. Its own `__repr__` may be what is wrong."""
    if isinstance(value, type):
        return f"the class {value.__name__}"
    if value is None or isinstance(value, str | int | float):
        return shorten(repr(value), 60)
    return f"an object of type {type(value).__name__}"


def error_in_words(error: BaseException) -> str:
    """Write an error on one short line, such as `KeyError: 'ace'`."""
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except FAILURES:  # It may hold an object whose `__str__` is the fault.
        text = ""
    return f"{type(error).__name__}: {shorten(' '.join(str(text).split()), 300)}".rstrip(":. ")
