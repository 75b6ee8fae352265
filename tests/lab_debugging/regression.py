"""Runs your tests of a report twice: on the program as it was handed out, and on yours."""

import inspect
import io
import sys
import traceback
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

import pytest

PACKAGE = "stages.lab_debugging"
HANDED_OUT = Path(__file__).with_name("handed_out.py").read_text(encoding="utf-8")
_FILE = "<the program as it was handed out>"
_CHECKS = (AssertionError, pytest.fail.Exception)
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception)


def require_test(report, about):
    """One of the report's tests must fail on the old program, and all must pass on yours.

    `about` are the methods that a test of this report cannot do without: it must call one.
    """
    __tracebackhide__ = True
    tests = tests_of(report)
    failures = [calls for name in tests if (calls := failure_on(HANDED_OUT, name)) is not None]
    assert failures, (
        f"test_report_{report} passes on the program as it was handed out, so it does not "
        "reproduce the report yet. Do what the user did, and assert what should happen."
    )
    assert any(calls & set(about) for calls in failures), (
        f"test_report_{report} fails on the program as it was handed out, but before it has "
        f"done what report {report} describes. Read the report again."
    )
    for name, test in tests.items():
        try:
            test()
        except (*_CHECKS, *_SKIPS, ValueError) as error:
            said = str(error).partition("\n")[0] or "an assert was false."
            raise AssertionError(
                f"{name} fails on your program: {said}\nIf the test expects what the "
                "docstrings promise, you have reproduced the fault. Now predict, look and fix."
            ).with_traceback(error.__traceback__) from None


def tests_of(report):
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
            f"{name} has a parameter. In this lab a test takes none: make its objects inside it."
        )
    return tests


def failure_on(source, name):
    """Run one test on another version of cafe.py. If it fails, return what it called there."""
    __tracebackhide__ = True
    program, calls = ModuleType(f"{PACKAGE}.cafe"), set()
    exec(compile(source, _FILE, "exec"), vars(program))
    spec = import_module(f"{PACKAGE}.test_my_fixes").__spec__
    tests = module_from_spec(spec)
    try:
        with _in_place_of_yours(program), _noting(calls), redirect_stdout(io.StringIO()):
            spec.loader.exec_module(tests)
            getattr(tests, name)()
    except _SKIPS:
        return None
    except NotImplementedError:
        raise
    except (Exception, *_CHECKS) as error:
        places = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
        assert all(code.co_name != "<module>" for code in places), (
            f"test_my_fixes.py cannot be imported beside the program as it was handed out: "
            f"{error!r}. Keep all code inside the tests, and import only the names that it had."
        )
        if isinstance(error, _CHECKS) or places[-1].co_filename == _FILE:
            return calls
        raise AssertionError(
            f"On the program as it was handed out, {name} stopped with {error!r}. That is a "
            "mistake in the test, and not the fault. Use the public names that the program had."
        ).with_traceback(error.__traceback__) from None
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


@contextmanager
def _noting(calls):
    """Note the program's methods as they are called. `course explain` does not see this run."""

    def note(frame, event, argument):
        if frame.f_code.co_filename == _FILE:
            calls.add(frame.f_code.co_qualname)

    before = sys.gettrace()
    sys.settrace(note)
    try:
        yield
    finally:
        sys.settrace(before)
