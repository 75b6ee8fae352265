"""Reading text however an editor saved it, and writing it so that nothing is half written."""

import errno
import os
import re
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import decode_source
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from coursekit.model.errors import CourseError

MAX_FILE_BYTES = 1_000_000
# With more code pages, such as Central European or Greek ones, chardet misreads Western names.
_ENCODINGS: tuple[str, ...] = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1254", "cp1251", "cp932", "cp949", "gb18030"),
)
_REPLACING = threading.Lock()  # Windows refuses to replace a file that is being replaced.
_NOT_IN_A_PATH = re.compile(r"[\x00-\x1f\\\ud800-\udfff]|^.:")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Turn bytes into text with plain newlines: as Python would, or else as chardet finds."""
    sample = data
    if b"\0" not in data:
        with suppress(SyntaxError, LookupError, ValueError):
            return decode_source(data)
        # Lines of ASCII are the same in every code page, and would outvote one foreign name.
        sample = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
    import chardet  # Few files need it, and it is slow to import.

    ranked = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_ENCODINGS, prefer_superset=True
    )
    # With one accent, as in André, Cyrillic ties with Western.
    found = max(ranked, key=lambda each: (each["confidence"], each["encoding"] == "Windows-1252"))
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Read a source or settings file."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CourseError(f"{path} is over the limit of 1 MB for one file. Make it smaller.")
        return decode(path.read_bytes())
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}. Check the file.") from error


def contents_of(path: Path) -> bytes | None:
    """Return a file's bytes, or None if there is no such file."""
    return path.read_bytes() if path.is_file() else None


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    with replacing(path) as stream:
        stream.write(content.encode("utf-8") if isinstance(content, str) else content)


def page_opening(command: str) -> str:
    """Return how each page from a command begins, and so how an earlier one is known."""
    return f'<!doctype html>\n<meta name="generator" content="{command}">'


def write_page(path: Path, page: str, command: str, other_name: str) -> None:
    """Write a command's page. Only an earlier page from that command is replaced."""
    start = b""
    if path.is_file():
        with path.open("rb") as stream:
            start = stream.read(200).replace(b"\r", b"")
    if path.exists() and not start.startswith(page_opening(command).encode()):
        raise CourseError(
            f"{path} exists, and is not a page from `{command}`. It was left as it is. "
            f"Give another name, such as {other_name}."
        )
    write(path, page)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft that replaces `path` once it is whole. An error names `path`."""
    make_folder(path.parent)
    draft = path.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("wb") as stream:
            yield stream
        with _REPLACING:
            draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, however many."""
    if not folder.is_dir():
        missing = takewhile(lambda parent: not parent.is_dir(), folder.parents)
        for each in reversed([folder, *missing]):
            each.mkdir(exist_ok=True)


def prune(folder: Path, top: Path) -> None:
    """Remove a folder and its parents below `top`, as far as they are empty."""
    with suppress(OSError):
        while top in folder.parents:
            with suppress(FileNotFoundError):
                folder.rmdir()
            folder = folder.parent


def walk(folder: Path) -> Iterator[Path]:
    """Yield the files below a folder in a fixed order, leaving out caches and hidden files.

    A link to a folder that contains it is left out, and so is a path too long to be opened.
    """
    waiting = [folder] if folder.is_dir() else []
    while waiting:
        path = waiting.pop()
        try:
            if not stat.S_ISDIR(path.stat().st_mode):
                yield path
            elif path == folder or not _leads_back(path):
                inside = (each for each in path.iterdir() if not _is_clutter(each.name))
                waiting += sorted(inside, reverse=True)
        except OSError as error:
            # A file may also vanish while an editor saves, and a link may lead nowhere.
            if error.errno not in (errno.ENAMETOOLONG, errno.ENOENT, errno.ELOOP):
                raise


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "node_modules")


def _leads_back(path: Path) -> bool:
    return path.is_symlink() and any(map(path.samefile, path.absolute().parents))


def is_inside(path: str) -> bool:
    """Whether this names a file below the top of a course, on any system, and none of Git's."""
    outside = {"", ".", "..", ".git"} & set(path.lower().split("/"))
    return not outside and not _NOT_IN_A_PATH.search(path)


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, limit: int) -> str:
    """Cut the middle out of a long text: both ends of a message tend to matter."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [{len(text) - limit:,} characters cut] {text[-limit // 2 :]}"
