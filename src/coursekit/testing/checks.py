"""Assertions for graded suites, where pytest's own would not fail in a full sentence."""

from collections.abc import Iterator
from contextlib import contextmanager

import pytest


@contextmanager
def refused(expected: type[Exception], call: str) -> Iterator[None]:
    """Require the block to raise `expected`. `call` describes the block to the student."""
    __tracebackhide__ = True
    try:
        yield
    except (NotImplementedError, AssertionError, RecursionError):
        raise
    except Exception as error:
        # Python's own complaint about `return TypeError(...)` is not the refusal that was meant.
        if isinstance(error, expected) and "__init__() should return None" not in str(error):
            return
        if isinstance(error, expected):
            raise
        raise AssertionError(
            f"{call} raised {type(error).__name__} ({error}). It should raise {expected.__name__}."
        ) from error
    pytest.fail(f"{call} was accepted. It should raise {expected.__name__}.")


def assert_read_only(thing: object, name: str, other_value: object) -> None:
    """Require that `thing.name` can be read, but not assigned to."""
    __tracebackhide__ = True
    getattr(thing, name)
    try:
        setattr(thing, name, other_value)
    except AttributeError:
        return
    pytest.fail(
        f"Assigning to {type(thing).__name__.lower()}.{name} was allowed. "
        f"`{name}` should be read-only, so that assigning to it raises AttributeError."
    )
