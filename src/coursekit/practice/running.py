"""Runs the short programs of a generator. They are part of the course, so they need no sandbox."""

import io
import re
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

from coursekit.feedback.tracer import TraceFull, Tracer
from coursekit.practice.generators import Edits

_FILE = "<question>"
_MOST_LINES = 5_000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
ENDLESS = "never ends"


@dataclass(frozen=True)
class Outcome:
    """What a program printed, the error that ended it, and the names that it left."""

    printed: str
    error: BaseException | None
    names: dict[str, Any]

    @property
    def error_name(self) -> str:
        """Only the name is ever shown, as the message differs between Pythons."""
        if isinstance(self.error, TraceFull):
            return ENDLESS
        return type(self.error).__name__ if self.error else ""

    @property
    def text(self) -> str:
        lines = [line.rstrip() for line in self.printed.rstrip().splitlines()]
        if self.error:
            lines.append(f"({ENDLESS})" if self.error_name == ENDLESS else self.error_name)
        return _ADDRESS.sub(" at 0x...", "\n".join(lines)) or "(nothing)"


class _Limit(Tracer):
    def follows(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == _FILE


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer `input`")


def run(code: str) -> Outcome:
    """Run a program, as if it were a file of its own."""
    screen = io.StringIO()
    names: dict[str, Any] = {"__name__": "__main__", "print": partial(print, file=screen)}
    names["input"] = _no_input
    try:
        program = compile(code, _FILE, "exec", optimize=0)
        with _Limit(_MOST_LINES).tracing():
            exec(program, names)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # pytest's failures are no Exception.
        return Outcome(screen.getvalue(), error, names)
    return Outcome(screen.getvalue(), None, names)


def edited(code: str, edits: Edits) -> str | None:
    """Replace each old text wherever it is, or return None if one is not there.

    An empty old text stands for the end of the code.
    """
    for old, new in edits:
        if old not in code:
            return None
        code = code.replace(old, new) if old else f"{code}\n{new}"
    return code
