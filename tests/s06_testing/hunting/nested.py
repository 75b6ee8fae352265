"""A pytest inside pytest, which collects one file and runs each test as often as it is asked."""

import os
import random
import warnings
from contextlib import contextmanager, nullcontext

import pytest

from coursekit.run.job import QUIET

from .steps import limited

_OPTIONS = [*(option for option in QUIET if option != "-pno:unittest"), "--assert=plain"]


def with_tests(module, path, work):
    """Collect `module`, and return `work(bench)` for the Bench that holds its tests."""
    bench = Bench(module, path, work)
    place = ["-c", os.devnull, f"--rootdir={path.parent}", f"--confcutdir={path.parent}"]
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        status = pytest.main([*_OPTIONS, *place, str(path)], plugins=[bench])
    if bench.crash:
        raise bench.crash
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if bench.result is None:
        raise RuntimeError(f"pytest could not run {path.name}: it ended with {status!r}.")
    return bench.result


class Bench:
    """The plugin that takes over collecting and running.

    Attributes:
        tests: One pytest item for each case.
        uncollected: The name, function and error of each test that pytest could not set out.
        watching: Surrounds each test and the making of its fixtures.
    """

    def __init__(self, module, path, work):
        self.tests = []
        self.uncollected = []
        self.watching = nullcontext
        self.result = self.crash = None
        self._module, self._path, self._work = module, path, work
        self._errors = []

    def run(self, test):
        """Run one case with fresh fixtures. Return what it raised, or None if it passed."""
        self._errors = []
        state = random.getstate()
        random.seed(0)  # Luck must not tell one run from another.
        try:
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        finally:
            random.setstate(state)
        return self._errors[0] if self._errors else None

    def pytest_configure(self, config):
        # Support for unittest reads these, though the debugger's plugin is switched off.
        config.option.trace = config.option.usepdb = False

    def pytest_collection(self, session):
        module = self._module

        class Served(pytest.Module):
            def _getobj(self):  # pytest's own import would go round the course's loader.
                return module

        self.tests = list(session.genitems(Served.from_parent(session, path=self._path)))
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, name, obj):
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            self.uncollected.append((name, obj, error))
            return []

    def pytest_runtestloop(self):
        try:
            self.result = self._work(self)
        except BaseException as error:  # The inner pytest would swallow it.
            self.crash = error
        return True

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self):
        with _contained(), self.watching():
            return (yield)

    pytest_runtest_call = pytest_runtest_setup

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self):
        with _contained():
            return (yield)

    def pytest_runtest_makereport(self, item, call):
        # pytest's own report would format a traceback, which takes longer than the test.
        if call.excinfo:
            self._errors.append(call.excinfo.value)
        outcome = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)


@contextmanager
def _contained():
    try:
        with limited():
            yield
    except pytest.exit.Exception as error:
        raise SystemExit from error
