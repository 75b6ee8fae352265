"""Finds the modules of the engine that a simulation runs."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path

from coursekit.model.files import read_text

ROOTS = (
    "stages.s08_shoe.shoe",
    "stages.s09_events.announcing",
    "stages.s12_strategy.strategies",
    "stages.s12_strategy.table",
)
_IMPORT = re.compile(r"^[ \t]*((?:from +\S+ +)?import +(?:\([^)]*\)|.*))", re.MULTILINE)


def engine_files(roots: Iterable[str] = ROOTS) -> dict[str, Path]:
    """Return the file that is served for each of `roots`, and for all that they import."""
    files: dict[str, Path] = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name not in files and (file := _file_of(name)):
            files[name] = file
            waiting += _imports(name, read_text(file))
    return dict(sorted(files.items()))


def _file_of(name: str) -> Path | None:
    # A module directly inside a stage. Whatever lies deeper is left to run as plain Python.
    if not name.startswith("stages.") or name.count(".") != 2:
        return None
    try:
        spec = find_spec(name)
    except (ImportError, ValueError):
        return None
    if spec is None or spec.origin is None or spec.submodule_search_locations is not None:
        return None
    return Path(spec.origin) if spec.name == name else None


def _imports(module: str, source: str) -> Iterator[str]:
    """Yield every name that might be an imported module. Parsing whole files would be slow."""
    for statement in _IMPORT.findall(source):
        try:
            node = ast.parse(statement).body[0]
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                written = "." * node.level + (node.module or "")
                parent = resolve_name(written, module.rpartition(".")[0])
                yield parent
                yield from (f"{parent}.{alias.name}" for alias in node.names)
        except (SyntaxError, ImportError):
            continue  # A line of a docstring that looks like an import.
