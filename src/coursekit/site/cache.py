"""The slow parts of the site, kept in the user's cache folder by what they are made from."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress

from platformdirs import user_cache_path

from coursekit.model.files import contents_of, write


def cached(topic: str, inputs: Iterable[bytes], make: Callable[[], bytes], *, kept: int) -> bytes:
    """Return the zip that `make` gives for these inputs. Only a topic's newest few are kept."""
    digest = hashlib.sha256(b"".join(inputs))
    path = user_cache_path("coursekit") / topic / f"{digest.hexdigest()[:16]}.zip"
    if zipfile.is_zipfile(io.BytesIO(found := contents_of(path) or b"")):
        return found
    write(path, made := make())
    with suppress(OSError):  # Another build may be tidying too.
        for old in sorted(path.parent.glob("*.zip"), key=lambda p: p.stat().st_mtime)[:-kept]:
            old.unlink()
    return made


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
