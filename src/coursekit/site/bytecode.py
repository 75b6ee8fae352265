"""The tools and what they import, compiled ahead. A browser would compile them at every start.

Bytecode suits only the Python that made it, so Pyodide makes it, in Deno. It is given nothing of
the course but the tools, so neither its work nor the cache can hold an answer.
"""

import hashlib
import io
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from coursekit.model.files import contents_of, write
from coursekit.model.zips import zipped
from coursekit.site import npm

Archives = Mapping[str, Mapping[str, bytes]]
"""The files of each archive that worker.js loads."""

_SCRIPT = Path(__file__).parent / "vendor" / "compile.js"
_KEPT = 5


def with_bytecode(archives: Archives) -> dict[str, dict[str, bytes]]:
    """Return these archives and the standard library's, with bytecode beside the source."""
    stdlib = _unzipped((npm.pyodide() / "python_stdlib.zip").read_bytes())
    whole = {name: dict(files) for name, files in {**archives, "stdlib": stdlib}.items()}
    for place, code in _unzipped(_compiled(archives)).items():
        name, _, path = place.partition("/")
        whole[name][path] = code
    return whole


def _compiled(archives: Archives) -> bytes:
    inputs = {
        f"{name}.zip": zipped(sorted(files.items()), compressed=False)
        for name, files in archives.items()
    }
    inputs[_SCRIPT.name] = _SCRIPT.read_bytes()
    digest = hashlib.sha256(b"".join([npm.PYODIDE_VERSION.encode(), *inputs.values()]))
    cached = user_cache_path("coursekit") / "bytecode" / f"{digest.hexdigest()[:16]}.zip"
    if zipfile.is_zipfile(io.BytesIO(found := contents_of(cached) or b"")):
        return found

    print("Compiling the tools for the browser. That is done once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, content in inputs.items():
            write(scratch / path, content)
        options = ["--no-config", "--allow-read", "--allow-write=."]
        npm.run_deno(scratch, "run", *options, _SCRIPT.name, f"{npm.pyodide().resolve().as_uri()}/")
        made = (scratch / "bytecode.zip").read_bytes()
    write(cached, made)
    with suppress(OSError):  # Another build may be tidying too.
        for old in sorted(cached.parent.glob("*.zip"), key=lambda p: p.stat().st_mtime)[:-_KEPT]:
            old.unlink()
    return made


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
