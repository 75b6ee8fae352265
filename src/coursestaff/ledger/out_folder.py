"""The folder that a grading writes to: it must be ours, and ours alone while we work."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import read_record, versioned
from coursestaff.ledger.grades import GRADING_MARKER, RESULTS_VERSION

_WRITTEN = ("grades.csv", "results.json", "report.html", "feedback", "sources", "base", "cache")
_LIKENESS = ("likeness.html", "likeness.json", "public-answers")
_BESIDE = ("gradebook.csv", "feedback-upload.zip")


@dataclass(frozen=True)
class _Ownership:
    """What GRADING_MARKER holds: a fingerprint of each sheet as it was last written."""

    written: dict[str, str] = field(default_factory=dict)


def _ownership(out: Path) -> _Ownership | None:
    remedy = "Restore it or move it away, then retry."
    return read_record(out / GRADING_MARKER, _Ownership, remedy, RESULTS_VERSION)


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


def claim(out: Path, submissions: Path) -> None:
    """Make sure that everything that grading will replace in `out` is its own."""
    if submissions.is_relative_to(out / "sources") or submissions == out:
        raise CourseError("--out must not be the folder of submissions. Name a new folder.")
    if _ownership(out) is None:
        if found := [out / name for name in (*_WRITTEN, *_LIKENESS) if (out / name).exists()]:
            raise CourseError(
                f"{found[0]} is not from an earlier grading. Give --out a new folder."
            )
        write(out / GRADING_MARKER, versioned(_Ownership(), RESULTS_VERSION))


def dated(path: Path) -> Path:
    """Return a free name such as `grades-before-20261102-090500.csv`, for what is replaced."""
    stamp = f"{path.stem}-before-{datetime.now():%Y%m%d-%H%M%S}"
    names = ((f"{stamp}-{n}" if n > 1 else stamp) + path.suffix for n in count(1))
    return next(each for name in names if not (each := path.with_name(name)).exists())


def keep_copy(out: Path) -> Path:
    """Copy the results to a folder inside `out`, which every command can use in its place."""
    copy = dated(out / "results")
    names = (*_WRITTEN, *_LIKENESS, *_BESIDE, GRADING_MARKER)
    kept = {name for name in names if name != "cache"} | {p.name for p in out.glob("*.json")}
    shutil.copytree(
        out, copy, ignore=lambda at, found: set(found) - kept if Path(at) == out else ()
    )
    return copy


def replace_sheet(path: Path, text: str) -> str | None:
    """Write a file that an instructor may have edited. If they had, keep theirs and say where."""
    written = (_ownership(path.parent) or _Ownership()).written
    content, remark = text.encode("utf-8"), None
    if path.is_file():
        current = path.read_bytes()
        # With no record of what was written, it may have been edited.
        if fingerprint(current) not in (written.get(path.name), fingerprint(content)):
            copy = dated(path)
            write(copy, current)
            state = "had been edited" if path.name in written else "may have been edited"
            remark = (
                f"{path.name} {state}, so it is kept as {copy.name}. "
                "Changes made with --adjust last through a regrade."
            )
    write(path, content)
    ownership = _Ownership(written | {path.name: fingerprint(content)})
    write(path.with_name(GRADING_MARKER), versioned(ownership, RESULTS_VERSION))
    return remark


def mirror(folder: Path, files: dict[str, bytes]) -> None:
    """Make a folder hold just these files. One that does so already is not touched."""
    present = {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}
    if present == files:
        return
    if folder.exists():  # A name may have changed its case, or gone from a folder to a file.
        shutil.rmtree(folder)
    for path, content in files.items():
        write(folder / path, content)
