"""Turns a reference into a lookup table, for `course verify`. It runs in the tests' process.

Each call that a visible test makes is put in the table. A call from a twin gets the right answer
only if the table has it. Any other call does nothing and is not refused. It returns False if it
asks a yes-or-no question. A constructor always runs, as even a table needs to keep its input.
"""

import re
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import wraps
from types import FrameType, FunctionType
from typing import Any

from coursekit.model.fitting import twin_file

AS_A_TABLE = f"\n\nimport {__name__}\n{__name__}.answer_from_a_table(globals())\n"
"""What to add to the end of each file of the reference."""
_ATTRIBUTE_HOOKS = ("__getattr__", "__setattr__", "__delattr__")
_CHANGING = ("__init__", "__next__")
_DEPTH = 8


def answer_from_a_table(namespace: dict[str, Any]) -> None:
    """Put the table in front of the public functions, methods and properties of a module."""
    for name, value in list(namespace.items()):
        if name.startswith("_") or getattr(value, "__module__", "") != namespace["__name__"]:
            continue
        if isinstance(value, FunctionType):
            namespace[name] = _TABLE.before(value, is_step=False)
        elif isinstance(value, type) and not issubclass(value, Enum | BaseException):
            _cover_class(value)


def _cover_class(cls: type) -> None:
    for name, member in list(vars(cls).items()):
        if re.match("_[^_]", name) or name in _ATTRIBUTE_HOOKS:
            continue
        if isinstance(member, FunctionType):
            is_step = not name.startswith("__") or name in _CHANGING
            setattr(cls, name, _TABLE.before(member, is_step=is_step))
        elif isinstance(member, property) and member.fget:
            setattr(cls, name, member.getter(_TABLE.before(member.fget, is_step=False)))


class _Table:
    """Knows a call by its arguments, and an object by the steps that made it what it is."""

    def __init__(self) -> None:
        self._calls: set[int] = set()
        self._histories: dict[int, tuple[object, int]] = {}
        self._yes_or_no: set[Callable[..., Any]] = set()
        self._is_inside = False

    def before(self, function: Callable[..., Any], *, is_step: bool) -> Callable[..., Any]:
        """Wrap a function. `is_step` says that it may change its first argument."""

        @wraps(function)
        def looked_up(*args: Any, **kwargs: Any) -> Any:
            if self._is_inside:
                return function(*args, **kwargs)
            self._is_inside = True
            try:
                is_new = function.__name__ == "__init__"
                given = args[1:] if is_new else args
                call = hash((function, self._key(given), self._key(kwargs)))
                if is_step:
                    self._histories[id(args[0])] = args[0], call
                if call not in self._calls and _is_in_a_twin():
                    if is_new:
                        with suppress(Exception):
                            function(*args, **kwargs)
                    return False if function in self._yes_or_no else None
                self._calls.add(call)
                result = function(*args, **kwargs)
                if isinstance(result, bool):
                    self._yes_or_no.add(function)
                return result
            finally:
                self._is_inside = False

        return looked_up

    def _key(self, value: object, depth: int = _DEPTH) -> object:
        if id(value) in self._histories:
            return self._histories[id(value)][1]
        if isinstance(value, dict):
            return self._key([*value, *value.values()], depth)
        if isinstance(value, list | tuple | deque) and depth:
            return tuple(self._key(each, depth - 1) for each in value)
        if type(value).__repr__ is object.__repr__ and depth:
            # An object that the test made, such as a script of answers, is known by what it holds.
            return type(value).__name__, self._key(getattr(value, "__dict__", {}), depth - 1)
        return re.sub(" at 0x[0-9a-fA-F]+", "", repr(value))


def _is_in_a_twin() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and twin_file("") not in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    return frame is not None


_TABLE = _Table()
