"""Keeps each build of the engine, so that it is paid for once.

A build is made in a folder of its own and then renamed, so no run ever sees half of one.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.metadata import PackageNotFoundError, version
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from platformdirs import user_cache_path
from rich.console import Console

from coursekit.model.files import write

VERSION = 1
KEPT_BUILDS = 10
_RECIPE = ("adapting.py", "builder.py", "speedups.py")
_RECORD = "build.json"
_DRAFT = "draft-"
_ABANDONED_SECONDS = 24 * 3600


class NoBuild(Exception):
    """There is no compiled engine. The message completes "Not compiled: "."""


@dataclass(frozen=True)
class Build:
    """A compiled engine. At the front of `sys.meta_path`, it serves the modules that it has.

    Attributes:
        files: The extension file for each module.
        left: The line and the reason for each module that stays plain Python.
    """

    files: Mapping[str, Path]
    left: Mapping[str, tuple[int, str]]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return spec_from_file_location(name, self.files[name]) if name in self.files else None


def cache_folder() -> Path:
    """Return the folder that holds the builds."""
    chosen = os.environ.get("BLACKJACK_CACHE_DIR")
    top = Path(chosen) if chosen else user_cache_path("blackjack-course", appauthor=False)
    return top.absolute() / "engines"


def build_of(sources: Mapping[str, str]) -> Build:
    """Return the build of these modules, from the cache if it is there and whole."""
    folder = cache_folder() / _key(sources)
    try:
        record = _read(folder) or _make(sources, folder)
    except OSError as error:
        raise NoBuild(
            f"cannot write to {folder.parent} ({error.strerror}; "
            "set BLACKJACK_CACHE_DIR to another folder)"
        ) from error
    with suppress(OSError):
        os.utime(folder)  # The builds that were used last are the ones kept.
    if "failure" in record:
        raise NoBuild(record["failure"])
    files = {name.partition(".")[0].replace("/", "."): folder / name for name in record["files"]}
    return Build(files, {name: (line, why) for name, (line, why) in record["left"].items()})


def _key(sources: Mapping[str, str]) -> str:
    try:
        tools = [version("mypy"), version("setuptools")]
    except PackageNotFoundError as error:
        advice = "run the command through `python start.py`"
        raise NoBuild(f"{error.name} is not installed ({advice})") from error
    recipe = [_digest(Path(__file__).with_name(name)) for name in _RECIPE]
    tools += [os.environ.get(name, "") for name in ("CC", "CFLAGS")]
    parts = [VERSION, sys.version, EXTENSION_SUFFIXES, tools, recipe, sources]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _seal(record: Mapping[str, Any], folder: Path) -> str:
    """Return a digest of the record and its files. Loading a damaged library would crash."""
    files = [_digest(folder / name) for name in record["files"]]
    return hashlib.sha256(json.dumps([record, files], sort_keys=True).encode()).hexdigest()


def _read(folder: Path) -> dict[str, Any] | None:
    try:
        record: dict[str, Any] = json.loads((folder / _RECORD).read_bytes())
        return record if record.pop("seal") == _seal(record, folder) else None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def _make(sources: Mapping[str, str], folder: Path) -> dict[str, Any]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory("", _DRAFT, folder.parent, ignore_cleanup_errors=True) as name:
        draft, built = Path(name), Path(name, "lib")
        built.mkdir()
        record = _run_builder(sources, draft)
        if "lack" in record:  # The machine may have it next time, so this is not kept.
            raise NoBuild(record["lack"])
        files = [file for file in built.rglob("*") if file.name.endswith(EXTENSION_SUFFIXES[0])]
        record["files"] = sorted(file.relative_to(built).as_posix() for file in files)
        record["version"] = VERSION
        write(built / _RECORD, json.dumps({**record, "seal": _seal(record, built)}))
        if _read(folder) is None:
            with suppress(FileNotFoundError):
                folder.rename(draft / "damaged")
        try:
            built.rename(folder)
        except OSError:
            if (winner := _read(folder)) is None:
                raise
            record = winner  # Another run finished the same build first.
    _prune(folder.parent)
    return record


def _run_builder(sources: Mapping[str, str], draft: Path) -> dict[str, Any]:
    write(draft / "sources.json", json.dumps(sources))
    command = [sys.executable, "-m", "casino.simulation.compiling.builder"]
    environment = {name: value for name, value in os.environ.items() if name != "MYPYPATH"}
    console = Console(stderr=True, quiet=not sys.stderr.isatty())
    status = console.status("Compiling the engine. This takes about a minute, once.")
    with status, (draft / "log.txt").open("wb") as log:
        subprocess.run(
            command, cwd=draft, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        return dict(json.loads((draft / "outcome.json").read_bytes()))
    except FileNotFoundError:
        lines = (draft / "log.txt").read_text("utf-8", "replace").strip().splitlines()
        return {"lack": f"the build stopped ({lines[-1] if lines else 'it gave no reason'})"}


def _prune(top: Path) -> None:
    """Delete old builds, and the drafts of runs that were killed."""
    with suppress(OSError):  # Another run may be pruning too.
        builds = sorted((record.parent for record in top.glob(f"*/{_RECORD}")), key=_age)
        drafts = [each for each in top.glob(f"{_DRAFT}*") if _age(each) > _ABANDONED_SECONDS]
        for folder in (*builds[KEPT_BUILDS:], *drafts):
            shutil.rmtree(folder, ignore_errors=True)


def _age(folder: Path) -> float:
    return time.time() - folder.stat().st_mtime
