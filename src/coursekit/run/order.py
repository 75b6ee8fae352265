"""How a job is handed to a child process: in a temporary folder of its own."""

import os
import pickle
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from coursekit.run.job import Job


@dataclass(frozen=True)
class Order:
    """A job, less the cases that are `done`. The child begins each line of its log with `key`."""

    job: Job
    key: str
    done: frozenset[str]


@dataclass(frozen=True)
class OrderFolder:
    """Where the parts of one order are."""

    path: Path

    @property
    def order(self) -> Path:
        return self.path / "order"

    @property
    def log(self) -> Path:
        return self.path / "log"

    @property
    def scratch(self) -> Path:
        """The child's current folder."""
        return self.path / "scratch"

    def copy_of(self, stage: str) -> Path:
        """Return the place for one of the job's `copied` stages."""
        return self.scratch / ".work" / stage


@contextmanager
def written(order: Order) -> Iterator[OrderFolder]:
    """Lay out an order, and clear away whatever the child leaves."""
    folder = OrderFolder(Path(tempfile.mkdtemp(prefix="course-")).resolve())
    try:
        folder.scratch.mkdir()
        folder.log.touch()
        folder.order.write_bytes(pickle.dumps(order))
        for stage in order.job.copied:
            shutil.copytree(order.job.sources[stage], folder.copy_of(stage))
        yield folder
    finally:
        with suppress(OSError):  # On Windows, a program that the child started may still be there.
            _remove(folder.path)


def _remove(top: Path) -> None:
    """Delete a tree of any depth, by moving each folder up to the top before emptying it."""
    names = count()
    waiting = [top]
    while waiting:
        with os.scandir(folder := waiting.pop()) as listing:
            entries = list(listing)
        for entry in entries:
            # A junction on Windows is a link that `is_dir` does not own up to.
            is_link = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
            if entry.is_dir(follow_symlinks=False) and not is_link:
                Path(entry).chmod(0o700)
                waiting.append(Path(entry).rename(top / f"gone{next(names)}"))
            else:
                Path(entry).unlink()
        if folder != top:
            folder.rmdir()
    top.rmdir()
