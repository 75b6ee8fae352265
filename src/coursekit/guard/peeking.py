"""Keeps the expected values of a test from the code under test, or notices that it looked.

Python announces each use of a frame, of the garbage collector's lists and of a file to an audit
hook, however the code spelled it. A use counts if it is on the student's behalf, unless a library
makes it for its own ends, as logging, Enum and `traceback.print_exc` do.
"""

import _signal  # type: ignore[import-not-found]
import linecache
import os
import sys
from _thread import get_ident
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from _pytest import runner

from coursekit.model.scoring import Peek

_MODULE = "course.test_module"  # Our own event.
_EVENTS: dict[str, Peek] = {
    **dict.fromkeys(("sys._getframe", "sys._current_frames"), "stack frames"),
    **dict.fromkeys(("sys._current_exceptions", "object.__getattr__"), "stack frames"),
    **dict.fromkeys(("sys.settrace", "sys.setprofile", "sys.addaudithook"), "stack frames"),
    **dict.fromkeys(("gc.get_objects", "gc.get_referrers"), "the garbage collector"),
    "gc.get_referents": "the garbage collector",
    "sys.monitoring.register_callback": "stack frames",
    "open": "a test's file",
    _MODULE: "a test's module",
}
_FRAME_ATTRIBUTES = ("tb_frame", "gi_frame", "cr_frame", "ag_frame")
_SET_HANDLER = _signal.signal
_TOOLS = ("coursekit", "coursestaff", "tests", "_pytest", "pluggy")
# The library's functions that give a frame to their caller. One of logging's is a lambda.
_GIVING_FRAMES = {"currentframe", "<lambda>", "stack", "trace", "getinnerframes", "getmembers"}
_GIVING_FRAMES |= {"_getmembers", "walk_tb", "_walk_tb_with_full_positions"}


class Lookout:
    """Watches over some suites. `seen` is the first way in which student code looked at a test."""

    def __init__(self) -> None:
        self.seen: Peek = ""
        self._suites: frozenset[Path] = frozenset()
        self._loaded: list[str] = []
        self._busy: set[int] = set()

    def watch(self, suites: Iterable[Path]) -> None:
        """Start afresh, with the tests in these folders."""
        self.seen, self._suites, self._loaded = "", frozenset(suites), []

    def watch_module(self, module: ModuleType) -> None:
        """Notice a look into a module of tests, which `sys.modules` offers to anyone."""
        self._loaded.append(str(module.__file__))
        module.__class__ = _TestModule

    @contextmanager
    def hiding(self) -> Iterator[None]:
        """Hide a test's lines, its name in the environment, and the frame that a signal stops.

        The lines read as blank, as a warning or a printed stack would otherwise open the file.
        """
        before = {file: linecache.cache[file] for file in self._loaded if file in linecache.cache}
        blank = {file: (0, None, list[str](), file) for file in self._loaded}
        linecache.cache.update(blank)
        announce, set_handler = runner._update_current_test_var, _signal.signal
        _signal.signal = _set_handler_without_frame
        runner._update_current_test_var = lambda item, when: None
        try:
            yield
        finally:
            runner._update_current_test_var, _signal.signal = announce, set_handler
            for file in blank:
                linecache.cache.pop(file, None)
            linecache.cache.update(before)

    def hear(self, event: str, args: tuple[Any, ...]) -> None:
        """Take in one audit event."""
        if event == "object.__getattr__" and args[1] not in _FRAME_ATTRIBUTES:
            return
        if self.seen or (thread := get_ident()) in self._busy:
            return
        self._busy.add(thread)
        with suppress(Exception):  # Watching must never change a result.
            if self._is_a_peek(event, args, sys._getframe(2)):
                self.seen = _EVENTS[event]
        self._busy.discard(thread)

    def _is_a_peek(self, event: str, args: tuple[Any, ...], frame: FrameType) -> bool:
        if event == _MODULE:
            return _is_for_a_student(frame.f_back)
        if not _is_for_a_student(frame):
            return False
        if event == "open":
            return not isinstance(args[0], int) and self._is_a_test(Path(os.fsdecode(args[0])))
        name = args[1] if event == "object.__getattr__" else event.rpartition(".")[2]
        return not _keeps_to_itself(frame, name)

    def _is_a_test(self, path: Path) -> bool:
        """Whether this is a test file of a suite, as source or compiled."""
        path = path.resolve()
        suites = (suite.resolve() for suite in self._suites)
        return path.name.startswith("test_") and any(map(path.is_relative_to, suites))


@cache
def lookout() -> Lookout:
    """Return this process's lookout. There is only one, as an audit hook cannot be removed."""
    only = Lookout()

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _EVENTS:
            only.hear(event, args)

    sys.addaudithook(hook)
    return only


def _set_handler_without_frame(number: int, handler: Any) -> Any:
    if callable(handler):
        return _SET_HANDLER(number, lambda number, frame: handler(number, None))
    return _SET_HANDLER(number, handler)


class _TestModule(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        # Libraries ask every module for its `__file__`, and pickle asks for an object's class.
        is_harmless = name.startswith("__") or isinstance(value, type)
        if name == "__dict__" or not is_harmless:
            sys.audit(_MODULE)
        return value


def _package(frame: FrameType) -> str:
    """Return the top package of a frame's module. Code of no real module is the student's."""
    name = getattr(frame.f_globals.get("__spec__"), "name", "")
    module = sys.modules.get(name)
    if type(module) is _TestModule:
        return "tests"
    is_real = getattr(module, "__dict__", None) is frame.f_globals
    return name.partition(".")[0] if is_real else "stages"


def _is_for_a_student(frame: FrameType | None) -> bool:
    """Whether the nearest caller that is not a library is the student's code, and not a tool."""
    while frame:
        if (package := _package(frame)) == "stages" or package in _TOOLS:
            return package == "stages"
        frame = frame.f_back
    return False


def _keeps_to_itself(frame: FrameType, name: str) -> bool:
    """Whether a library asked for `name` in its own words, and passes on nothing that it got."""
    code, caller = frame.f_code, frame.f_back
    if _package(frame) == "stages" or name not in code.co_names or code.co_name == "walk_stack":
        return False
    if code.co_name not in _GIVING_FRAMES:
        return True
    if caller and caller.f_globals is frame.f_globals:
        return caller.f_code.co_name not in _GIVING_FRAMES
    return caller is not None and _keeps_to_itself(caller, code.co_name)
