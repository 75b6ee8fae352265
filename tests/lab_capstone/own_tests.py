"""Runs the student's tests, on their game as it is and with a fault added to its record."""

import inspect
import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from coursekit.testing.written.catching import best_catch
from coursekit.testing.written.vetting import Vetting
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


@cache
def objections(module):
    """Return each runnable test with the objection to it, which is None if it is fair."""
    vetting = Vetting(Path(module.__file__), [Path(__file__).parent], program=["eights"])
    return {test: vetting.objection(test) for test in runnable(module)}


def not_counted(module):
    """Return the end of a message that says why some test earns nothing, if there is one."""
    for test, why in objections(module).items():
        if why and why.is_certain:
            return f"\n{test.__name__} is not counted. It {why.text}"
    if sum(name.lower().startswith("test") for name in vars(module)) > len(runnable(module)):
        return "\nA test that is skipped, needs a fixture, or is inside a class is not counted."
    return ""


def assert_noticed(request, module, spoil, fault):
    """Require some test to fail when `spoil(game, *arguments)` answers for play_eights."""
    __tracebackhide__ = True
    assert_all_pass(module)
    game = eights.play_eights

    def fails(trial, has_fault):
        test, case = trial
        # The game is wrapped either way, so the wrapping tells a test nothing.
        change = spoil if has_fault else _HARMLESS
        with pytest.MonkeyPatch.context() as patch:
            for owner in (eights, module):
                for name in [name for name, value in vars(owner).items() if value is game]:
                    patch.setattr(owner, name, lambda *args, **named: change(game, *args, **named))
            try:
                test(**case)
            except (Exception, pytest.fail.Exception):
                return True
        return False

    trials = [(test, case) for test, cases in runnable(module).items() for case in cases]
    catch = best_catch([(trial, objections(module)[trial[0]]) for trial in trials], fails)
    assert catch, (
        f"play_eights was changed so that {fault}, and no test in {FILE} noticed. "
        f"Add a test that calls play_eights and would notice.{not_counted(module)}"
    )
    catch.report(request, f"{catch.test[0].__name__} in {FILE}")


def changing(pattern, replacement):
    """Return a fault that rewrites each line of the record which fits the pattern."""

    def spoil(game, *args, **kwargs):
        record = game(*args, **kwargs)
        lines = [re.sub(f"(?i){pattern}", replacement, line) for line in record]
        return tuple(lines) if isinstance(record, tuple) else lines

    return spoil


def other_winner(game, names, *args, **kwargs):
    def another(found):
        return next(name for name in names if name.lower() != found[0].strip().lower())

    return changing(r"^.+(?= wins)", another)(game, names, *args, **kwargs)


def other_suit(found):
    return "hearts" if found[0].lower() == "clubs" else "clubs"


def never_refusing(game, *args, **kwargs):
    try:
        return game(*args, **kwargs)
    except ValueError:
        return []


_HARMLESS = changing("^", "")
