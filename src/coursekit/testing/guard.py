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

T = TypeVar("T")
Node = TypeVar("Node", bound=ast.AST)
OUTPUT_LIMIT, OUTPUT_LINES = 640, 8  # Any more, and the explanation scrolls off a small screen.
_MB_FOR_A_KNOWN_LOOP = 32
_TURNS_FOR_A_KNOWN_LOOP = 5_000


class Accident(BaseException):
    """Stops a test. Not an Exception, so that the student's `except Exception` lets it by."""


class EndlessLoop(Accident):
    """A loop outlasted the test's time."""


class GrowingLoop(EndlessLoop):
    """A loop took half of the run's memory."""


class AskedForInput(Accident):
    """Code under test called `input()`."""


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
            vars(module)["@watch"] = self._watch
            _LoopRewriter(module.__name__).visit(tree)

    @contextmanager
    def watching(self, *, capture: bool = True) -> Iterator[io.StringIO]:
        """Guard one test or import, and yield what it prints."""
        output = _ShortOutput()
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
        scales = _Scales(_MB_FOR_A_KNOWN_LOOP, 0) if known else _Scales(self._memory_mb / 2, 0.01)
        for turn, item in enumerate(items, 1):
            if not turn % 64 and self._deadline is not None:
                now = time.process_time()
                if turn > most or now > self._deadline:
                    raise self.caught.setdefault(place, EndlessLoop)
                if scales.tipped(now):
                    raise self.caught.setdefault(place, GrowingLoop)
            yield item


class _Scales:
    """Notices when the process has gained `room` MB. A loop shorter than `wait` is not weighed."""

    def __init__(self, room: float, wait: float) -> None:
        self._room, self._wait = room, wait
        self._next = self._ceiling = 0.0

    def tipped(self, now: float) -> bool:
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


class _LoopRewriter(ast.NodeTransformer):
    def __init__(self, module: str) -> None:
        self._module = module

    def _watched(self, items: ast.expr, at: ast.expr | ast.stmt) -> ast.expr:
        place = [ast.Constant(self._module), ast.Constant(at.lineno)]
        return _at(at, ast.Call(ast.Name("@watch", ast.Load()), [*place, items], []))

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.iter = self._watched(node.iter, node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        if not node.is_async:
            node.iter = self._watched(node.iter, node.iter)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        """Turn `while test:` into `turns = watch(...)` and `while turns.__next__() and test:`."""
        self.generic_visit(node)
        name = f"@turns{node.lineno}"
        start = ast.Assign([ast.Name(name, ast.Store())], self._watched(ast.Constant(...), node))
        turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "__next__", ast.Load()), [], [])
        node.test = _at(node.test, ast.BoolOp(ast.And(), [turn, node.test]))
        return [_at(node, start), node]


def _at(place: ast.AST, new: Node) -> Node:
    """Give a new node the position of the code that it stands for."""
    return ast.fix_missing_locations(ast.copy_location(new, place))


class _ShortOutput(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self._is_cut = False

    def write(self, text: str) -> int:
        if not self._is_cut:
            before = self.getvalue()
            lines = (before + text[:OUTPUT_LIMIT])[:OUTPUT_LIMIT].splitlines(keepends=True)
            kept = "".join(lines[:OUTPUT_LINES])[len(before) :]
            super().write(kept)
            if len(kept) < len(text):
                self._is_cut = True
                gap = "" if self.getvalue().endswith("\n") else "\n"
                super().write(f"{gap}[the rest was cut; `pytest -s` shows it all]")
        return len(text)


def _pass_breakpoint(*args: object, **kwargs: object) -> None:
    print("[breakpoint() stops only under `pytest --pdb`]")


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput
