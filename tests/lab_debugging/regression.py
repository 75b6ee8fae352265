"""Runs your tests of a report on the program as it was handed out, and on yours."""

import inspect
import io
import sys
import traceback
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec
from pathlib import Path

import pytest

from coursekit.testing.checks import next_step
from coursekit.testing.written.catching import best_catch
from coursekit.testing.written.vetting import Vetting

from .helpers import PREDICT

PACKAGE = "stages.lab_debugging"
HANDED_OUT = Path(__file__).with_name("handed_out.py").read_text(encoding="utf-8")
_FILE = "<the program as it was handed out>"
_CHECKS = (AssertionError, pytest.fail.Exception)
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception)


def require_test(request, report, about):
    """One of the report's tests must fail on the old program, and all must pass on yours.

    `about` are the methods that a test of this report cannot do without: it must call one.
    """
    __tracebackhide__ = True
    tests = your_tests(report)
    failures = {name: failure_on(HANDED_OUT, name) for name in tests}
    failures = {name: calls for name, calls in failures.items() if calls is not None}
    first = _named(*next(iter(tests.items())))
    assert failures, (
        f"{first} passes on the program as it was handed out.\n"
        "So it does not reproduce the report yet. Do what the user did,\n"
        "and assert what should happen."
    )
    vetting = _vetting(import_module(f"{PACKAGE}.test_my_fixes"))
    objections = {
        name: vetting.objection(tests[name]) for name in failures if failures[name] & set(about)
    }
    assert objections, (
        f"{first} fails on the program as it was handed out,\n"
        f"but before it has done what report {report} describes. Read the report again."
    )
    if all(each and each.is_certain for each in objections.values()):
        name, objection = next(iter(objections.items()))
        pytest.fail(f"{_named(name, tests[name])} is not counted.\nIt {objection.text}")
    for name, test in tests.items():
        with next_step(PREDICT):
            try:
                test()
            except (*_CHECKS, *_SKIPS, ValueError) as error:
                said = str(error).partition("\n")[0] or "an assert was false."
                raise AssertionError(
                    f"{name} fails on your program: {said}\n"
                    "If the test is right, you have reproduced the fault."
                ).with_traceback(error.__traceback__) from None
    catch = best_catch(objections.items(), _fails)
    assert catch, (
        f"{first} does not give the same result each time that it runs on one program.\n"
        "Make its objects inside it, and check only what the program does."
    )
    catch.report(request, f"{catch.test} in test_my_fixes.py")


@cache
def _vetting(module):
    return Vetting(Path(module.__file__), [Path(__file__).parent], program=["cafe"])


def _fails(name, on_handed_out):
    try:
        _run(name, HANDED_OUT if on_handed_out else None, set())
    except (Exception, *_CHECKS, *_SKIPS):
        return True
    return False


def your_tests(report):
    """Return `test_report_1`, and any others with names like `test_report_1_again`."""
    __tracebackhide__ = True
    tests = {
        name: test
        for name, test in vars(import_module(f"{PACKAGE}.test_my_fixes")).items()
        if f"{name}_".startswith(f"test_report_{report}_") and inspect.isfunction(test)
    }
    assert tests, f"test_my_fixes.py has no function called test_report_{report}. Add it again."
    for name, test in tests.items():
        assert not inspect.signature(test).parameters, (
            f"{_named(name, test)} has a parameter.\n"
            "In this lab a test takes none: make its objects inside it."
        )
    return tests


def _named(name, test):
    """With a place in the message, the report points at the test and not at the program."""
    return f"{name} (test_my_fixes.py:{test.__code__.co_firstlineno})"


def failure_on(source, name):
    """Run one test on another version of cafe.py. If it fails, return what it called there."""
    __tracebackhide__ = True
    calls = set()
    try:
        _run(name, source, calls)
    except _SKIPS:
        return None
    except NotImplementedError:
        raise
    except (Exception, *_CHECKS) as error:
        steps = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        places = [code for code, _ in steps]
        line = [1, *(n for code, n in steps if code.co_filename.endswith("test_my_fixes.py"))][-1]
        assert all(code.co_name != "<module>" for code in places), (
            f"test_my_fixes.py:{line} cannot run on the program as it was handed out:\n"
            f"{error!r}\nKeep all code inside the tests, and import only the names that it had."
        )
        is_refusal = isinstance(error, ValueError) and places[-1].co_filename == _FILE
        if isinstance(error, _CHECKS) or is_refusal:
            return calls
        raise AssertionError(
            f"On the program as it was handed out, {name} stopped at test_my_fixes.py:{line}:\n"
            f"{type(error).__name__}: {error}\n"
            "That is a mistake in the test, and not the fault. Check its names and arguments."
        ) from None
    return None


@contextmanager
def _in_place_of_yours(program):
    """Make every way of importing cafe.py give `program`."""
    yours = import_module(program.__name__)

    def exchange(old, new):
        sys.modules.update({name: new for name, each in sys.modules.items() if each is old})
        sys.modules[PACKAGE].cafe = new

    exchange(yours, program)
    try:
        yield
    finally:
        exchange(program, yours)


@cache
def _compiled(source):
    return compile(source, _FILE, "exec")


def _run(name, source, calls):
    """Run a fresh copy of one test on `source`, and note in `calls` the methods that it calls.

    With no source, it runs on your program.
    The trace function also keeps this run out of `course explain`, which shows only your code.
    """

    def note(frame, event, argument):
        if frame.f_code.co_filename == _FILE:
            calls.add(frame.f_code.co_qualname)

    spec = import_module(f"{PACKAGE}.test_my_fixes").__spec__
    before = sys.gettrace()
    sys.settrace(note)
    try:
        program = import_module(f"{PACKAGE}.cafe")
        if source:
            program = module_from_spec(program.__spec__)  # Its name and file tell a test nothing.
            exec(_compiled(source), vars(program))
        calls.clear()
        with _in_place_of_yours(program), redirect_stdout(io.StringIO()):
            tests = module_from_spec(spec)
            spec.loader.exec_module(tests)
            getattr(tests, name)()
    finally:
        sys.settrace(before)
