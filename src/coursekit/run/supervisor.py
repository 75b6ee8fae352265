"""Runs a suite in a child process, and starts another when a test takes the child down.

A result is charged to the student only if their code caused it. Anything else is tried again,
and raises MachineTrouble if it lasts.
"""

import errno
import json
import os
import tempfile
from collections.abc import Callable, Mapping
from typing import BinaryIO

from coursekit.model.errors import MachineTrouble
from coursekit.model.scoring import CaseResult
from coursekit.run import events
from coursekit.run.job import Job, Run
from coursekit.run.launcher import Process, current_launcher
from coursekit.run.limits import POLL_SECONDS, Limits
from coursekit.run.order import Order, written

_ENDED = "Your code ended the whole program, as os._exit() or a crash does."
_STOPS_AT_FULL_TIME = 3
_TRIES = 3
_NO_ROOM = tuple(os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.ENFILE))

Start = Callable[[Order], Process]


class _PastLimit(Exception):
    """The child was stopped for what the student's code did."""


def _in_this_python(order: Order) -> Process:
    child = current_launcher().warm(order.job.course.root)
    child.start(order.file)
    return child


def supervise(
    job: Job, *, known: Mapping[str, CaseResult] | None = None, start: Start = _in_this_python
) -> Run:
    """Run a job to its end. `known` results are taken as read, and their cases do not run."""
    run = _run_to_the_end(job, Run(dict(known or {})), start)
    messages = "\n".join((run.problem, *(result.message for result in run.results.values())))
    if any(sign in messages for sign in _NO_ROOM):
        _require_room()
        return _run_to_the_end(job, Run(dict(known or {})), start)
    return run


def _run_to_the_end(job: Job, run: Run, start: Start) -> Run:
    stops = troubles = 0
    exits: set[tuple[str | None, int | None]] = set()
    while True:
        # Code that has hung several tests already is not waited for as long again.
        seconds = job.course.test_seconds * (2 if stops < _STOPS_AT_FULL_TIME else 0.5)
        try:
            status = _run_child(job, run, seconds, start)
        except _PastLimit as limit:
            stops += 1
            reason = str(limit)
        except OSError as trouble:
            _require_room()
            if (troubles := troubles + 1) < _TRIES:
                continue
            raise MachineTrouble(
                f"This computer could not run the tests: {str(trouble).rstrip('.')}. "
                "No score was recorded. Fix that, and run the same command again."
            ) from trouble
        else:
            if run.finished:
                return run
            _require_room()
            if (run.current, status) not in exits:
                exits.add((run.current, status))
                continue
            reason = _ENDED  # Twice in one place is the code's doing. Once may be chance.
        if not run.stop(reason) or job.stop_at_failure:
            return run


def _run_child(job: Job, run: Run, seconds: float, start: Start) -> int | None:
    """Return the child's exit status. An OSError is trouble that cannot be the student's."""
    run.began, run.current = False, None
    with written(job, run.results) as order, order.log.open("rb") as log:
        child = start(order)
        try:
            limits = Limits(seconds, job.course.memory_mb, order.scratch, child.overhead_mb)
            _follow(child, run, log, order.key, limits)
            return child.status
        finally:
            child.stop()


def _follow(child: Process, run: Run, log: BinaryIO, key: str, limits: Limits) -> None:
    """Take in what the child reports, until it has finished or ended."""
    unread = b""
    while True:
        ended = child.has_ended(POLL_SECONDS)
        *lines, unread = (unread + log.read()).split(b"\n")
        for line in lines:
            try:
                run.record(_event_in(line, key))
                limits.start_again()
            except (ValueError, RecursionError):
                run.forged = True
        if run.finished:
            return
        if ended and (child.was_lost or not run.began):
            raise OSError(" ".join([f"Python ended with status {child.status}.", *child.said]))
        if ended:
            return
        pid = child.pid if run.began else None
        if reason := limits.broken(pid, in_test=run.current is not None):
            raise _PastLimit(reason)
        if limits.stalled:
            raise OSError("it is too busy, or the process was paused.")


def _event_in(line: bytes, key: str) -> events.Event:
    start, _, text = line.partition(b" ")
    if start != key.encode():
        raise ValueError("A line without the run's key is not the runner's.")
    return events.decode(json.loads(text))


def _require_room() -> None:
    """Make sure that a full disk is not the cause."""
    folder = tempfile.tempdir or "the temporary folder"
    try:
        with tempfile.TemporaryFile() as file:
            file.write(bytes(2**20))
    except OSError as error:
        raise MachineTrouble(
            f"Cannot write in {folder}: {error.strerror}. No score was recorded. Make room there, "
            "or set TMPDIR to another folder, and run the same command again."
        ) from error
