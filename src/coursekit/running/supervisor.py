"""Runs a suite in a child process, and starts another when a test takes the child down."""

import json
import multiprocessing
import os
import secrets
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from coursekit.errors import CourseError
from coursekit.running import events
from coursekit.running.job import Job, Run
from coursekit.running.limits import POLL_SECONDS, Limits
from coursekit.scoring import CaseResult

_ENDED = "Your code ended the whole program, as os._exit() or a crash does."
_STOPS_AT_FULL_TIME = 3


def can_fork() -> bool:
    """Whether a child can start as a copy of this process. COURSE_NO_FORK=1 says no."""
    return sys.platform == "linux" and not os.environ.get("COURSE_NO_FORK")


def supervise(
    job: Job,
    *,
    fresh: bool = False,
    meanwhile: Callable[[], object] | None = None,
    known: Mapping[str, CaseResult] | None = None,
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
                    reason = _follow(child, run, _Log(run, stream, key), limits)
            finally:
                child.kill()
                child.join()
        if run.finished or not run.stop(reason) or job.stop_at_failure:
            return run
        stops += reason != _ENDED


def _follow(child: Any, run: Run, log: "_Log", limits: Limits) -> str:
    """Wait for the child, and return the reason to give if it did not finish."""
    from multiprocessing.connection import wait  # Here, as a browser's Python cannot import it.

    while True:
        if wait([child.sentinel], POLL_SECONDS):
            time.sleep(0.002)  # It is ending, or has only closed the pipe that would tell us so.
        alive = child.is_alive()
        if log.read():
            limits.start_again()
        if run.finished or not alive:
            return _ENDED
        if reason := limits.broken(in_test=run.current is not None):
            return reason


class _Log:
    """Reads what the child reports. A line without the run's key is not the runner's."""

    def __init__(self, run: Run, stream: BinaryIO, key: str) -> None:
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
                self._run.record(events.decode(json.loads(text)))
                progressed = True
            except (ValueError, RecursionError):
                self._run.forged = True
        return progressed


def _child(job: Job, scratch: Path, log: Path, key: str, done: set[str]) -> None:
    stream = log.open("ab", buffering=0)

    def send(event: events.Event) -> None:
        stream.write(f"{key} {json.dumps(events.encode(event))}\n".encode())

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
    from coursekit.running.in_process import run_here

    try:
        if job.prepare:
            job.prepare(scratch)
    except CourseError as error:
        send(events.SetUpFailed(str(error)))
    else:
        run_here(job, send, done)
    os._exit(0)  # Wait for no thread or exit handler that the code under test left behind.
