"""What crosses into Pyodide, which shares no files with this machine, and what comes back."""

import io
import json
import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from coursekit.run.order import Order

THREADS, ASYNCIO = "threads", "asyncio.run"


@dataclass(frozen=True)
class Parcel:
    """An order, and each file that it may read, with its content and the time that it changed."""

    order: Order
    files: dict[Path, tuple[bytes, float]]

    @classmethod
    def of(cls, order: Order, readable: Iterable[Path]) -> "Parcel":
        paths = (path for top in (*readable, order.scratch) for path in (top, *top.rglob("*")))
        return cls(order, {p: (p.read_bytes(), p.stat().st_mtime) for p in paths if p.is_file()})

    def packed(self) -> bytes:
        stream = io.BytesIO()
        _Packer(stream).dump(self)
        return stream.getvalue()


def unpacked(stream: BinaryIO) -> Parcel:
    """Read a parcel, inside Pyodide. Nothing pickled ever travels the other way."""
    parcel: Parcel = _Unpacker(stream).load()
    return parcel


def inside(path: PurePath) -> str:
    """Return the name that Pyodide knows a path by. On Windows, the drive becomes a folder."""
    if not path.drive:
        return path.as_posix()
    return "/".join(("", "".join(filter(str.isalnum, path.drive)), *path.parts[1:]))


class _Packer(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        return inside(value) if isinstance(value, PurePath) else None


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> Path:
        return Path(name)


def remark(kind: str, text: str) -> bytes:
    """Return a line for the sandbox's log."""
    return f"\n{json.dumps([kind, text])}\n".encode()


def remarks(log: bytes, kind: str) -> Iterator[str]:
    """Yield the remarks of a kind. Others write there too, so any other line is passed over."""
    for line in log.splitlines():
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case [found, str(text)] if found == kind:
                    yield text
