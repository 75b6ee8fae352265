"""The backstop for a child process: its time, its memory and what it has written.

The guard inside the child comes first, as it can name the line. This catches what it cannot see.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.1
LARGEST_FILE_MB, SCRATCH_MB, SCRATCH_FILES = 16, 64, 1_000
TOO_SLOW = "Your code ran for too long and was stopped. Look for something that never ends."
_STALL_FACTOR = 20
_LOADING_FACTOR = 3
_WHOLE_RUN_FACTOR = 50  # Code can forge the signs that it has moved on.
_LONGEST_LOOK = 5 * POLL_SECONDS


class Limits:
    """Counts the time that the child works or chooses to wait, and no other.

    So a machine that is busy, or asleep for a while, changes no result.
    """

    def __init__(self, seconds: float, memory_mb: int, scratch: Path, overhead_mb: int = 0) -> None:
        self._overhead_mb = overhead_mb
        self._seconds, self._memory_mb, self._scratch = seconds, memory_mb, scratch
        self._looked = time.monotonic()
        self._waited_in_all = 0.0
        self.start_again()

    def start_again(self) -> None:
        """Give the child its time afresh, because it has moved on."""
        self._cpu: float | None = None
        self._worked = self._waited = self._watched = 0.0

    @property
    def stalled(self) -> bool:
        """Whether the child has had no chance to run for far too long."""
        return self._watched > max(self._seconds, 3) * _STALL_FACTOR

    def broken(self, pid: int | None, *, in_test: bool) -> str | None:
        """Return a message for the student if the child is past a limit."""
        now = time.monotonic()
        if now - self._looked < POLL_SECONDS:
            return None
        # After a longer gap than this, we were not running either.
        passed, self._looked = min(now - self._looked, _LONGEST_LOOK), now
        self._watched += passed
        if pid is None:
            return None
        import psutil

        try:
            process = psutil.Process(pid)
            cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
            status = process.status()
        except psutil.Error:
            return None
        worked, self._cpu = 0 if self._cpu is None else cpu - self._cpu, cpu
        self._worked += worked
        # Windows and macOS call a blocked process "running", so there the sign is that it is idle.
        could_wait = psutil.STATUS_SLEEPING if sys.platform == "linux" else psutil.STATUS_RUNNING
        if status in (psutil.STATUS_SLEEPING, could_wait) and worked < passed / 20:
            self._waited += passed
            self._waited_in_all += passed
        if memory > (self._memory_mb + self._overhead_mb) * 2**20:
            return f"Your code used more than {self._memory_mb} MB of memory, and was stopped."
        if max(self._worked, self._waited) > self._seconds * (1 if in_test else _LOADING_FACTOR):
            return TOO_SLOW
        if cpu + self._waited_in_all > self._seconds * _WHOLE_RUN_FACTOR:
            return TOO_SLOW
        if _wrote_too_much(pid, self._scratch):
            return f"Your code wrote more than {SCRATCH_MB} MB or {SCRATCH_FILES:,} files."
        return None


def _wrote_too_much(pid: int, scratch: Path) -> bool:
    sizes, waiting = _deleted_but_held(pid, scratch), [str(scratch)]
    while waiting and len(sizes) <= SCRATCH_FILES:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    sizes.append(entry.stat(follow_symlinks=False).st_size)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # It was deleted just now.
        except OSError:
            return sys.platform == "linux"  # Too deep or locked, so it could hide anything.
    return len(sizes) > SCRATCH_FILES or sum(sizes) > SCRATCH_MB * 2**20


def _deleted_but_held(pid: int, scratch: Path) -> list[int]:
    """Return the sizes of files that have no name, and take room while they are open or mapped."""
    sizes: dict[int, int] = {}
    with suppress(OSError):  # Only Linux has these, and only Linux has the sandbox.
        for line in Path(f"/proc/{pid}/maps").read_bytes().splitlines():
            if line.endswith(b"(deleted)") and bytes(scratch) in line:
                sizes[int(line.split()[4])] = LARGEST_FILE_MB * 2**20
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if not (about := link.stat()).st_nlink:
                    sizes[about.st_ino] = about.st_size
    return list(sizes.values())
