"""Runs a suite in a child process, and starts another when a test takes the child down.

A result is charged to the student only if their code caused it. Anything else is tried again,
and raises MachineTrouble if it lasts.
"""

import errno
import json
import os
import secrets
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import BinaryIO

from coursekit.model.errors import MachineTrouble
from coursekit.model.scoring import CaseResult
from coursekit.run import events
from coursekit.run.job import Job, Run
from coursekit.run.launcher import Child, current_launcher
from coursekit.run.limits import POLL_SECONDS, Limits
from coursekit.run.order import Order, written

_ENDED = "Your code ended the whole program, as os._exit() or a crash does."
_STOPS_AT_FULL_TIME = 3
_TRIES = 3
_NO_ROOM = tuple(os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.ENFILE))


@dataclass(frozen=True)
class _PastLimit:
    """The child was stopped for what the student's code did."""

    reason: str


@dataclass(frozen=True)
class _Exited:
    """The child ended by itself, or something else ended it."""

    status: int | None


@dataclass(frozen=True)
class _Trouble:
    """The child did not finish, for a reason that cannot be the student's."""

    reason: str


def supervise(
    job: Job,
    *,
    meanwhile: Callable[[], object] | None = None,
    known: Mapping[str, CaseResult] | None = None,
) -> Run:
    """Run a job to its end.

    Args:
        meanwhile: Something to get on with while the child works.
        known: Results to take as read, for cases that need not run.
    """
    run = _run_to_the_end(job, Run(dict(known or {})), meanwhile)
    messages = "\n".join((run.problem, *(result.message for result in run.results.values())))
    if any(sign in messages for sign in _NO_ROOM):
        _require_room()
        return _run_to_the_end(job, Run(dict(known or {})), None)
    return run


def _run_to_the_end(job: Job, run: Run, meanwhile: Callable[[], object] | None) -> Run:
    stops = troubles = 0
    exits: set[tuple[str | None, int | None]] = set()
    while True:
        # Code that has hung several tests already is not waited for as long again.
        seconds = job.course.test_seconds * (2 if stops < _STOPS_AT_FULL_TIME else 0.5)
        ending = _run_child(job, run, seconds, meanwhile)
        if run.finished:
            return run
        if not isinstance(ending, _PastLimit):
            _require_room()
        match ending:
            case _PastLimit(reason):
                stops += 1
            case _Exited(status) if (run.current, status) in exits:
                reason = _ENDED  # Twice in one place is the code's doing. Once may be chance.
            case _Exited(status):
                exits.add((run.current, status))
                continue
            case _Trouble(reason):
                if (troubles := troubles + 1) < _TRIES:
                    continue
                raise MachineTrouble(
                    f"This computer could not run the tests: {reason} No score was recorded. "
                    "Fix that, and run the same command again."
                )
        if not run.stop(reason) or job.stop_at_failure:
            return run


def _run_child(
    job: Job, run: Run, seconds: float, meanwhile: Callable[[], object] | None
) -> _PastLimit | _Exited | _Trouble:
    run.began, run.current = False, None
    order = Order(job, secrets.token_hex(8), frozenset(run.results))
    try:
        child = current_launcher().warm(job.course.root)
        with written(order) as folder, folder.log.open("rb") as stream:
            child.start(folder.path)
            try:
                if meanwhile:
                    meanwhile()
                limits = Limits(seconds, job.course.memory_mb, folder.scratch)
                return _follow(child, run, _Log(run, stream, order.key), limits)
            finally:
                child.stop()
    except OSError as error:
        return _Trouble(f"{error}.")


def _follow(child: Child, run: Run, log: "_Log", limits: Limits) -> _PastLimit | _Exited | _Trouble:
    while True:
        ended = child.has_ended(POLL_SECONDS)
        if log.read():
            limits.start_again()
        if ended and (child.was_lost or not run.began):
            return _Trouble(" ".join([f"Python ended with status {child.status}.", *child.said]))
        if ended or run.finished:
            return _Exited(child.status)
        pid = child.pid if run.began else None
        if reason := limits.broken(pid, in_test=run.current is not None):
            return _PastLimit(reason)
        if limits.stalled:
            return _Trouble("it is too busy, or the process was paused.")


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
