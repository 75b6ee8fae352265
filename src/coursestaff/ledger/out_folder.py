"""The folder that a grading writes to: it must be ours, and ours alone while we work."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, walk, write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import read_record, versioned
from coursestaff.ledger.grades import GRADING_MARKER

FOLDER_VERSION = 2
"""Version 1 has no ledger."""
_WRITTEN = ("grades.csv", "results.json", "report.html", "feedback", "sources", "base", "cache")
_KEPT = ("ledger.json", "attempts", "attempts.csv", "standings.json", "given")
_LIKENESS = ("likeness.html", "likeness.json", "public-answers")


@dataclass(frozen=True)
class _Ownership:
    """What GRADING_MARKER holds: a fingerprint of each sheet as it was last written."""

    written: dict[str, str] = field(default_factory=dict)


def _ownership(out: Path) -> _Ownership | None:
    remedy = "Restore it or move it away, then retry."
    return read_record(out / GRADING_MARKER, _Ownership, remedy, FOLDER_VERSION)


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Refuse a second run. The system frees the lock however this process ends."""
    from filelock import FileLock, Timeout

    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / ".course-grading.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise CourseError(
            f"Another `course grade` is writing to {out}. Wait for it, or give --out a new folder."
        ) from error
    try:
        yield
    finally:
        is_unused = not (out / GRADING_MARKER).exists()
        lock.release()
        with suppress(OSError):
            if is_unused:  # The command was refused, and should leave nothing behind.
                Path(lock.lock_file).unlink(missing_ok=True)
            if is_unused and is_new:
                out.rmdir()


def claim(out: Path) -> None:
    """Make sure that everything that grading will replace in `out` is its own."""
    if (ownership := _ownership(out)) is None:
        ours = (*_WRITTEN, *_KEPT, *_LIKENESS, "gradebook.csv")
        if found := [out / name for name in ours if (out / name).exists()]:
            raise CourseError(f"{found[0]} is not from a grading. Move it, or give another --out.")
    write(out / GRADING_MARKER, versioned(ownership or _Ownership(), FOLDER_VERSION))


def store_content(out: Path, files: dict[str, bytes]) -> str:
    """Keep an attempt's files in attempts/. Return the name of their folder."""
    content = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    mirror(out / "attempts" / content, files)
    return content


def read_folder(folder: Path) -> dict[str, bytes]:
    """Return the files below a folder, by their paths from it."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}


class Snapshot:
    """Some of a folder's files as they are, to put back if a command is refused part-way."""

    def __init__(self, out: Path, names: Iterable[str]) -> None:
        paths = (out / name for name in names)
        self._files = {path: path.read_bytes() if path.is_file() else None for path in paths}

    def restore(self) -> None:
        for path, content in self._files.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                write(path, content)


def dated(path: Path) -> Path:
    """Return a free name such as `grades-before-20261102-090500.csv`, for what is replaced."""
    stamp = f"{path.stem}-before-{datetime.now():%Y%m%d-%H%M%S}"
    names = ((f"{stamp}-{n}" if n > 1 else stamp) + path.suffix for n in count(1))
    return next(each for name in names if not (each := path.with_name(name)).exists())


def remove_sheet(path: Path) -> list[str]:
    """Remove a file that an instructor may have edited. If they had, keep theirs and say where."""
    written = (_ownership(path.parent) or _Ownership()).written
    if not path.is_file():
        return []
    if fingerprint(path.read_bytes()) == written.get(path.name):
        path.unlink()
        return []
    copy = path.rename(dated(path))
    state = "had been edited" if path.name in written else "may have been edited"
    advice = "Changes made with --adjust last through a regrade."
    return [f"{path.name} {state}, so it is kept as {copy.name}. {advice}"]


def replace_sheet(path: Path, text: str) -> list[str]:
    """Write such a file."""
    content = text.encode("utf-8")
    remarks = [] if contents_of(path) == content else remove_sheet(path)
    write(path, content)
    written = (_ownership(path.parent) or _Ownership()).written | {path.name: fingerprint(content)}
    write(path.with_name(GRADING_MARKER), versioned(_Ownership(written), FOLDER_VERSION))
    return remarks


def mirror(folder: Path, files: dict[str, bytes]) -> None:
    """Make a folder hold just these files. One that does so already is not touched."""
    if files and read_folder(folder) == files:
        return
    if folder.exists():  # A name may have changed its case, or gone from a folder to a file.
        shutil.rmtree(folder)
    for path, content in files.items():
        write(folder / path, content)
