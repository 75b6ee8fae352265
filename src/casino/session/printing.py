"""Carries what a student's code prints to a front end that has no console."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

_MOST_CHARACTERS = 10_000
_TOO_MUCH = "(The rest of what this move printed is left out.)"


class _Lines(io.StringIO):
    """Passes each line on at once, so that what comes before an endless loop is seen too."""

    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__()
        self._show = show
        self._room = _MOST_CHARACTERS
        self._unfinished = ""

    def write(self, text: str) -> int:
        if self._room >= 0:
            *lines, self._unfinished = (self._unfinished + text[: self._room]).split("\n")
            for line in lines:
                self._show(line)
            self._room -= len(text)
        return len(text)

    def finish(self) -> None:
        if self._unfinished:
            self._show(self._unfinished)
        if self._room < 0:
            self._show(_TOO_MUCH)


@contextmanager
def passing_on_prints(show: Callable[[str], object]) -> Iterator[None]:
    """Call `show` with each line that the block prints."""
    lines = _Lines(show)
    try:
        with redirect_stdout(lines), redirect_stderr(lines):
            yield
    finally:
        lines.finish()
