"""Writes zips that hold no times, so that the same files always give the same bytes."""

import io
import zipfile
from collections.abc import Collection, Iterable
from typing import IO

Files = Iterable[tuple[str, bytes]]


def write_zip(
    stream: IO[bytes], files: Files, *, compressed: bool = True, programs: Collection[str] = ()
) -> None:
    """Write the files in the order given. Those named in `programs` can be run."""
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED if compressed else None)


def zipped(files: Files, *, compressed: bool = True, programs: Collection[str] = ()) -> bytes:
    """Return the bytes of such a zip."""
    buffer = io.BytesIO()
    write_zip(buffer, files, compressed=compressed, programs=programs)
    return buffer.getvalue()
