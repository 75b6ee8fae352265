"""Runs a suite in a child process, and starts another when a test takes the child down."""

import json
import multiprocessing
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from coursekit.course import Course, Stage
from coursekit.errors import CourseError
from coursekit.loader import Sources
from coursekit.scoring import Result

_POLL_SECONDS = 0.1
_WALL_CLOCK_FACTOR = 10
_ENDED = "Your code ended the whole program, as os._exit() or a crash does."
_TOO_SLOW = "Your code ran for too long and was stopped. Look for something that never ends."
_TOO_BIG = "Your code used more than {} MB of memory. Look for a list that grows without end."


@dataclass(frozen=True)
class Job:
    """A suite, and the code to run it on.

    Attributes:
        prepare: Called first in the child, with its scratch folder. It must be picklable.
        stop_at_failure: For callers that need only to know whether anything fails.
    """

    course: Course
    stage: Stage
    sources: Sources
    prepare: Callable[[Path], None] | None = None
    stop_at_failure: bool = False


@dataclass
class Run:
    """What came of a job.

    Attributes:
        cases: The id of every case that was collected.
        problem: Why some cases have no result, if any have none.
        forged: Whether something other than the runner wrote to the runner's log.
    """

    results: dict[str, Result] = field(default_factory=dict)
    cases: list[str] = field(default_factory=list)
    problem: str = ""
    forged: bool = False

    def complete(self, expected: Collection[str] | None = None) -> list[Result]:
        """Return a result for every expected case. One that gave none has failed."""
        ids = self.cases if expected is None else expected
        return [self.results.get(i) or Result(i, "failed", self.missing.message) for i in ids]

    @property
    def missing(self) -> Result:
        """The result for a test that never reported."""
        return Result("", "failed", self.problem or "This test gave no result.")


def can_fork() -> bool:
    """Whether a child can start as a copy of this process. COURSE_NO_FORK=1 says no."""
    return sys.platform == "linux" and not os.environ.get("COURSE_NO_FORK")


def supervise(
    job: Job, *, fresh: bool = False, meanwhile: Callable[[], object] | None = None
) -> Run:
    """Run a job to its end.

    Args:
        fresh: Start a new interpreter, as a caller that is itself inside pytest must.
        meanwhile: Something to get on with while the first child works.
    """
    run = Run()
    context: Any = multiprocessing.get_context("fork" if can_fork() and not fresh else "spawn")
    while True:
        with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
            scratch, log = Path(folder, "scratch"), Path(folder, "log")
            scratch.mkdir()
            log.touch()
            key = secrets.token_hex(8)
            child = context.Process(target=_child, args=(job, scratch, log, key, set(run.results)))
            child.start()
            try:
                if meanwhile:
                    meanwhile()
                    meanwhile = None
                with log.open("rb") as stream:
                    watch = _Watch(job.course, run, stream, key)
                    reason = watch.until_exit(child)
            finally:
                child.kill()
                child.join()
        if watch.finished:
            return run
        if watch.current is None:
            run.problem = run.problem or f"{reason} It happened before any test could start."
            return run
        run.results[watch.current] = Result(watch.current, "failed", reason)
        if job.stop_at_failure:
            return run


class _Watch:
    """Follows one child's log, and its use of time and memory."""

    def __init__(self, course: Course, run: Run, log: BinaryIO, key: str) -> None:
        self.current: str | None = None
        self.finished = False
        self._course, self._run, self._log, self._key = course, run, log, key.encode()
        self._unread = b""

    def until_exit(self, child: Any) -> str:
        """Wait for the child, and return the reason to give if it did not finish."""
        # The guard inside the child comes first, as it can name the line. This is the backstop.
        cpu_at_progress, time_at_progress = 0.0, time.monotonic()
        while True:
            child.join(_POLL_SECONDS)
            alive = child.is_alive()
            progressed = self._read()
            if self.finished or not alive:
                return _ENDED
            cpu, megabytes = _usage(child.pid)
            if progressed:
                cpu_at_progress, time_at_progress = cpu, time.monotonic()
            if megabytes > self._course.memory_mb:
                return _TOO_BIG.format(self._course.memory_mb)
            allowed = self._course.test_seconds * (2 if self.current else 6)
            waited = time.monotonic() - time_at_progress
            if cpu - cpu_at_progress > allowed or waited > allowed * _WALL_CLOCK_FACTOR:
                return _TOO_SLOW

    def _read(self) -> bool:
        *lines, self._unread = (self._unread + self._log.read()).split(b"\n")
        progressed = False
        for line in lines:
            key, _, text = line.partition(b" ")
            try:
                if key != self._key:
                    raise ValueError("not the runner's line")
                self._record(json.loads(text))
                progressed = True
            except (ValueError, TypeError):
                self._run.forged = True
        return progressed

    def _record(self, event: dict[str, Any]) -> None:
        match event:
            case {"refused": str(reason)} if not self._run.cases:
                raise CourseError(reason)
            case {"cases": list(cases), "error": str(error)}:
                self._run.cases = self._run.cases or cases
                self._run.problem = error and f"The tests could not be loaded. {error}"
            case {"start": str(test_id)} if test_id not in self._run.results:
                self.current = test_id
            case {"result": dict(fields)} if all(isinstance(v, str) for v in fields.values()):
                result = Result(**fields)
                self._run.results.setdefault(result.id, result)
                self.current = None
            case {"finished": True}:
                self.finished = True


def _usage(pid: int) -> tuple[float, float]:
    """Return a process's processor seconds and megabytes."""
    import psutil

    try:
        process = psutil.Process(pid)
        return sum(process.cpu_times()[:2]), process.memory_info().rss / 2**20
    except psutil.Error:
        return 0, 0


def _child(job: Job, scratch: Path, log: Path, key: str, done: set[str]) -> None:
    stream = log.open("ab", buffering=0)

    def send(event: dict[str, Any]) -> None:
        stream.write(f"{key} {json.dumps(event)}\n".encode())

    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.chdir(scratch)
    os.environ.pop("PYTEST_ADDOPTS", None)
    os.environ.pop("PYTEST_PLUGINS", None)
    from coursekit.running.job import run_here

    try:
        if job.prepare:
            job.prepare(scratch)
    except CourseError as error:
        send({"refused": str(error)})
    else:
        run_here(
            job.course, job.stage, job.sources, send, done, stop_at_failure=job.stop_at_failure
        )
    os._exit(0)  # Wait for no thread or exit handler that the code under test left behind.
