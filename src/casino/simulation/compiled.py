"""Plays on the compiled engine for as long as it gives the plain engine's results."""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec, resolve_name
from pathlib import Path

from casino.errors import Crash
from casino.output import warn
from casino.settings import Settings
from casino.simulation.compiling.cache import NoBuild, build_of
from casino.simulation.tally import RoundBatch
from casino.simulation.workers import Play, Workers, play
from coursekit.model.files import read_text, shorten
from coursekit.syntax.nodes import find

TRIAL_ROUNDS = 250
_ROOTS = (
    "stages.s08_shoe.shoe",
    "stages.s09_events.announcing",
    "stages.s12_strategy.strategies",
    "stages.s12_strategy.table",
)


def start(settings: Settings, jobs: int, stack: ExitStack, *, mine: bool) -> Workers | None:
    """Return workers on the compiled engine, which end with `stack`, or say why there are none."""
    files = engine_files()
    try:
        build = build_of({name: read_text(file) for name, file in files.items()})
        left = [f"{_shown(files[name])}:{line}: {why}" for name, (line, why) in build.left.items()]
        if not build.files:
            raise NoBuild(left[0])
        workers = stack.enter_context(closing(Workers(jobs, mine=mine, build=build)))
        # This strategy uses every stage.
        try_out(workers.play, partial(map, play), replace(settings, plugins=()), "hilo")
    except NoBuild as reason:
        give_up(str(reason))
        return None
    except Crash as error:
        give_up(f"the compiled engine failed ({str(error).rstrip('.')})")
        return None
    if left:
        warn(
            f"Not compiled: {len(left)} of the engine's {len(files)} files, which run as plain "
            f"Python. The first is {shorten(left[0], 300).rstrip('.')}."
        )
    return workers


def try_out(fast: Play, plain: Play, settings: Settings, strategy: str) -> None:
    """Play the same rounds on both engines. A fault of the plain one is raised as it is."""
    trial = RoundBatch(settings, strategy, 0, TRIAL_ROUNDS, TRIAL_ROUNDS)
    if list(plain([trial])) != list(fast([trial])):
        raise Crash("its results differ from the plain engine's")


def give_up(reason: str) -> None:
    """Say why the simulation goes on without the compiler."""
    warn(f"Not compiled: {shorten(reason, 400).rstrip('.')}. Running as plain Python.")


def engine_files() -> dict[str, Path]:
    """Return the file that is served for each module that a simulation runs."""
    files: dict[str, Path] = {}
    waiting = list(_ROOTS)
    while waiting:
        name = waiting.pop()
        if name not in files and (file := _file_of(name)):
            files[name] = file
            waiting += _imports(name, read_text(file))
    return dict(sorted(files.items()))


def _file_of(name: str) -> Path | None:
    # A module directly inside a stage. Whatever lies deeper is left to run as plain Python.
    if name.startswith("stages.") and name.count(".") == 2:
        with suppress(ImportError, ValueError):
            spec = find_spec(name)
            if spec and spec.origin and spec.name == name and not spec.submodule_search_locations:
                return Path(spec.origin)
    return None


def _imports(module: str, source: str) -> Iterator[str]:
    """Yield every name that might be an imported module."""
    tree = ast.parse(source)
    for node in find(tree, ast.Import):
        yield from (alias.name for alias in node.names)
    for each in find(tree, ast.ImportFrom):
        with suppress(ImportError):  # It has too many dots.
            parent = resolve_name("." * each.level + (each.module or ""), module.rpartition(".")[0])
            yield parent
            yield from (f"{parent}.{alias.name}" for alias in each.names)


def _shown(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
