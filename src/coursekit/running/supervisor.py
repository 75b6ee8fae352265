"""Runs a suite in a child process, and starts another when a test takes the child down."""

import json
import multiprocessing
import os
import secrets
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from coursekit.course import Course, Stage
from coursekit.errors import CourseError
from coursekit.loader import Sources
from coursekit.running.limits import POLL_SECONDS, Limits
from coursekit.scoring import Result

_ENDED = "Your code ended the whole program, as os._exit() or a crash does."
_STOPS_AT_FULL_TIME = 3


@dataclass(frozen=True)
class Job:
    """A suite, and the code to run it on.

    Attributes:
        prepare: Called first in the child, with its scratch folder. It must be picklable.
        stop_at_failure: For callers that need only to know whether anything fails.
        loops: The module and line of loops known to be endless, which are stopped sooner.
    """

    course: Course
    stage: Stage
    sources: Sources
    prepare: Callable[[Path], None] | None = None
    stop_at_failure: bool = False
    loops: frozenset[tuple[str, int]] = frozenset()


@dataclass
class Run:
    """What came of a job.

    Attributes:
        cases: The id of every case that was collected.
        problem: Why some cases have no result, if any have none.
        forged: Whether something other than the runner wrote to the runner's log.
        loops: The loops that had to be stopped.
    """

    results: dict[str, Result] = field(default_factory=dict)
    cases: list[str] = field(default_factory=list)
    problem: str = ""
    forged: bool = False
    loops: frozenset[tuple[str, int]] = frozenset()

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
    job: Job,
    *,
    fresh: bool = False,
    meanwhile: Callable[[], object] | None = None,
    known: Mapping[str, Result] | None = None,
) -> Run:
    """Run a job to its end.

    Args:
        fresh: Start a new interpreter, as a caller that is itself inside pytest must.
        meanwhile: Something to get on with while the first child works.
        known: Results to take as read, for cases that need not run.
    """
    run = Run(dict(known or {}))
    context: Any = multiprocessing.get_context("fork" if can_fork() and not fresh else "spawn")
    stops = 0
    while True:
        with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
            scratch, path = Path(folder, "scratch"), Path(folder, "log")
            scratch.mkdir()
            path.touch()
            key = secrets.token_hex(8)
            child = context.Process(target=_child, args=(job, scratch, path, key, set(run.results)))
            child.start()
            try:
                if meanwhile:
                    meanwhile()
                    meanwhile = None
                # Code that has hung several tests already is not waited for as long again.
                seconds = job.course.test_seconds * (2 if stops < _STOPS_AT_FULL_TIME else 0.5)
                limits = Limits(child.pid, seconds, job.course.memory_mb, scratch)
                with path.open("rb") as stream:
                    log = _Log(run, stream, key)
                    reason = _follow(child, log, limits)
            finally:
                child.kill()
                child.join()
        if log.finished:
            return run
        if log.current is None:
            run.problem = run.problem or f"{reason} It happened before any test could start."
            return run
        run.results[log.current] = Result(log.current, "failed", reason)
        stops += reason != _ENDED
        if job.stop_at_failure:
            return run


def _follow(child: Any, log: "_Log", limits: Limits) -> str:
    """Wait for the child, and return the reason to give if it did not finish."""
    from multiprocessing.connection import wait  # Here, as a browser's Python cannot import it.

    while True:
        if wait([child.sentinel], POLL_SECONDS):
            time.sleep(0.002)  # It is ending, or has only closed the pipe that would tell us so.
        alive = child.is_alive()
        if log.read():
            limits.start_again()
        if log.finished or not alive:
            return _ENDED
        if reason := limits.broken(in_test=log.current is not None):
            return reason


class _Log:
    """Reads what the child reports. A line without the run's key is not the runner's."""

    def __init__(self, run: Run, stream: BinaryIO, key: str) -> None:
        self.current: str | None = None
        self.finished = False
        self._run, self._stream, self._key = run, stream, key.encode()
        self._unread = b""

    def read(self) -> bool:
        """Take in the new lines. Return whether there were any."""
        *lines, self._unread = (self._unread + self._stream.read()).split(b"\n")
        progressed = False
        for line in lines:
            key, _, text = line.partition(b" ")
            try:
                if key != self._key:
                    raise ValueError("not the runner's line")
                self._record(json.loads(text))
                progressed = True
            except (ValueError, TypeError, RecursionError, OverflowError):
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
            case {"loops": list(loops)}:
                self._run.loops = frozenset((str(module), int(line)) for module, line in loops)
            case {"finished": True}:
                self.finished = True


def _child(job: Job, scratch: Path, log: Path, key: str, done: set[str]) -> None:
    stream = log.open("ab", buffering=0)

    def send(event: dict[str, Any]) -> None:
        stream.write(f"{key} {json.dumps(event)}\n".encode())

    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    if job.prepare and sys.platform == "linux":  # Drop the parent's pipes, which carry pickles.
        for name in os.listdir("/proc/self/fd"):  # noqa: PTH208
            with suppress(OSError):
                if stat.S_ISFIFO(os.fstat(int(name)).st_mode):
                    os.dup2(nowhere, int(name))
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
        stop, loops = job.stop_at_failure, job.loops
        run_here(job.course, job.stage, job.sources, send, done, stop_at_failure=stop, loops=loops)
    os._exit(0)  # Wait for no thread or exit handler that the code under test left behind.
