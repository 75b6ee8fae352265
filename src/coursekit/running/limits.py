"""The backstop for a child process: its time, its memory and what it has written.

The guard inside the child comes first, as it can name the line. This catches what it cannot see.
"""

import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

POLL_SECONDS = 0.1
_WALL_CLOCK_FACTOR = 20
_LOADING_FACTOR = 3
_SCRATCH_MB, _SCRATCH_FILES = 64, 1_000
_TOO_SLOW = "Your code ran for too long and was stopped. Look for something that never ends."


class Limits:
    """Counts processor time, so that a busy machine changes no result."""

    def __init__(self, pid: int, seconds: float, memory_mb: int, scratch: Path) -> None:
        self._pid, self._seconds, self._memory_mb, self._scratch = pid, seconds, memory_mb, scratch
        self._looked = time.monotonic()
        self.start_again()

    def start_again(self) -> None:
        """Give the child its time afresh, because it has moved on."""
        self._began = time.monotonic()
        self._cpu_at_start: float | None = None
        self._asleep = 0.0

    def broken(self, *, in_test: bool) -> str | None:
        """Return a message for the student if the child is past a limit."""
        now = time.monotonic()
        if now - self._looked < POLL_SECONDS:
            return None
        self._looked = now
        import psutil

        try:
            process = psutil.Process(self._pid)
            cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            sleeping = process.status() == psutil.STATUS_SLEEPING
        except psutil.Error:
            return None
        if self._cpu_at_start is None:
            self._cpu_at_start = cpu
        self._asleep = self._asleep + POLL_SECONDS if sleeping else 0
        allowed = self._seconds * (1 if in_test else _LOADING_FACTOR)
        if memory > self._memory_mb * 2**20:
            return f"Your code used more than {self._memory_mb} MB of memory, and was stopped."
        if max(cpu - self._cpu_at_start, self._asleep) > allowed:
            return _TOO_SLOW
        if now - self._began > allowed * _WALL_CLOCK_FACTOR:
            return _TOO_SLOW
        with suppress(OSError, RecursionError):
            sizes = [
                p.lstat().st_size for p in islice(self._scratch.rglob("*"), _SCRATCH_FILES + 1)
            ]
            if len(sizes) > _SCRATCH_FILES or sum(sizes) > _SCRATCH_MB * 2**20:
                return f"Your code wrote more than {_SCRATCH_MB} MB or {_SCRATCH_FILES:,} files."
        return None
