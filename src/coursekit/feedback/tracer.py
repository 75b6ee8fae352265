"""Follows Python as it runs. Each job that needs to is a subclass of Tracer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class TraceFull(BaseException):
    """Ends code that is too long to follow."""


class Tracer:
    """Counts the lines of the calls that it `follows`, and is told what happens in them.

    After `most_lines` it raises TraceFull in the code. A count, unlike a clock, stops at the same
    place on every machine.
    """

    def __init__(self, most_lines: int = sys.maxsize) -> None:
        self.lines_run = 0
        self._most_lines = most_lines

    def follows(self, frame: FrameType) -> bool:
        """Say whether to follow a call that is beginning, or a generator that is resuming."""
        raise NotImplementedError

    def on_line(self, frame: FrameType) -> None:
        """A line is about to run."""

    def on_error(self, frame: FrameType, kind: type[BaseException]) -> None:
        """A call has met an error, which it may yet catch."""

    def on_return(self, frame: FrameType, value: object) -> None:
        """A call returns or yields `value`, or ends by an error, for which `value` is None."""

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """Follow the calls that the block makes. A debugger is put back afterwards."""
        before = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "call":
            return self._on_event if self.follows(frame) else None
        if event == "line":
            if self.lines_run >= self._most_lines:
                raise TraceFull
            self.lines_run += 1
            self.on_line(frame)
        elif event == "exception":
            self.on_error(frame, argument[0])
        elif event == "return":
            self.on_return(frame, argument)
        return self._on_event
