"""Pyodide, CodeMirror, Mermaid and reveal.js, which Deno fetches from npm once for each user."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, make_folder, read_text, write

_RECIPE = Path(__file__).parent / "vendor"
_SCRIPTS = ("editor.js", "gather.js")
_PINNED: dict[str, str] = json.loads(read_text(_RECIPE / "package.json"))["dependencies"]
_SECONDS = 600
_FOR_SLIDES = {
    "reveal.js": "reveal.js/dist/reveal.js",
    "reveal_style.css": "reveal.js/dist/reveal.css",
    "reveal_licence.txt": "reveal.js/LICENSE",
    "notes.js": "reveal.js/dist/plugin/notes.js",
    "mermaid.js": "@mermaid-js/tiny/dist/mermaid.tiny.js",
    "mermaid_licence.txt": "@mermaid-js/tiny/LICENSE",
}

PYODIDE_VERSION = _PINNED["pyodide"]
PYODIDE_SHA256 = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}


class Unavailable(CourseError):
    """Deno, or a package from npm, cannot be had on this computer, or not just now."""


def deno() -> Path:
    """Return the program that the `deno` package installed."""
    try:
        from deno import find_deno_bin

        return Path(find_deno_bin())
    except (ImportError, FileNotFoundError) as error:
        raise Unavailable(
            f"Deno is not installed. Run `{sys.executable} -m pip install deno`, and try again. "
            "It is made for Windows on x64, macOS, and 64-bit Linux with glibc 2.27 or newer."
        ) from error


def pyodide() -> Path:
    """Return the folder of Pyodide's files, after fetching any that is missing or damaged."""
    folder = user_cache_path("coursekit") / f"pyodide-{PYODIDE_VERSION}"
    if not _wrong_files(folder):
        return folder
    title = f"Pyodide {PYODIDE_VERSION}"
    with _fetching(title, {"pyodide": PYODIDE_VERSION}, folder) as scratch:
        fetched = scratch / "node_modules" / "pyodide"
        if wrong := _wrong_files(fetched):
            raise Unavailable(f"{wrong[0]} does not have the expected SHA-256, so it was not kept.")
        for name in _wrong_files(folder):  # Another process may have written some by now.
            write(folder / name, (fetched / name).read_bytes())
    return folder


def page_scripts() -> Path:
    """Return the folder of the editor, Mermaid and their licences, made the first time."""
    recipe = b"".join((_RECIPE / name).read_bytes() for name in ("package.json", *_SCRIPTS))
    folder = user_cache_path("coursekit") / f"scripts-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if folder.is_dir():
        return folder
    wanted = {name: _PINNED[name] for name in _PINNED if name not in ("pyodide", "reveal.js")}
    with _fetching("CodeMirror and Mermaid", wanted, folder) as scratch:
        for name in _SCRIPTS:
            shutil.copyfile(_RECIPE / name, scratch / name)
        run_deno(scratch, "run", "--allow-all", "gather.js")
        _keep(scratch / "out", folder)
    return folder


def slide_files() -> dict[str, str]:
    """Return the texts of reveal.js, Mermaid and their licences, by their files' stems."""
    wanted = {name: _PINNED[name] for name in ("reveal.js", "@mermaid-js/tiny")}
    folder = user_cache_path("coursekit") / "-".join(["slides", *wanted.values()])
    if not folder.is_dir():
        with _fetching("reveal.js and Mermaid", wanted, folder) as scratch:
            for name, source in _FOR_SLIDES.items():
                write(scratch / "out" / name, (scratch / "node_modules" / source).read_bytes())
            _keep(scratch / "out", folder)
    return {Path(name).stem: (folder / name).read_text(encoding="utf-8") for name in _FOR_SLIDES}


def _keep(made: Path, folder: Path) -> None:
    try:
        made.rename(folder)  # One step, so that no build sees half of it.
    except OSError:
        if not folder.is_dir():  # If it is, another build got there first.
            raise


def _wrong_files(folder: Path) -> list[str]:
    return [
        name
        for name, expected in PYODIDE_SHA256.items()
        if hashlib.sha256(contents_of(folder / name) or b"").hexdigest() != expected
    ]


@contextmanager
def _fetching(title: str, packages: Mapping[str, str], folder: Path) -> Iterator[Path]:
    """Install packages in a temporary folder beside `folder`, which the caller then fills."""
    deno()  # Its absence has advice of its own.
    print(f"Fetching {title}. That is done once.", file=sys.stderr)
    make_folder(folder.parent)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()  # The Microsoft Store's Python sees it at another path.
        write(scratch / "package.json", json.dumps({"type": "module", "dependencies": packages}))
        try:
            # The usual layout is made of links, which some disks cannot hold.
            run_deno(scratch, "install", "--node-modules-linker=hoisted")
            yield scratch
        except Unavailable as error:
            raise Unavailable(
                f"Could not fetch {title}. {error}\n"
                "Check the network, and any registry that your .npmrc names, and try again. "
                "If this computer is offline, run the command on one that is not, and copy the "
                f"folder {folder.name} from its cache to {folder.parent}. See docs/setup.md."
            ) from error


def run_deno(scratch: Path, action: str, *arguments: str) -> None:
    """Run one of Deno's commands in a folder, which also takes whatever Deno keeps."""
    environment = {
        "DENO_TLS_CA_STORE": "system,mozilla",  # A campus proxy's certificate is in the system's.
        **os.environ,
        "DENO_DIR": str(scratch / "deno"),  # So that a bad download is not kept.
        "DENO_NO_UPDATE_CHECK": "1",
        "NO_COLOR": "1",
    }
    try:
        done = subprocess.run(
            [deno(), action, "--quiet", "--no-lock", *arguments],
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Unavailable(f"Deno did not finish in {_SECONDS // 60} minutes.") from error
    except OSError as error:
        raise Unavailable(f"Deno does not start on this computer: {error.strerror}.") from error
    if done.returncode:
        said = done.stderr.decode("utf-8", "replace").strip().splitlines()[:8]
        raise Unavailable("\n".join([f"Deno ended with status {done.returncode}:", *said]))
