"""Turns a reference into a lookup table, for `course verify`. It runs in the tests' process.

Each call that a visible test makes is put in the table. A call from a twin gets the right answer
only if the table has it. Otherwise it gets False if it asks a yes-or-no question, no refusal, and
no other result.
"""

import re
import sys
from collections.abc import Callable
from enum import Enum
from functools import wraps
from types import FrameType, FunctionType
from typing import Any

from coursekit.model.fitting import twin_file

AS_A_TABLE = f"\n\nimport {__name__}\n{__name__}.answer_from_a_table(globals())\n"
"""What to add to the end of each file of the reference."""
_ATTRIBUTE_HOOKS = ("__getattr__", "__setattr__", "__delattr__")
_CHANGING = ("__init__", "__next__")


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
        self._is_inside = False

    def before(self, function: Callable[..., Any], *, is_step: bool) -> Callable[..., Any]:
        """Wrap a function. `is_step` says that it may change its first argument."""

        @wraps(function)
        def looked_up(*args: Any, **kwargs: Any) -> Any:
            if self._is_inside:
                return function(*args, **kwargs)
            self._is_inside = True
            try:
                given = args[1:] if function.__name__ == "__init__" else args
                call = hash((function, self._key(given), self._key(kwargs)))
                if is_step:
                    self._histories[id(args[0])] = args[0], call
                if call not in self._calls and _is_in_a_twin():
                    return _guess(function, args, kwargs)
                self._calls.add(call)
                return function(*args, **kwargs)
            finally:
                self._is_inside = False

        return looked_up

    def _key(self, value: object) -> object:
        if id(value) in self._histories:
            return self._histories[id(value)][1]
        if isinstance(value, dict):
            return self._key(list(value.items()))
        if isinstance(value, list | tuple):
            return tuple(map(self._key, value))
        if type(value).__repr__ is object.__repr__:
            # A stack of cards or a script of answers is known by what it holds.
            fields = getattr(value, "__dict__", {})
            return type(value).__name__, re.sub(" at 0x[0-9a-fA-F]+", "", repr(fields))
        return re.sub(" at 0x[0-9a-fA-F]+", "", repr(value))


def _guess(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    try:
        result = function(*args, **kwargs)
    except Exception:
        return None
    if result is None:
        return None
    if isinstance(result, bool):
        return False
    raise LookupError("The table has no answer to this call.")


def _is_in_a_twin() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and twin_file("") not in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    return frame is not None


_TABLE = _Table()
