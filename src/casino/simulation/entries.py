"""Who takes part in a simulation, from `--strategy` and the plugins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from casino.errors import CasinoError
from casino.output import warn
from casino.session import plugins
from casino.session.actions import typed_form
from casino.session.watchdog import watching
from casino.settings import STRATEGIES, PluginFile
from casino.simulation.tournament import Tournament
from coursekit.model.errors import CourseError

MAX_FILES = 500


@dataclass(frozen=True)
class Contestant:
    """One strategy in a simulation.

    Attributes:
        name: What the results call it. It is `strategy`, unless two files use that name.
        plugins: The files that its table loads.
        own_moves: The moves of its own file, which other files' strategies do not have.
        confined: Its file, if that came from a folder and so may run only in the sandbox.
    """

    name: str
    strategy: str
    plugins: tuple[PluginFile, ...] = ()
    own_moves: tuple[str, ...] = ()
    confined: PluginFile | None = None


def enter(
    paths: Sequence[Path], asked: Sequence[str], tournament: Tournament | None
) -> tuple[list[Contestant], list[str]]:
    """Return the entries, and a line for each plugin that could not be loaded.

    Each file of strategies gets a table of its own, so that its faults are its own. A named file
    with moves alone is for every table. `tournament` is needed if a path is a folder.
    """
    named, in_folders = _files(paths)
    failures: list[str] = []
    loaded = _load_each(named, failures)
    shared = tuple(file for file, added in loaded.items() if not added.strategies)
    plugins.load(shared)
    strategies = {file: tuple(added.strategies) for file, added in loaded.items()}
    if tournament is not None:
        strategies |= _describe_each(in_folders, tournament, failures)
    own = []
    for name, strategy, file in _named(strategies):
        if file in loaded:
            moves = tuple(move.name for move in loaded[file].moves)
            own.append(Contestant(name, strategy, (*shared, file), moves))
        else:
            own.append(Contestant(name, strategy, shared, confined=file))
    usual = {name: Contestant(name, name, shared) for name in STRATEGIES}
    if failures and not own:
        return [], failures
    if not asked:
        return [*own, usual["basic"]], failures
    everyone, chosen = [*usual.values(), *own], []
    for text in map(typed_form, asked):
        found = [each for each in everyone if text in map(typed_form, (each.name, each.strategy))]
        if not found and text != "all":
            if failures:  # The name is probably in a file that failed.
                return [], failures
            raise CasinoError(
                f"--strategy: choose from {', '.join(each.name for each in everyone)}, or all. "
                "--plugin FILE adds strategies of your own."
            )
        chosen += found or everyone
    return list(dict.fromkeys(chosen)), failures


def _files(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Return the named files, and the folders' files. One that is both counts as a folder's."""
    named = {path.resolve(): path for path in paths if not path.is_dir()}
    in_folders: dict[Path, Path] = {}
    for folder in filter(Path.is_dir, paths):
        inside = [
            file
            for file in sorted(folder.glob("*.[pP][yY]"))
            if not file.name.startswith((".", "__"))
        ]
        if not inside:
            raise CasinoError(
                f"--plugin: {folder} has no .py file. Put the plugins directly in it."
            )
        in_folders |= {file.resolve(): file for file in inside}
    if len(named | in_folders) > MAX_FILES:
        raise CasinoError(f"--plugin: a simulation takes at most {MAX_FILES} files. Give fewer.")
    return [path for real, path in named.items() if real not in in_folders], [*in_folders.values()]


def _load_each(paths: Sequence[Path], failures: list[str]) -> dict[PluginFile, plugins.Plugins]:
    loaded = {}
    for path in paths:
        try:
            file = PluginFile.read(path)
            with watching():
                loaded[file] = plugins.load((file,))
        except CourseError as error:
            failures.append(str(error))
    return loaded


def _describe_each(
    paths: Sequence[Path], tournament: Tournament, failures: list[str]
) -> dict[PluginFile, tuple[str, ...]]:
    """Return the names of each file's strategies, which only the sandbox can find out."""
    replies = {}
    for path in paths:
        try:
            file = PluginFile.read(path)
            replies[file] = tournament.describe(file)
        except CourseError as error:
            failures.append(str(error))
    strategies = {}
    for file, reply in replies.items():
        try:
            strategies[file] = reply.result().strategies
        except CasinoError as error:
            failures.append(str(error))
            continue
        if reply.result().has_moves:
            warn(f"{file.name}: its MOVES are left out, so that every entry plays the same game.")
    return strategies


def _named(strategies: Mapping[PluginFile, Sequence[str]]) -> list[tuple[str, str, PluginFile]]:
    """Give each strategy a name of its own: `mine`, or `mine (ann)`, or `mine (ann/plugin.py)`."""
    choices = {
        (name, file): (name, f"{name} ({Path(file.name).stem})", f"{name} ({file.name})")
        for file, names in strategies.items()
        for name in names
    }
    uses = Counter(typed_form(each) for names in choices.values() for each in names)
    return [
        (next((each for each in names if uses[typed_form(each)] == 1), names[-1]), name, file)
        for (name, file), names in choices.items()
    ]
