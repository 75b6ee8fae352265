"""Keeps a student's accident inside one test: endless loops, `input()`, sleeps, floods of text.

Loops are rewritten to look at the clock as they turn. That needs no signal and no thread, so
it is the same on Windows and in a browser, and it knows the line of the loop.
"""

import ast
import builtins
import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import repeat
from types import EllipsisType, ModuleType
from typing import Any, NoReturn, TypeVar

from coursekit.guard.accidents import AskedForInput, EndlessLoop, GrowingLoop
from coursekit.guard.output import ShortOutput
from coursekit.guard.rewriting import WATCH, LoopRewriter

T = TypeVar("T")
_MB_FOR_A_KNOWN_LOOP = 32
_TURNS_FOR_A_KNOWN_LOOP = 5_000


class Guard:
    """Watches the loops of every module that it has rewritten.

    Attributes:
        caught: The module and line of each loop that had to be stopped, and why.
    """

    def __init__(self, seconds: float | None, memory_mb: int) -> None:
        """`seconds` is the processor time for one test, or None for no limit."""
        self._seconds = seconds
        self._memory_mb = memory_mb
        self._deadline: float | None = None
        self.caught: dict[tuple[str, int], type[EndlessLoop]] = {}

    def rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        """Route each loop of a module through this guard."""
        if self._seconds is not None:
            vars(module)[WATCH] = self._watch
            LoopRewriter(module.__name__).visit(tree)

    @contextmanager
    def watching(self, *, capture: bool = True) -> Iterator[io.StringIO]:
        """Guard one test or import, and yield what it prints."""
        output = ShortOutput()
        saved = builtins.input, time.sleep, sys.breakpointhook, self._deadline
        # A pause for effect is good game design, and should cost no points.
        time.sleep = lambda seconds: None
        if self._seconds is not None:
            builtins.input = _refuse_input
            sys.breakpointhook = _pass_breakpoint
            self._deadline = time.process_time() + self._seconds
        try:
            with (
                redirect_stdout(output if capture else sys.stdout),
                redirect_stderr(output if capture else sys.stderr),
            ):
                yield output
        finally:
            builtins.input, time.sleep, sys.breakpointhook, self._deadline = saved

    def _watch(self, module: str, line: int, items: Iterable[Any] | EllipsisType) -> Iterator[Any]:
        turns = repeat(True) if items is ... else iter(items)
        return turns if self._deadline is None else self._turns(turns, (module, line))

    def _turns(self, items: Iterator[T], place: tuple[str, int]) -> Iterator[T]:
        # A loop that has been caught once is not given the full allowance in every later test.
        known = self.caught.get(place)
        most = _TURNS_FOR_A_KNOWN_LOOP if known else sys.maxsize
        room, wait = (_MB_FOR_A_KNOWN_LOOP, 0.0) if known else (self._memory_mb / 2, 0.01)
        growth = _MemoryGrowth(room, wait)
        for turn, item in enumerate(items, 1):
            if not turn % 64 and self._deadline is not None:
                now = time.process_time()
                if turn > most or now > self._deadline:
                    raise self.caught.setdefault(place, EndlessLoop)
                if growth.is_too_much(now):
                    raise self.caught.setdefault(place, GrowingLoop)
            yield item


class _MemoryGrowth:
    """Notices when the process has gained `room` MB. It looks only after `wait` seconds."""

    def __init__(self, room: float, wait: float) -> None:
        self._room, self._wait = room, wait
        self._next = self._ceiling = 0.0

    def is_too_much(self, now: float) -> bool:
        self._next = self._next or now + self._wait
        if now < self._next:
            return False
        self._next = now + 0.001
        try:
            import psutil

            used = psutil.Process().memory_info().rss / 2**20
        except Exception:  # In a browser or a sandbox, which have limits of their own.
            self._next = float("inf")
            return False
        self._ceiling = self._ceiling or used + self._room
        return bool(used > self._ceiling)


def _pass_breakpoint(*args: object, **kwargs: object) -> None:
    print("[breakpoint() stops only under `pytest --pdb`]")


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput
