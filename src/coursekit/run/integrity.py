"""Notices code that has replaced a part of the test runner, by whatever means it found it."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

_PYTEST = ("python", "runner", "nodes", "fixtures", "outcomes", "raises")
_OURS = ("run", "guard", "testing", "review", "syntax", "model", "feedback.explainer")
_RUNNER = (
    *("pytest", "pluggy", "builtins", "contextlib"),
    *(f"_pytest.{name}" for name in _PYTEST),
    *(f"coursekit.{name}" for name in _OURS),
)
# The guard and honest programs replace these, and none of them can make a test pass.
_REPLACEABLE = ("input", "print", "open", "exit", "quit", "_")


class Snapshot:
    """The functions and classes of some modules, as they are now."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self._spaces = [
            (label, space, names, [space[name] for name in names])
            for label, space in _namespaces(modules)
            if (names := [n for n, value in space.items() if _is_code(n, value)])
        ]
        values = (value for *_, saved in self._spaces for value in saved)
        self._functions = [value for value in values if type(value) is FunctionType]
        self._code = [function.__code__ for function in self._functions]

    def change(self) -> str | None:
        """Return the name of something that has been replaced since, if anything has."""
        for label, space, names, saved in self._spaces:
            if not all(map(is_, map(space.get, names), saved)):
                pairs = zip(names, saved, strict=True)
                return f"{label}.{next(n for n, value in pairs if space.get(n) is not value)}"
        pairs_ = zip(self._functions, self._code, strict=True)
        return next((f.__qualname__ for f, code in pairs_ if f.__code__ is not code), None)


def runner_modules() -> list[ModuleType]:
    """Return the loaded modules that decide whether a test has passed."""
    return [module for name, module in sys.modules.items() if name.startswith(_RUNNER)]


def _namespaces(modules: Iterable[ModuleType]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for module in modules:
        yield module.__name__, vars(module)
        if module.__name__ == "builtins":
            continue
        for value in vars(module).values():
            if issubclass(type(value), type) and value.__module__ == module.__name__:
                yield value.__name__, vars(value)


def _is_code(name: str, value: object) -> bool:
    kinds = property, cached_property, classmethod, staticmethod
    return name not in _REPLACEABLE and (callable(value) or type(value) in kinds)
