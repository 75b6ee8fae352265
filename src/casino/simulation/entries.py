"""Who takes part in a simulation, from `--strategy` and the plugins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from casino.errors import CasinoError
from casino.session import plugins
from casino.session.actions import typed_form
from casino.session.watchdog import watching
from casino.settings import STRATEGIES, PluginFile
from coursekit.model.errors import CourseError

MAX_FILES = 500


@dataclass(frozen=True)
class Contestant:
    """One strategy in a simulation.

    Attributes:
        name: What the results call it. It is `strategy`, unless two files use that name.
        plugins: The files that its table loads.
        own_moves: The moves of its own file, which other files' strategies do not have.
    """

    name: str
    strategy: str
    plugins: tuple[PluginFile, ...] = ()
    own_moves: tuple[str, ...] = ()


def enter(paths: Sequence[Path], asked: Sequence[str]) -> tuple[list[Contestant], list[str]]:
    """Return the entries, and a line for each plugin that could not be loaded.

    Each file of strategies gets a table of its own, so that its faults are its own. A file with
    moves alone is for every table.
    """
    loaded, failures = _load_each(_files(paths))
    shared = tuple(file for file, added in loaded.items() if not added.strategies)
    plugins.load(shared)
    own = [
        Contestant(name, strategy, (*shared, file), tuple(move.name for move in loaded[file].moves))
        for name, strategy, file in _named(loaded)
    ]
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


def _files(paths: Sequence[Path]) -> list[Path]:
    """Put a folder's Python files in its place, and name no file twice."""
    files: list[Path] = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.glob("*.[pP][yY]"))
            if not file.name.startswith((".", "__"))
        ]
        if not inside:
            raise CasinoError(f"--plugin: {path} has no .py file. Put the plugins directly in it.")
        files += inside
    if len(files) > MAX_FILES:
        raise CasinoError(f"--plugin: a simulation takes at most {MAX_FILES} files. Give fewer.")
    return list({file.resolve(): file for file in files}.values())


def _load_each(paths: Sequence[Path]) -> tuple[dict[PluginFile, plugins.Plugins], list[str]]:
    loaded, failures = {}, []
    for path in paths:
        try:
            file = PluginFile.read(path)
            with watching():
                loaded[file] = plugins.load((file,))
        except CourseError as error:
            failures.append(str(error))
    return loaded, failures


def _named(loaded: dict[PluginFile, plugins.Plugins]) -> list[tuple[str, str, PluginFile]]:
    """Give each strategy a name of its own: `mine`, or `mine (ann)`, or `mine (ann/plugin.py)`."""
    pairs = [(name, file) for file, added in loaded.items() for name in added.strategies]
    names = Counter(typed_form(name) for name, _ in pairs)
    stems = Counter(typed_form(f"{name} ({Path(file.name).stem})") for name, file in pairs)
    named = []
    for name, file in pairs:
        short = f"{name} ({Path(file.name).stem})"
        longer = short if stems[typed_form(short)] == 1 else f"{name} ({file.name})"
        named.append((name if names[typed_form(name)] == 1 else longer, name, file))
    return named
