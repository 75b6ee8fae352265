"""Starts the processes that suites run in, and keeps one ready so that the next starts at once."""

import atexit
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from coursekit.model.errors import BrokenCourse, MachineTrouble

STARTED, ENDED = "@started", "@ended"
_PROGRAM = (
    "import json, sys; sys.path[:], *given = json.loads(sys.argv.pop()); "
    "from coursekit.run.child import main; main(*given)"
)
_SAID_LINES = 3
_threads = threading.local()


def can_fork() -> bool:
    """Whether a child can start as a copy of a process. COURSE_NO_FORK=1 says no."""
    return sys.platform == "linux" and not os.environ.get("COURSE_NO_FORK")


def die_with_parent() -> None:
    """Have the kernel end this process when the one that started it ends, where it can."""
    if sys.platform == "linux":
        import ctypes

        parent = os.getppid()
        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG
        if os.getppid() != parent:
            os._exit(1)


class Process(Protocol):
    """Something that is running a job.

    Attributes:
        pid: The id of the process that runs the job, once that has started.
        status: That process's exit status, once it has ended.
        overhead_mb: The memory that it needs beyond a Python's, which is not the job's doing.
    """

    pid: int | None
    status: int | None
    overhead_mb: int

    @property
    def said(self) -> list[str]:
        """The last lines that it printed, which say why if it could not start."""

    @property
    def was_lost(self) -> bool:
        """Whether the job ended in a way that no test can bring about."""

    def has_ended(self, wait: float) -> bool:
        """Wait a little for the job to end."""

    def stop(self) -> None:
        """End the job, if it is still running."""

    def close(self) -> None:
        """End it altogether."""


_Kept = TypeVar("_Kept", bound=Process)


class Child:
    """A Python with pytest loaded, which is a `Process` once it has been given a job."""

    overhead_mb = 0

    def __init__(self, settings: Path, environment: Mapping[str, str], preload: str) -> None:
        self.pid: int | None = None
        self.status: int | None = None
        self.said: list[str] = []
        self._forks = can_fork()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        path = [entry for entry in sys.path if Path(entry).is_absolute()]
        arguments = json.dumps([path, str(settings), self._forks, preload])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Windows cannot rename a folder that is in use.
            cwd=Path(tempfile.gettempdir()).anchor,
            env=environment,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as stream:
            for line in iter(lambda: stream.readline(1_000), b""):
                self._lines.put(line.decode("utf-8", "replace").strip())
        self._lines.put(None)

    @property
    def is_ready(self) -> bool:
        """Whether it can take a job."""
        return self._process.poll() is None and (self._forks or self.pid is None)

    @property
    def was_lost(self) -> bool:
        """Whether the job ended because the process that forked it did. No test can do that."""
        return self._forks and self._process.poll() is not None

    def start(self, order: Path) -> None:
        """Hand it the order in this file."""
        assert self._process.stdin is not None
        self.pid = self.status = None
        with suppress(OSError, ValueError):  # It has ended, which `has_ended` will find.
            self._process.stdin.write(f"{json.dumps(str(order))}\n".encode())
            self._process.stdin.flush()

    def has_ended(self, wait: float) -> bool:
        """Wait a little for the job to end."""
        with suppress(queue.Empty):
            while self.status is None:
                line = self._lines.get(timeout=wait)
                if line is None:
                    self.status = self._process.wait()
                elif line.startswith(STARTED):
                    self.pid = int(line.split()[1])
                elif line.startswith(ENDED):
                    self.status = int(line.split()[1])
                elif line:
                    self.said = [*self.said, line][-_SAID_LINES:]
        return self.status is not None

    def stop(self) -> None:
        """End the job, if it is still running."""
        if self.has_ended(0):
            return
        if self._forks and self.pid and sys.platform == "linux":
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            if self.has_ended(5):
                return
        self.close()

    def close(self) -> None:
        """End it altogether."""
        assert self._process.stdin is not None
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


class Launcher:
    """The children of one thread."""

    def __init__(self, environment: Mapping[str, str] | None = None, preload: str = "") -> None:
        """Take the children's environment, if not this process's, and a module to `preload()`."""
        self._environment, self._preload = environment, preload
        self._children: list[Child] = []
        self._kept: Process | None = None
        self._made_for: object = None
        self._is_closed = False
        self._lock = threading.Lock()

    def warm(self, root: Path, runs: int = 1) -> Child:
        """Begin to get ready for so many runs in this course. Return the child for the first."""
        settings = root / "pyproject.toml"
        given = os.environ if self._environment is None else self._environment
        environment = {name: text for name, text in given.items() if not name.startswith("PYTEST_")}
        environment["PYTHONHASHSEED"] = "0"  # Sets of text then have the same order every time.
        try:
            wanted = settings.read_bytes(), environment, can_fork()
        except OSError as error:
            raise BrokenCourse(
                f"Cannot read {settings}. If the folder was moved, start again in its new place."
            ) from error
        with self._lock:
            if self._is_closed:
                raise MachineTrouble("The run was stopped.")
            kept = [
                child for child in self._children if child.is_ready and wanted == self._made_for
            ]
            for child in set(self._children) - set(kept):
                child.close()
            self._children, self._made_for = kept, wanted
            while len(kept) < (1 if can_fork() else runs):
                kept.append(Child(settings, environment, self._preload))
            return kept[0]

    def keep(self, process: _Kept) -> _Kept:
        """Take charge of a process that this thread started in another way, to `close` it too."""
        with self._lock:
            if self._is_closed:
                process.close()
                raise MachineTrouble("The run was stopped.")
            self._kept = process
        return process

    def close(self) -> None:
        """End every child, and start no more. Any thread may call this."""
        with self._lock:
            self._is_closed = True
            for child in filter(None, (*self._children, self._kept)):
                child.close()


def current_launcher() -> Launcher:
    """Return this thread's launcher."""
    if not hasattr(_threads, "launcher"):
        use_launcher(Launcher())
        atexit.register(_threads.launcher.close)
    launcher: Launcher = _threads.launcher
    return launcher


def use_launcher(launcher: Launcher) -> None:
    """Make this the thread's launcher."""
    _threads.launcher = launcher
