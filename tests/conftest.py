"""How the full course's tests run: which are left out, when that fails, and on how many cores.

An instructor who has changed the stages says so in tests/adapted.txt. Without that file,
`COURSE_CI=1` makes a failure of every test that is skipped or left out.
"""

import os
import pickle
from importlib.util import find_spec
from pathlib import Path

import pytest

from coursekit.run.pool import cores
from coursekit.run.recorder import Recorder

TESTS = Path(__file__).parent
IS_ADAPTED = (TESTS / "adapted.txt").is_file()
ALL_MUST_RUN = os.environ.get("COURSE_CI") == "1" and not IS_ADAPTED
MISSING = [name for name in ("hatchling", "hypothesis", "jinja2", "mkdocs") if not find_spec(name)]
collect_ignore = ["browser", "compatibility", "course", "coursekit"] if MISSING else []


def pytest_configure(config):
    config.addinivalue_line("markers", "long: left out of `.ci/run`, unless it is given --all")
    config.addinivalue_line(
        "markers", "published: plays the stages as published, so is skipped on an adapted course"
    )


def pytest_report_header(config):
    if MISSING and config.getoption("solutions"):
        return (
            "Some tests of the tools are left out. `python start.py pytest --solutions` runs all."
        )
    return None


# An adapted course


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("browser", "casino"):
            item.add_marker("published")
        if IS_ADAPTED and item.get_closest_marker("published"):
            item.add_marker(pytest.mark.skip("tests/adapted.txt says that the stages have changed"))


def pytest_terminal_summary(terminalreporter):
    failures = [*terminalreporter.getreports("failed"), *terminalreporter.getreports("error")]
    if any("published" in getattr(report, "keywords", ()) for report in failures):
        terminalreporter.write_line(
            "A test that plays the published stages failed. If you have adapted them for your "
            "own course, create tests/adapted.txt, and such tests are skipped."
        )


# No test goes quiet


def fail_if_skipped(report):
    if ALL_MUST_RUN and report.skipped:
        reason = vars(report).pop("wasxfail") if hasattr(report, "wasxfail") else report.longrepr[2]
        report.outcome = "failed"
        report.longrepr = f"With COURSE_CI=1 every test must run and pass. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_ignore_collect(collection_path, config):
    is_ignored = yield
    if is_ignored and ALL_MUST_RUN and config.getoption("solutions"):
        is_test_folder = collection_path.parent == TESTS and any(collection_path.glob("test_*.py"))
        if is_test_folder or collection_path.match("test_*.py"):
            advice = f" Install {', '.join(MISSING)}." if MISSING else ""
            message = f"With COURSE_CI=1 every test must run, but {collection_path} is left out."
            pytest.fail(message + advice, pytrace=False)
    return is_ignored


# Every core


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    if should_use_every_core(config):
        config.option.numprocesses = cores()
        if config.option.dist == "no":
            # A file's tests share slow fixtures, and the slow files should not all come last.
            config.option.dist = "loadfile"
            config.option.loadscopereorder = False
    return (yield)


def should_use_every_core(config):
    """Only for the whole of `pytest --solutions`, and not if someone is watching it run."""
    option = config.option
    if not config.pluginmanager.hasplugin("xdist") or hasattr(config, "workerinput"):
        return False
    is_whole = option.solutions and config.args_source is not pytest.Config.ArgsSource.ARGS
    is_watched = option.usepdb or option.trace or option.capture == "no" or option.collectonly
    return is_whole and not is_watched and option.numprocesses is None and cores() > 1


def results_of(config):
    [recorder] = [each for each in config.pluginmanager.get_plugins() if isinstance(each, Recorder)]
    return recorder.results


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    """In a worker, send the graded results to the process that shows the points."""
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["results"] = pickle.dumps(results_of(session.config))


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Take a worker's results. It has the cases that the others ran too, as "not run"."""
    if sent := getattr(node, "workeroutput", {}).get("results"):
        results = results_of(node.config)
        for case, result in pickle.loads(sent).items():
            if case not in results or result.status != "not run":
                results[case] = result
