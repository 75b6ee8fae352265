"""The tools and what they import, compiled ahead. A browser would compile them at every start.

Bytecode suits only the Python that made it, so Pyodide makes it, in Deno. It is given nothing of
the course but the tools, so neither its work nor the cache can hold an answer.
"""

import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from coursekit.model.files import write
from coursekit.model.zips import zipped
from coursekit.site import npm
from coursekit.site.cache import cached, unzipped

Archives = Mapping[str, Mapping[str, bytes]]
"""The files of each archive that worker.js loads."""

_SCRIPT = Path(__file__).parent / "vendor" / "compile.js"
_KEPT = 5


def with_bytecode(archives: Archives) -> dict[str, dict[str, bytes]]:
    """Return these archives and the standard library's, with bytecode beside the source."""
    stdlib = unzipped((npm.pyodide() / "python_stdlib.zip").read_bytes())
    whole = {name: dict(files) for name, files in {**archives, "stdlib": stdlib}.items()}
    for place, code in unzipped(_compiled(archives)).items():
        name, _, path = place.partition("/")
        whole[name][path] = code
    return whole


def _compiled(archives: Archives) -> bytes:
    inputs = {
        f"{name}.zip": zipped(sorted(files.items()), compressed=False)
        for name, files in archives.items()
    }
    inputs[_SCRIPT.name] = _SCRIPT.read_bytes()
    key = [npm.PYODIDE_VERSION.encode(), *inputs.values()]
    return cached("bytecode", key, lambda: _compile(inputs), kept=_KEPT)


def _compile(inputs: Mapping[str, bytes]) -> bytes:
    print("Compiling the tools for the browser. That is done once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        for path, content in inputs.items():
            write(scratch / path, content)
        options = ["--no-config", "--allow-read", "--allow-write=."]
        npm.run_deno(scratch, "run", *options, _SCRIPT.name, f"{npm.pyodide().resolve().as_uri()}/")
        return (scratch / "bytecode.zip").read_bytes()
