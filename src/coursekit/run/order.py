"""How a job is handed to a child process: in a temporary folder of its own."""

import os
import pickle
import secrets
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from coursekit.run.job import Job


@dataclass(frozen=True)
class Order:
    """A job, less the cases that are `done`.

    Attributes:
        log: Where the child reports. It begins each line with `key`.
        scratch: The child's current folder.
    """

    job: Job
    done: frozenset[str]
    key: str
    log: Path
    scratch: Path

    @property
    def file(self) -> Path:
        """Where the order itself is, pickled."""
        return self.log.with_name("order")


@contextmanager
def written(job: Job, done: Collection[str]) -> Iterator[Order]:
    """Lay out an order, and clear away whatever the child leaves."""
    folder = Path(tempfile.mkdtemp(prefix="course-")).resolve()
    log, scratch = folder / "log", folder / "scratch"
    try:
        scratch.mkdir()
        log.touch()
        sources = dict(job.sources)
        for stage in job.copied:
            sources[stage] = shutil.copytree(sources[stage], scratch / ".work" / stage)
        key = secrets.token_hex(8)
        order = Order(replace(job, sources=sources), frozenset(done), key, log, scratch)
        order.file.write_bytes(pickle.dumps(order))
        yield order
    finally:
        with suppress(OSError):  # On Windows, a program that the child started may still be there.
            _remove(folder)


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
