"""Lets a suite be collected although a file that it imports is broken.

A name that cannot be imported becomes a stand-in, which raises the original error when a test
uses it. Only suites get stand-ins: a student's own imports fail as they would anywhere.
"""

import builtins
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import SimpleNamespace, TracebackType
from typing import Any, NoReturn

from coursekit.guard.guard import Guard


class BrokenImport(BaseException):
    """A test used something that could not be imported. `__cause__` says why."""


class StandIn:
    """Takes the place of a class or function, and fails on any use."""

    def __init__(self, error: BaseException) -> None:
        self.import_error = error
        self._traceback: TracebackType | None = error.__traceback__

    def _fail(self, *args: object, **kwargs: object) -> NoReturn:
        raise BrokenImport from self.import_error.with_traceback(self._traceback)

    __call__ = __iter__ = __instancecheck__ = __subclasscheck__ = __getitem__ = _fail

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")) or name == "obj":  # pytest probes for these.
            raise AttributeError(name)
        self._fail()

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("Broken", (), {"__new__": self._fail}),)


@contextmanager
def forgiving_imports(guard: Guard, failed: dict[str, BaseException]) -> Iterator[None]:
    """While a suite is collected, answer `from stages... import X` with stand-ins if need be.

    `failed` remembers the broken modules, so that a slow failure is paid for once.
    """
    real_import = builtins.__import__

    def forgiving(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        importer = (globals or {}).get("__package__") or (globals or {}).get("__name__") or ""
        if not (name.startswith("stages.") and fromlist) or importer.startswith("stages"):
            return real_import(name, globals, locals, fromlist, level)
        if name not in failed:
            try:
                with guard.watching():
                    module = real_import(name, globals, locals, fromlist, level)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                failed[name] = error
            else:
                return SimpleNamespace(**{each: _take(module, each) for each in fromlist})
        return SimpleNamespace(**{each: StandIn(failed[name]) for each in fromlist})

    builtins.__import__ = forgiving
    try:
        yield
    finally:
        builtins.__import__ = real_import


def _take(module: object, name: str) -> object:
    try:
        return getattr(module, name)
    except AttributeError as error:
        return StandIn(error)
