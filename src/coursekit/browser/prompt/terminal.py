"""The screen, the keyboard and the luck of a program that must be able to run again."""

import io
import random
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import CodeType
from typing import Any, Literal, NoReturn

from coursekit.browser.buttons import lines_for_page
from coursekit.browser.worker import tell_page
from coursekit.feedback.report import Line

OUTPUT_LIMIT = 100_000  # Bytes, between one input() and the next.
_MONITOR = 4  # One of the ids in sys.monitoring that Python reserves for nothing.
Reason = Literal["asking", "flood"]


class Halt(BaseException):
    """Ends the student's code, which is not allowed to catch it."""


def swap(undo: ExitStack, owner: object, **values: object) -> None:
    """Set attributes until `undo` closes. unittest.mock would import asyncio, which is slow."""
    for name, value in values.items():
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)


class Terminal:
    """Shows output only once the answers that were given before have been used up."""

    def __init__(self) -> None:
        self.halted: Reason | None = None
        self.hidden = False
        self.printed = 0
        self.answers: deque[str | None] = deque()
        self._watched: list[CodeType] = []
        self._sleep = time.sleep

    @property
    def is_live(self) -> bool:
        """Whether what happens now is new to the student."""
        return not (self.hidden or self.answers or self.halted)

    def begin(self, answers: Iterable[str | None], *, hidden: bool) -> None:
        """Get ready for one entry. An answer of None is the end of the input."""
        self.answers, self.hidden, self.printed, self.halted = deque(answers), hidden, 0, None

    def say(self, *lines: Line) -> None:
        """Show the tools' own words, in which the page makes each place a link."""
        if self.is_live:
            tell_page({"lines": lines_for_page(lines)})

    def write(self, data: bytes) -> None:
        """Show what the student's code printed."""
        if self.is_live and (room := data[: max(OUTPUT_LIMIT - self.printed, 0)]):
            tell_page({"text": room.decode("utf-8", "replace")})
        self.printed += len(data)
        if self.printed > OUTPUT_LIMIT:
            self._halt("flood")

    def read_line(self) -> str:
        """Give the next answer, or halt so that the page can ask for one."""
        if not self.answers:
            self._halt("asking")
        answer, self.printed = self.answers.popleft(), 0
        return "" if answer is None else f"{answer}\n"

    def sleep(self, seconds: float) -> None:
        """Wait, unless the student has sat through this wait already."""
        if self.is_live:
            self._sleep(seconds)

    @contextmanager
    def attached(self, seed: int) -> Iterator[None]:
        """Be Python's streams, and make every source in `random` follow from the seed."""
        luck, seed_with = random.Random(seed), random.Random.seed

        def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed_with(generator, luck.getrandbits(64) if a is None else a, version)

        screen = io.TextIOWrapper(_Screen(self.write), "utf-8", "replace", write_through=True)
        with ExitStack() as undo:
            swap(undo, sys, stdout=screen, stderr=screen, stdin=_Keyboard(self.read_line))
            swap(undo, time, sleep=self.sleep)
            swap(undo, random.Random, seed=reseed)
            swap(undo, random, seed=vars(random)["_inst"].seed, _urandom=luck.randbytes)
            random.seed()
            yield

    def release(self) -> None:
        """Let the functions that were halted run again."""
        if sys.version_info >= (3, 12) and self._watched:
            while self._watched:
                sys.monitoring.set_local_events(_MONITOR, self._watched.pop(), 0)
            sys.monitoring.free_tool_id(_MONITOR)

    def _halt(self, reason: Reason) -> NoReturn:
        # Beginners put a bare `except:` around input(), in a loop. So raise again at every line
        # that a function of theirs tries to run on the way out.
        if sys.version_info >= (3, 12) and not self.halted:
            ours = str(Path(__file__).parents[1])
            codes = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe()))
            self._watched = [c for c in codes if not c.co_filename.startswith((ours, "<frozen"))]
            sys.monitoring.use_tool_id(_MONITOR, "prompt")
            sys.monitoring.register_callback(_MONITOR, sys.monitoring.events.LINE, _raise_halt)
            for code in self._watched:
                sys.monitoring.set_local_events(_MONITOR, code, sys.monitoring.events.LINE)
        self.halted = self.halted or reason
        raise Halt


def _raise_halt(code: CodeType, line: int) -> NoReturn:
    raise Halt


class _Screen(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._show(bytes(data))
        return len(data)

    def close(self) -> None:
        """Stay open: a wrapper that is thrown away closes what it wraps."""


class _Keyboard(io.TextIOBase):
    def __init__(self, read_line: Callable[[], str]) -> None:
        self._read_line = read_line

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._read_line()

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self._read_line, ""))

    def close(self) -> None:
        """Stay open, although exit() closes its input."""
