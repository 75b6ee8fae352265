"""Listing and reading folders and zips alike, within limits, without unpacking anything."""

import lzma
import posixpath
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

MAX_ARCHIVE_MB = 200
MAX_ENTRIES = 30_000
MAX_CONTENT_MB = 50
MAX_NESTING = 3
_MEGABYTE = 1_000_000
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv"}
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


class Refused(Exception):
    """One submission cannot be graded. The message is the note for its row."""


@dataclass(frozen=True)
class SubmittedFile:
    """A file, wherever it is.

    Attributes:
        parts: Its path inside the submission, through any zips.
        problem: Why it makes its submission unacceptable, if it does.
        nesting: How many zips of the student's it is inside.
    """

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    problem: str = ""
    nesting: int = 0

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)  # No more than it declared, which has been checked.


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave behind."""
    return (name.startswith(".") and name != "..") or name.lower() in _CLUTTER


def split_path(name: str) -> tuple[str, ...]:
    """Split a path as any system may have written it."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", "."))


def folder_entries(path: Path, top: Path, parts: tuple[str, ...]) -> Iterator[SubmittedFile]:
    """Yield the files at or below `path`. A link may lead only to somewhere inside `top`."""

    def opener() -> IO[bytes]:
        return path.open("rb")

    if path.is_symlink() and (path == top or not path.resolve().is_relative_to(top.resolve())):
        yield SubmittedFile(parts, 0, opener, "is a link that leads outside the submission")
    elif path.is_file():
        yield SubmittedFile(parts, path.stat().st_size, opener)
    elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
        for child in sorted(path.iterdir()):
            if not is_clutter(child.name):
                yield from folder_entries(child, top, (*parts, *split_path(child.name)))


def zip_entries(archive: zipfile.ZipFile) -> Iterator[SubmittedFile]:
    """Yield a zip's files. An empty folder is an entry too, with an empty last part."""
    named = [(split_path(_name_of(info)), info) for info in archive.infolist()]
    environments = {parts[:-1] for parts, _ in named if parts[1:] and parts[-1] == "pyvenv.cfg"}
    for parts, info in named:
        problem = ""
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", info.filename):
            problem = "is a path that leads outside the submission"
        elif (
            not parts
            or any(map(is_clutter, parts))
            or any(parts[:length] in environments for length in range(1, len(parts)))
        ):
            continue
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as stream:
                target = stream.read(1000).decode("utf-8", "replace")
            if not posixpath.normpath(posixpath.join(*parts[:-1], target)).startswith(("/", "..")):
                continue
            problem = "is a link that leads outside the submission"
        elif info.filename.endswith(("/", "\\")):
            parts = (*parts, "")
        yield SubmittedFile(parts, info.file_size, partial(archive.open, info), problem)


@contextmanager
def open_zip(entry: SubmittedFile) -> Iterator[zipfile.ZipFile]:
    """Open a zip that may itself be inside another."""
    if entry.size > MAX_ARCHIVE_MB * _MEGABYTE:
        raise Refused(f"{entry.path} is over the limit of {MAX_ARCHIVE_MB} MB for a zip.")
    with ExitStack() as stack:
        stream = stack.enter_context(entry.open())
        if isinstance(stream, zipfile.ZipExtFile):  # Seeking inside a compressed file is slow.
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            stream = copy
        # Listing a zip takes memory for every entry, so look at the size of its index first.
        end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
        if end and (end[4] > MAX_ENTRIES or end[5] > MAX_ENTRIES * 300):
            raise Refused(f"{entry.path} is over the limit of {MAX_ENTRIES:,} files.")
        yield stack.enter_context(zipfile.ZipFile(stream))


class Unpacker:
    """Goes through one submission's files and zips, and refuses it at the first limit passed.

    Attributes:
        damaged: A sentence about each file that could not be read.
    """

    def __init__(self) -> None:
        self.damaged: list[str] = []
        self._count = 0
        self._bytes = 0

    def files(self, entries: Iterator[SubmittedFile]) -> Iterator[SubmittedFile]:
        """Yield every file. Each can be read only until the next is asked for."""
        for entry in entries:
            self._count += 1
            self._bytes += entry.size if entry.nesting or not entry.is_zip else 0
            if entry.problem:
                raise Refused(f"{entry.path} {entry.problem}.")
            if self._count > MAX_ENTRIES:
                raise Refused(f"It is over the limit of {MAX_ENTRIES:,} files.")
            if self._bytes > MAX_CONTENT_MB * _MEGABYTE:
                raise Refused(f"Its contents are over the limit of {MAX_CONTENT_MB} MB.")
            if entry.is_zip:
                yield from self._inside(entry)
            elif entry.parts[-1]:
                yield entry

    @contextmanager
    def reading(self, entry: SubmittedFile) -> Iterator[None]:
        """Note damage to this one file, and go on with the others."""
        try:
            yield
        except DAMAGE as error:
            self.damaged.append(f"{entry.path} is damaged, locked or unreadable ({error}).")

    def _inside(self, outer: SubmittedFile) -> Iterator[SubmittedFile]:
        if outer.nesting == MAX_NESTING:
            raise Refused(f"It is over the limit of {MAX_NESTING} zips inside one another.")
        with self.reading(outer), open_zip(outer) as archive:
            yield from self.files(
                replace(entry, parts=(*outer.parts, *entry.parts), nesting=outer.nesting + 1)
                for entry in zip_entries(archive)
            )


def _name_of(info: zipfile.ZipInfo) -> str:
    """Many zip tools write UTF-8 names without saying so."""
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode("utf-8")
    return info.filename
