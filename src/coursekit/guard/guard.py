"""Keeps a student's accident inside one test: endless loops, `input()`, sleeps, floods of text."""

import ast
import builtins
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from types import ModuleType
from typing import NoReturn

from coursekit.guard.accidents import AskedForInput
from coursekit.guard.loops import LoopGuard
from coursekit.guard.peeking import lookout
from coursekit.guard.streams import Keyboard, Screen


class Guard:
    """Surrounds each test and import. While `debugging`, it sets no limit and takes no stream."""

    def __init__(self, seconds: float, memory_mb: int, *, debugging: bool = False) -> None:
        self.loops = LoopGuard(seconds, memory_mb)
        self.screen = Screen()
        self._keyboard = Keyboard()
        self._debugging = debugging

    def rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        """Prepare a module of the student's, just before it runs."""
        if not self._debugging:
            self.loops.rewrite(tree, module)

    @contextmanager
    def watching(self, *, capture: bool = True) -> Iterator[None]:
        """Guard one test or import. With `capture`, what it prints goes to `screen`."""
        saved = builtins.input, time.sleep, sys.breakpointhook
        streams = sys.stdin, sys.stdout, sys.stderr
        # A pause for effect is good game design, and should cost no points.
        time.sleep = lambda seconds: None
        if not self._debugging:
            builtins.input = _refuse_input
            sys.breakpointhook = _pass_breakpoint
            sys.stdin = self._keyboard.text()
            if capture:
                sys.stdout, sys.stderr = self.screen.text(), self.screen.text()
        try:
            with self.loops.watching(), nullcontext() if self._debugging else lookout().hiding():
                yield
        finally:
            with suppress(Exception):  # It may be the student's own stream by now.
                sys.stdout.flush()
            builtins.input, time.sleep, sys.breakpointhook = saved
            sys.stdin, sys.stdout, sys.stderr = streams


def _pass_breakpoint(*args: object, **kwargs: object) -> None:
    print("[breakpoint() stops only under `pytest --pdb`]")


def _refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput
