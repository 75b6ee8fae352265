"""One run of a suite, in this process."""

from collections.abc import Callable, Collection, Generator

import pytest

from coursekit.guard.accidents import EndlessLoop
from coursekit.outline import suite_files
from coursekit.running import events
from coursekit.running.job import QUIET, Job
from coursekit.running.recorder import Recorder

Send = Callable[[events.Event], None]


def run_here(job: Job, send: Send, done: Collection[str] = ()) -> None:
    """Run a job's suite, except the cases in `done`, and `send` each step as it happens."""
    course, stage = job.course, job.stage
    recorder = Recorder(course, job.sources)
    recorder.guard.caught.update(dict.fromkeys(job.loops, EndlessLoop))
    settings = ["-c", str(course.root / "pyproject.toml"), f"--rootdir={course.root}"]
    pytest.main(
        [*QUIET, *settings, f"--confcutdir={stage.suite}", *map(str, suite_files(stage))]
        + ["--continue-on-collection-errors"]
        + ["-x"] * job.stop_at_failure,
        plugins=[recorder, _Sender(recorder, send, done)],
    )


class _Sender:
    def __init__(self, recorder: Recorder, send: Send, done: Collection[str]) -> None:
        self._recorder = recorder
        self._send = send
        self._done = done

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        recorder = self._recorder
        self._send(events.Collected(tuple(recorder.results), recorder.collection_error))
        graded = filter(recorder.task_of, items)
        items[:] = [item for item in graded if recorder.id_of(item) not in self._done]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        case = self._recorder.id_of(item)
        self._send(events.CaseStarted(case))
        outcome = yield
        loops = frozenset(self._recorder.guard.caught)
        self._send(events.CaseEnded(self._recorder.results[case], loops))
        return outcome

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            self._send(events.Finished())
