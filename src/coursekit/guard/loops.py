"""Stops a test whose loops take too much time or memory, and finds the loop to blame.

Loops are rewritten to look at the clock as they turn. That needs no signal and no thread, so
it is the same on Windows and in a browser.
"""

import ast
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import chain, compress, count
from time import perf_counter, process_time
from types import EllipsisType, ModuleType
from typing import Any

from coursekit.guard.accidents import EndlessLoop, GrowingLoop
from coursekit.syntax.nodes import Node, span

Loop = tuple[str, int]
"""A loop's module and line."""

_WATCH = "@watch"  # The global that a rewritten loop calls. No Python source can spell this name.
_BETWEEN_LOOKS = (True,) * 64
_MB_FOR_A_KNOWN_LOOP = 32
_TURNS_FOR_A_KNOWN_LOOP = 5_000


class LoopGuard:
    """Watches the loops of every module that it has rewritten.

    Attributes:
        caught: Each loop that had to be stopped, and why.
    """

    def __init__(self, seconds: float, memory_mb: int) -> None:
        self._seconds, self._memory_mb = seconds, memory_mb
        self._allowance: _Allowance | None = None
        self._lines: dict[str, dict[int, range]] = {}
        self._entered: dict[Loop, float] = {}
        self.caught: dict[Loop, type[EndlessLoop]] = {}

    def rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        """Route each loop of a module through this guard."""
        vars(module)[_WATCH] = self._watch
        self._lines[module.__name__] = _watch_loops(tree, module.__name__)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Give one test or import its time and memory."""
        before, self._allowance = self._allowance, _Allowance(self._seconds, self._memory_mb / 2)
        try:
            yield
        finally:
            self._allowance = before

    def _watch(self, loop: Loop, items: Iterable[Any] | EllipsisType) -> Iterator[Any]:
        # The turns between two looks cost no Python code, and a short loop never looks at all.
        self._entered[loop] = perf_counter()
        turns = chain(_BETWEEN_LOOKS, chain.from_iterable(self._looks(loop)))
        return turns if items is ... else compress(items, turns)

    def _looks(self, loop: Loop) -> Iterator[tuple[bool, ...]]:
        # A loop that has been caught once is not given the full allowance in every later test.
        known = self.caught.get(loop)
        small = _Allowance(self._seconds, _MB_FOR_A_KNOWN_LOOP, wait=0) if known else None
        for turns in count(len(_BETWEEN_LOOKS), len(_BETWEEN_LOOKS)):
            if self._allowance is not None:
                if known and small and (turns > _TURNS_FOR_A_KNOWN_LOOP or small.overrun()):
                    raise known(loop)
                if accident := self._allowance.overrun():
                    culprit = self._culprit(self._allowance.began)
                    if culprit:
                        accident = self.caught.setdefault(culprit, accident)
                    raise accident(culprit)
            yield _BETWEEN_LOOKS

    def _culprit(self, began: float) -> Loop | None:
        """Return the innermost loop that has been running for most of the test.

        The loop that noticed may be a short one inside it, or in a function that it calls.
        """
        halfway = (began + perf_counter()) / 2
        for frame, line in traceback.walk_stack(sys._getframe()):
            module = str(frame.f_globals.get("__name__"))
            for first, lines in sorted(self._lines.get(module, {}).items(), reverse=True):
                if line in lines and began <= self._entered.get((module, first), 0) < halfway:
                    return module, first
        return None


class _Allowance:
    """Some processor time, and some MB more than the process has after `wait` seconds."""

    def __init__(self, seconds: float, memory_mb: float, wait: float = 0.01) -> None:
        self.began = perf_counter()
        self._deadline = process_time() + seconds
        self._memory_mb = memory_mb
        self._next_look = self.began + wait
        self._ceiling = 0.0

    def overrun(self) -> type[EndlessLoop] | None:
        """Return the accident to raise, if either has been used up."""
        if (now := perf_counter()) < self._next_look:
            return None
        if process_time() > self._deadline:
            return EndlessLoop
        used = _memory_in_use()
        self._ceiling = self._ceiling or used + self._memory_mb
        if used > self._ceiling:
            return GrowingLoop
        self._next_look = now + 0.002
        return None


def _memory_in_use() -> float:
    if psutil := _psutil():
        try:
            return float(psutil.Process().memory_info().rss / 2**20)
        except (OSError, psutil.Error):
            pass
    return 0  # In a browser or a sandbox, which have limits of their own.


@cache
def _psutil() -> ModuleType | None:
    try:
        return import_module("psutil")
    except Exception:
        return None


def _watch_loops(tree: ast.Module, module: str) -> dict[int, range]:
    """Pass what each loop runs over to `_WATCH`. Return the lines of each, by its first line."""
    lines: dict[int, range] = {}

    def watched(items: ast.expr, line: int, loop: Any) -> ast.expr:
        lines.setdefault(line, span(loop))
        place = ast.Constant((module, line))  # type: ignore[arg-type]
        return _at(items, ast.Call(ast.Name(_WATCH, ast.Load()), [place, items], []))

    # With no recursion, as a browser's stack has no room for a long chain of `elif`s.
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For):
            node.iter = watched(node.iter, node.lineno, node)
        for clause in getattr(node, "generators", ()):
            if not clause.is_async:
                clause.iter = watched(clause.iter, clause.iter.lineno, node)
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                for loop in [each for each in block if isinstance(each, ast.While)]:
                    turns = watched(_at(loop, ast.Constant(...)), loop.lineno, loop)
                    block.insert(block.index(loop), _count_turns(loop, turns))
    return lines


def _count_turns(loop: ast.While, turns: ast.expr) -> ast.stmt:
    """Change the test to `turns.__next__() and test`. Return the statement that sets `turns`."""
    name = f"@turns{loop.lineno}"
    turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "__next__", ast.Load()), [], [])
    loop.test = _at(loop.test, ast.BoolOp(ast.And(), [turn, loop.test]))
    return _at(loop, ast.Assign([ast.Name(name, ast.Store())], turns))


def _at(place: ast.AST, new: Node) -> Node:
    """Give a new node the position of the code that it stands for."""
    return ast.fix_missing_locations(ast.copy_location(new, place))
