"""Assertions for graded suites, where pytest's own would not fail in a full sentence."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

import pytest

from coursekit.feedback.explainer import NEXT_STEP, ToDo
from coursekit.model.scoring import DOUBT, REMARK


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


def first_difference(found: Sequence[object], expected: Sequence[object], item: str) -> str:
    """Say where two unequal series part, as in "card 3 was KS. It should be 4H."."""
    for number, (one, wanted) in enumerate(zip(found, expected, strict=False), start=1):
        if one != wanted:
            show = repr if str(one) == str(wanted) or "" in (one, wanted) else str
            return f"{item} {number} was {show(one)}. It should be {show(wanted)}."
    number = min(len(found), len(expected)) + 1
    if len(found) < len(expected):
        return f"there was no {item} {number}. It should be {expected[number - 1]}."
    if len(found) > len(expected):
        return f"{item} {number} was {found[number - 1]}. There should be no {item} {number}."
    return f"the result was {found!r}. It should be {expected!r}."


def to_do(message: str, file: str, name: str = "") -> NoReturn:
    """End a test as "to do", at the top of an exercise file or at its definition `name`."""
    __tracebackhide__ = True
    raise ToDo(message, file, name)


@contextmanager
def next_step(text: str) -> Iterator[None]:
    """If the block fails, guess no place and name no cause, and end with "Next: `text`".

    It also works as a decorator on a test.
    """
    __tracebackhide__ = True
    try:
        yield
    except (Exception, pytest.fail.Exception) as error:
        setattr(error, NEXT_STEP, text)
        raise


def remark(request: pytest.FixtureRequest, text: str) -> None:
    """Have the report show `text` under the points, even if this test passes.

    It changes no score. The same text from several tests is shown once.
    """
    request.node.user_properties.append((REMARK, text))


def doubt(request: pytest.FixtureRequest, text: str) -> None:
    """If this test passes, have grading hold the grade, and give the instructor `text`."""
    request.node.user_properties.append((DOUBT, text))
