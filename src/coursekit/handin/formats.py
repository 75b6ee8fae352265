"""Listing and reading folders, zips and tar archives alike, without unpacking them."""

import bz2
import calendar
import gzip
import io
import lzma
import posixpath
import re
import shutil
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from coursekit.handin.filenames import is_archive
from coursekit.model.restrictions import MAX_DEPTH

MEGABYTE = 1_000_000
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv"}
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_INDEX_BYTES_A_FILE = 300
_OUTSIDE = "that leads outside the submission"
_DEEPEST_LISTED = 2 * MAX_DEPTH  # The folders around a submission come off its paths later.
DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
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
        parts: Its path inside the submission, through any archives.
        problem: Why it makes its submission unacceptable, if it does.
        nesting: How many archives of the student's it is inside.
        saved: When it was last changed, in seconds, if an archive says so.
        on_disk: That time for a file that is in no archive.
    """

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    problem: str = ""
    nesting: int = 0
    saved: float | None = None
    on_disk: float = 0

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_archive(self) -> bool:
        return is_archive(self.parts[-1])

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)  # No more than it declared, which has been checked.


@dataclass(frozen=True)
class _Member:
    """An archive's own record of a file. `link` is where it points, if it is a symbolic link."""

    name: str
    file: SubmittedFile
    link: str | None = None


class _BoundedReads:
    """A stream that refuses one long read. `zipfile` asks for a zip's whole index at once."""

    def __init__(self, stream: IO[bytes], most: int, refusal: Refused) -> None:
        self._stream, self._most, self._refusal = stream, most, refusal
        self.seek, self.seekable, self.tell = stream.seek, stream.seekable, stream.tell

    def read(self, size: int = -1) -> bytes:
        if size > self._most:
            raise self._refusal
        return self._stream.read(size)


def in_memory(name: str, content: bytes) -> SubmittedFile:
    """Return a file that is on no disk, such as an upload."""
    return SubmittedFile((name,), len(content), partial(io.BytesIO, content))


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, as the course's own tools are, or a tool left it."""
    return (name.startswith(".") and name != "..") or name.lower() in _CLUTTER


def split_path(name: str) -> tuple[str, ...]:
    """Split a path as any system may have written it."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", "."))


def folder_entries(path: Path, top: Path, parts: tuple[str, ...]) -> Iterator[SubmittedFile]:
    """Yield the files at or below `path`. A link may lead only to somewhere inside `top`."""

    def opener() -> IO[bytes]:
        return path.open("rb")

    if len(parts) > MAX_DEPTH:
        yield SubmittedFile(parts, 0, opener)  # It stands for all that is below it.
    elif path.is_symlink() and (path == top or not path.resolve().is_relative_to(top.resolve())):
        yield SubmittedFile(parts, 0, opener, f"is a link {_OUTSIDE}")
    elif path.is_file():
        yield SubmittedFile(parts, path.stat().st_size, opener, on_disk=path.stat().st_mtime)
    elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
        for child in sorted(path.iterdir()):
            if not is_clutter(child.name):
                yield from folder_entries(child, top, (*parts, *split_path(child.name)))


def archive_entries(
    archive: SubmittedFile, stack: ExitStack, *, most_files: int, most_tar_mb: int
) -> list[SubmittedFile]:
    """List an archive, which `stack` keeps open. An empty folder has an empty last part."""
    stream = stack.enter_context(archive.open())
    if archive.nesting or isinstance(stream, zipfile.ZipExtFile):  # Seeking there is slow.
        copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(stream, copy)
        stream = copy
    too_many = Refused(f"{archive.path} is over the limit of {most_files:,} files.")
    stream.seek(0)
    start = stream.read(512)
    stream.seek(0)
    # The content decides, since people rename one kind of archive as another.
    unpack = next((how for sign, how in _COMPRESSIONS.items() if start.startswith(sign)), None)
    if unpack:
        stream = _unpacked(archive.path, stack.enter_context(unpack(stream)), stack, most_tar_mb)
    if unpack or start[257:262] == b"ustar" or archive.path.lower().endswith(".tar"):
        tar = stack.enter_context(tarfile.TarFile(fileobj=stream, encoding="utf-8"))
        if len(listed := list(islice(tar, most_files + 1))) > most_files:
            raise too_many
        return list(_entries(list(_tar_members(tar, listed))))
    if start.startswith((b"Rar!", b"7z\xbc\xaf")):
        raise zipfile.BadZipFile("it is a .rar or .7z archive under another name; use zip")
    # Listing a zip takes memory for every entry, so a long index is refused before it is read.
    bounded = _BoundedReads(stream, most_files * _INDEX_BYTES_A_FILE, too_many)
    opened = stack.enter_context(zipfile.ZipFile(cast(IO[bytes], bounded)))
    if len(opened.infolist()) > most_files:
        raise too_many
    return list(_entries(list(_zip_members(opened))))


def _unpacked(name: str, stream: IO[bytes], stack: ExitStack, most_mb: int) -> IO[bytes]:
    """A compressed tar has no index, so even listing it means reading all of it."""
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while chunk := stream.read(MEGABYTE):
        if copy.tell() + len(chunk) > most_mb * MEGABYTE:
            raise Refused(f"{name} is over the limit of {most_mb:,} MB when it is unpacked.")
        copy.write(chunk)
    copy.seek(0)
    return copy


def _tar_members(tar: tarfile.TarFile, listed: list[tarfile.TarInfo]) -> Iterator[_Member]:
    files = {info.name: info for info in listed if info.isfile()}
    for info in listed:
        content = files.get(info.linkname, info) if info.islnk() else info
        opener = cast(Callable[[], IO[bytes]], partial(tar.extractfile, content))
        size = max(content.size, 0) if content.isfile() else 0
        file = SubmittedFile((), size, opener, saved=info.mtime or None)
        if content.isfile() or info.isdir():
            yield _Member(f"{info.name}/" if info.isdir() else info.name, file)
        elif info.issym() or info.islnk():
            yield _Member(info.name, file, info.linkname)


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        name, link, saved = info.filename, None, None
        if not info.flag_bits & 0x800:  # Many zip tools write UTF-8 names without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        if stat.S_ISLNK(info.external_attr >> 16):
            link = ""
            with suppress(*DAMAGE), archive.open(info) as stream:
                link = stream.read(1000).decode("utf-8", "replace")
        with suppress(ValueError):  # 1980 is what a tool writes when it keeps no times.
            saved = calendar.timegm(info.date_time) if info.date_time[0] > 1980 else None
        opener = partial(archive.open, info)
        yield _Member(name, SubmittedFile((), info.file_size, opener, saved=saved), link)


def _entries(members: list[_Member]) -> Iterator[SubmittedFile]:
    named = [(split_path(member.name)[:_DEEPEST_LISTED], member) for member in members]
    environments = {parts[:-1] for parts, _ in named if parts[1:] and parts[-1] == "pyvenv.cfg"}
    for parts, member in named:
        problem = ""
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", member.name):
            problem = f"is a path {_OUTSIDE}"
        elif (
            not parts
            or any(map(is_clutter, parts))
            or any(parts[:length] in environments for length in range(1, len(parts)))
        ):
            continue
        elif member.link is not None:
            target = posixpath.normpath(posixpath.join(*parts[:-1], member.link))
            if not target.startswith(("/", "..")):
                continue
            problem = f"is a link {_OUTSIDE}"
        elif member.name.endswith(("/", "\\")):
            parts = (*parts, "")
        yield replace(member.file, parts=parts or ("/",), problem=problem)
