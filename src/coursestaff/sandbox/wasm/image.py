"""What each job starts from: Pyodide, the tools, and a snapshot with them already imported.

It is made once for each version of the tools, and holds nothing of a course or of a student.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from coursekit.model.files import make_folder, walk, write
from coursekit.model.zips import zipped
from coursekit.site import npm
from coursekit.site.packages import ALWAYS_NEEDED, FOR_CHECKING, python_files
from coursestaff.sandbox.isolation import bare_environment

_START = Path(__file__).with_name("start.mjs")
_PACKAGES = ("coursekit", "coursestaff", "casino")
_KEPT_SECONDS = 24 * 3600
_STACK_KB = 3_500  # Deno's stack is at least 4 MB. Python recurses 1,000 deep in much less.
_PAGES_IN_A_MB = 16
_PYTHON_MB = 96  # Its memory with the tools imported, before a job has taken any.
_QUICK_START = "--liftoff-only"  # Optimising Python for each job takes longer than the job.
# Deno allows nothing that is not named, except imports from a few hosts.
_CLOSED = "--no-prompt --no-config --no-lock --no-npm --no-remote --deny-import --quiet".split()


@dataclass(frozen=True)
class Image:
    """The folders that Deno may read until Python has started, and the memory that a job gets."""

    folder: Path
    pyodide: Path
    memory_mb: int

    def warm(self, scratch: Path) -> None:
        """Give a new Deno the JavaScript that the first one parsed and compiled."""
        shutil.unpack_archive(self.folder / "compiled.zip", scratch)

    def command(self, action: str) -> list[str]:
        """Return the command that starts it."""
        pages = (_PYTHON_MB + self.memory_mb) * _PAGES_IN_A_MB
        limits = f"--stack-size={_STACK_KB},--wasm-max-mem-pages={pages}"
        readable = ",".join(str(path).replace(",", ",,") for path in (self.folder, self.pyodide))
        options = [*_CLOSED, f"--v8-flags={_QUICK_START},{limits}", f"--allow-read={readable}"]
        program = [str(self.folder / _START.name), action, f"{self.pyodide.as_uri()}/"]
        return [str(npm.deno()), "run", *options, *program]


def environment(scratch: Path) -> dict[str, str]:
    """Deno lets any program keep things in these folders, so no two runs may have the same."""
    folders = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), str(scratch))
    # With its shim for Node.js, Deno on Windows copies itself into each, all 100 MB.
    switches = dict.fromkeys(("DENO_DISABLE_NODE_SHIM", "DENO_NO_UPDATE_CHECK", "NO_COLOR"), "1")
    return bare_environment() | folders | switches


@cache
def prepared(memory_mb: int) -> Image:
    """Return the image for these tools, after fetching and making whatever it needs."""
    pyodide, tools, start = npm.pyodide().resolve(), _tools(), _START.read_bytes()
    digest = hashlib.sha256(f"{npm.PYODIDE_VERSION} {memory_mb}".encode() + start)
    digest.update(zipped(tools, compressed=False))
    folder = user_cache_path("coursekit").resolve() / f"sandbox-{digest.hexdigest()[:12]}"
    image = Image(folder, pyodide, memory_mb)
    if not (folder / "snapshot.bin").is_file():
        print("Preparing the WebAssembly sandbox. That is done once.", file=sys.stderr)
        _forget_unused(folder.parent)
        make_folder(folder)
        write(folder / "tools.zip", zipped(tools))  # Each job reads it whole, and uses little.
        write(folder / _START.name, start)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            snapshot = _snapshot(image, scratch := Path(name))
            compiled = [(each.name, each.read_bytes()) for each in scratch.glob("*_cache_v*")]
        write(folder / "compiled.zip", zipped(compiled, compressed=False))
        write(folder / "snapshot.bin", snapshot)
    with suppress(OSError):
        os.utime(folder)
    return image


def _tools() -> list[tuple[str, bytes]]:
    files = python_files((*ALWAYS_NEEDED, *FOR_CHECKING))
    for name in ("dbm", "dbm.dumb"):  # shelve needs them, and Pyodide leaves them out.
        path = Path(str(import_module(name).__file__))
        files[f"dbm/{path.name}"] = path.read_bytes()
    for name in _PACKAGES:
        folder = Path(import_module(name).__path__[0])
        for path in walk(folder):
            if path.suffix == ".py" and not path.is_relative_to(folder / "bundled"):
                files[f"{name}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    return sorted(files.items())


def _snapshot(image: Image, scratch: Path) -> bytes:
    command = image.command("snapshot")
    try:
        done = subprocess.run(command, env=environment(scratch), input=b"", capture_output=True)
    except OSError as error:
        raise npm.Unavailable(f"Deno does not start here: {error.strerror}.") from error
    if done.returncode or not done.stdout:
        said = done.stderr.decode("utf-8", "replace").strip().splitlines()[-8:]
        raise npm.Unavailable("\n".join([f"Deno ended with status {done.returncode}:", *said]))
    return done.stdout


def _forget_unused(folder: Path) -> None:
    for old in folder.glob("sandbox-*"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(old)
