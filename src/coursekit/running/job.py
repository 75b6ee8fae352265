"""One run of some suites, in this process."""

from collections.abc import Callable, Collection, Generator
from dataclasses import asdict
from typing import Any

import pytest

from coursekit.course import Course, Stage
from coursekit.loader import Sources
from coursekit.outline import suite_files
from coursekit.scoring import Result
from coursekit.testing.grading import Grading
from coursekit.testing.guard import EndlessLoop

Send = Callable[[dict[str, Any]], None]

QUIET = [
    "--import-mode=importlib",
    "--disable-plugin-autoload",
    "--noconftest",
    "--capture=sys",
    "--override-ini=addopts=",
    *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging", "warnings")),
    *(f"-pno:{name}" for name in ("doctest", "junitxml", "pastebin", "unittest", "terminal")),
    *(f"-pno:{name}" for name in ("unraisableexception", "threadexception", "debugging")),
]
"""Options for a pytest run that prints nothing and loads only what a suite needs."""


def run_here(
    course: Course,
    stage: Stage,
    sources: Sources,
    send: Send = lambda event: None,
    done: Collection[str] = (),
    *,
    stop_at_failure: bool = False,
    loops: Collection[tuple[str, int]] = (),
) -> list[Result]:
    """Run a stage's suite, except the cases in `done`, and `send` each step as it happens."""
    grading = Grading(course, sources)
    grading.guard.caught.update(dict.fromkeys(loops, EndlessLoop))
    settings = ["-c", str(course.root / "pyproject.toml"), f"--rootdir={course.root}"]
    pytest.main(
        [*QUIET, *settings, f"--confcutdir={stage.suite}", *map(str, suite_files(stage))]
        + ["--continue-on-collection-errors"]
        + ["-x"] * stop_at_failure,
        plugins=[grading, _Progress(grading, send, done)],
    )
    return list(grading.results.values())


class _Progress:
    def __init__(self, grading: Grading, send: Send, done: Collection[str]) -> None:
        self._grading = grading
        self._send = send
        self._done = done

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self._send({"cases": list(self._grading.results), "error": self._grading.collection_error})
        graded = filter(self._grading.task_of, items)
        items[:] = [item for item in graded if self._grading.id_of(item) not in self._done]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        test_id = self._grading.id_of(item)
        self._send({"start": test_id})
        outcome = yield
        if caught := self._grading.guard.caught:
            self._send({"loops": list(caught)})
        self._send({"result": asdict(self._grading.results[test_id])})
        return outcome

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            self._send({"finished": True})
