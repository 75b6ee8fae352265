"""Runs the student's tests, on their game as it is and with a fault added to its record."""

import inspect
import re
from itertools import product

import pytest

from stages.lab_capstone import eights

FILE = "test_my_eights.py"


def runnable(module):
    """Return each test that needs no fixture, with the arguments of all its cases."""
    found = {}
    for name, test in vars(module).items():
        if name.startswith("test") and inspect.isfunction(test):
            marks = getattr(test, "pytestmark", [])
            tables = [_cases(*m.args, **m.kwargs) for m in marks if m.name == "parametrize"]
            cases = [{k: v for row in rows for k, v in row.items()} for rows in product(*tables)]
            is_skipped = any(mark.name in ("skip", "skipif", "xfail") for mark in marks)
            if (
                cases
                and not is_skipped
                and set(inspect.signature(test).parameters) == set(cases[0])
            ):
                found[test] = cases
    return found


def _cases(argnames, argvalues, **_):
    names = re.findall(r"\w+", argnames) if isinstance(argnames, str) else argnames
    is_bare = isinstance(argnames, str) and "," not in argnames
    for row in argvalues:
        values = row.values if isinstance(row, type(pytest.param())) else [row] if is_bare else row
        yield dict(zip(names, values, strict=True))


def first_failure(module):
    """Return the first test that fails and its error, or None."""
    for test, cases in runnable(module).items():
        for case in cases:
            try:
                test(**case)
            except NotImplementedError:
                raise
            except (Exception, pytest.fail.Exception) as error:
                return test, error
    return None


def assert_all_pass(module):
    __tracebackhide__ = True
    if failure := first_failure(module):
        test, error = failure
        pytest.fail(
            f"Your {test.__name__}, at {FILE}:{test.__code__.co_firstlineno}, fails on your own "
            f"game with {type(error).__name__}. Correct the test or the game. For the details, "
            f"run `pytest stages/lab_capstone/{FILE}`."
        )


def assert_noticed(module, spoil, fault):
    """Require some test to fail when `spoil(game, *arguments)` answers for play_eights."""
    __tracebackhide__ = True
    assert_all_pass(module)
    game = eights.play_eights
    with pytest.MonkeyPatch.context() as patch:
        for owner in (eights, module):
            for name in [name for name, value in vars(owner).items() if value is game]:
                patch.setattr(owner, name, lambda *args, **kwargs: spoil(game, *args, **kwargs))
        failure = first_failure(module)
    assert failure, (
        f"play_eights was changed so that {fault}, and every test in {FILE} still passed. "
        "Add a test that calls play_eights and would notice."
    )


def changing(pattern, replacement):
    """Return a fault that rewrites each line of the record which fits the pattern."""

    def spoil(game, *args, **kwargs):
        return [re.sub(f"(?i){pattern}", replacement, line) for line in game(*args, **kwargs)]

    return spoil


def never_refusing(game, *args, **kwargs):
    try:
        return game(*args, **kwargs)
    except ValueError:
        return []
