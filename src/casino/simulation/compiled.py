"""Plays on the compiled engine for as long as it gives the plain engine's results."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from casino.errors import CasinoError
from casino.output import warn
from casino.settings import Settings
from casino.simulation.compiling.cache import NoBuild, build_of
from casino.simulation.compiling.sources import engine_files
from casino.simulation.tally import Tally
from casino.simulation.workers import Batch, Workers, play
from coursekit.model.files import read_text, shorten

TRIAL_ROUNDS = 250


class CompiledFailure(Exception):
    """The compiled engine could not play a batch. The plain one may."""


def start(settings: Settings, jobs: int, *, mine: bool) -> Workers | None:
    """Return workers on the compiled engine, or say in one line why there are none."""
    files = engine_files()
    try:
        build = build_of({name: read_text(file) for name, file in files.items()}, _building)
    except NoBuild as reason:
        give_up(str(reason))
        return None
    left = [f"{_shown(files[name])}:{line}: {why}" for name, (line, why) in build.left.items()]
    if not build.files:
        give_up(left[0])
        return None
    workers = Workers(jobs, mine=mine, build=build)
    try:
        try_out(workers, replace(settings, plugins=()), "hilo")  # It uses every stage.
    except BaseException as error:
        workers.close()
        if not isinstance(error, CompiledFailure):
            raise
        give_up(f"the compiled engine failed ({error})")
        return None
    if left:
        warn(
            f"Not compiled: {len(left)} of the engine's {len(files)} files, which run as plain "
            f"Python. The first is {shorten(left[0], 300).rstrip('.')}."
        )
    return workers


def try_out(workers: Workers, settings: Settings, strategy: str) -> None:
    """Play the same rounds on both engines. A fault of the plain one is raised as it is."""
    trial = Batch(settings, strategy, 0, TRIAL_ROUNDS, TRIAL_ROUNDS)
    expected = play(trial)
    if list(play_compiled(workers, [trial])) != [expected]:
        raise CompiledFailure("its results differ from the plain engine's")


def play_compiled(workers: Workers, batches: Iterable[Batch]) -> Iterator[list[Tally]]:
    """Yield what each batch came to, or raise CompiledFailure."""
    try:
        yield from workers.play(batches)
    except CasinoError as error:
        raise CompiledFailure(str(error).rstrip(".")) from error


def give_up(reason: str) -> None:
    """Say why the simulation goes on without the compiler."""
    warn(f"Not compiled: {shorten(reason, 400).rstrip('.')}. Running as plain Python.")


def _building() -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status("Compiling the engine. This takes about a minute, once.")


def _shown(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
