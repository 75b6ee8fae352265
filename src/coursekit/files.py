"""Reading text however an editor saved it, and writing it so that nothing is half written."""

import codecs
import json
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coursekit.errors import CourseError

MAX_FILE_BYTES = 1_000_000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Turn UTF-8, UTF-16 or Windows-1252 bytes into text with plain newlines."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif len(data) > 1 and data[:200].count(0) * 3 > len(data[:200]):
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Read a source or settings file."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CourseError(f"{path} is over the limit of 1 MB for one file. Make it smaller.")
        return decode(path.read_bytes())
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}. Check the file.") from error


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file."""
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"{path} is not valid TOML: {error}. Mend that line.") from error


def read_versioned(path: Path, version: int = 1) -> dict[str, Any]:
    """Read one of our JSON files. A missing one is empty; a damaged or newer one is refused."""
    if not path.exists():
        return {}
    try:
        data = json.loads(decode(path.read_bytes()))
        newer = data["version"] > version
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged. Restore it or move it away, then retry.") from error
    if newer:
        raise CourseError(f"{path} was written by newer course tools. Update the tools.")
    return dict(data)


def versioned(data: dict[str, Any], version: int = 1) -> str:
    """Return the text of one of our JSON files."""
    return json.dumps({"version": version, **data}, indent=1) + "\n"


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def walk(folder: Path) -> Iterator[Path]:
    """Yield the files below a folder in a fixed order, leaving out caches and hidden files."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or path.name in ("__pycache__", "node_modules"):
            continue
        if path.is_dir():
            yield from walk(path)
        else:
            yield path


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, limit: int) -> str:
    """Cut the middle out of a long text: both ends of a message tend to matter."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [{len(text) - limit:,} characters cut] {text[-limit // 2 :]}"
