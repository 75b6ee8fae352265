"""Decides, stage by stage, which folder answers to the name `stages.<stage>`.

Testing the reference, borrowing, grading and the finished product all come down to `serve`.
"""

import ast
import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from coursekit.files import read_text

Sources = Mapping[str, Path]
"""The folder that serves each stage, by stage name."""

Rewrite = Callable[[ast.Module, ModuleType], None]
"""A chance to change a module's syntax tree just before it runs."""

BUNDLED = Path(__file__).parent / "bundled"


def serve(sources: Sources, rewrite: Rewrite | None = None) -> None:
    """From now on, import each stage from its folder in `sources`."""
    sys.meta_path[:] = [f for f in sys.meta_path if not isinstance(f, _Finder | _Neighbours)]
    for name, module in list(sys.modules.items()):
        real = getattr(module, "__dict__", {}).get("__name__")  # A neighbour has two names.
        if "stages" in (name.partition(".")[0], str(real).partition(".")[0]):
            del sys.modules[name]
    sys.meta_path.insert(0, _Finder(sources, rewrite))
    sys.meta_path.append(_Neighbours(sources))


def is_serving() -> bool:
    """Whether `serve` has been called in this process."""
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)


def installed_root() -> Path:
    """Return the course that came with these tools: the wheel's copy, or the checkout."""
    return BUNDLED if BUNDLED.is_dir() else Path(__file__).resolve().parents[2]


def folders_in(parent: Path) -> dict[str, Path]:
    """Return the stage folders inside `solutions/` or `stages/`."""
    return {path.name: path for path in sorted(parent.glob("s[0-9][0-9]_*")) if path.is_dir()}


def _place(folder: Path, parts: Sequence[str]) -> Path:
    """Return a module's path, less `.py`. One at the top of the course is beside every stage."""
    place = folder.joinpath(*parts)
    if len(parts) == 1 and folder.parent.name == "stages" and not _exists(place):
        top = folder.parents[1] / parts[0]
        return top if top.with_name(f"{top.name}.py").is_file() else place
    return place


def _exists(place: Path) -> bool:
    return place.is_dir() or place.with_name(f"{place.name}.py").is_file()


class _Finder:
    def __init__(self, sources: Sources, rewrite: Rewrite | None) -> None:
        self._sources = sources
        self._rewrite = rewrite

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, *rest = name.split(".")
        if top != "stages":
            return None
        if not rest:
            return ModuleSpec(name, None, is_package=True)
        if rest[0] not in self._sources:
            return None
        place = _place(self._sources[rest[0]], rest[1:])
        file = place.with_name(f"{place.name}.py")
        if len(rest) == 1 or (place.is_dir() and not file.is_file()):
            file = place / "__init__.py"
            spec = ModuleSpec(name, self if file.is_file() else None, origin=str(file))  # type: ignore[arg-type]
            spec.submodule_search_locations = [str(place)]
        elif file.is_file():
            spec = ModuleSpec(name, self, origin=str(file))  # type: ignore[arg-type]
        else:
            return None
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # No bytecode cache: it would miss a second save within the same second.
        file = str(module.__file__)
        source = read_text(Path(file))
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        if self._rewrite is None:
            code = compile(source, file, "exec", dont_inherit=True)
        else:
            tree = ast.parse(source, file)
            self._rewrite(tree, module)
            code = compile(tree, file, "exec", dont_inherit=True)
        exec(code, module.__dict__)


class _Neighbours:
    """Lets stage code `import helpers` from beside it, as it can under an editor's Run button."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        frame = sys._getframe(1)
        machinery = ("importlib", "_frozen_importlib", "coursekit")
        while frame.f_back and str(frame.f_globals.get("__name__")).startswith(machinery):
            frame = frame.f_back
        top, *rest = str(frame.f_globals.get("__name__")).split(".")
        if path or top != "stages" or not rest or rest[0] not in self._sources:
            return None
        if not _exists(_place(self._sources[rest[0]], [name])):
            return None
        return ModuleSpec(name, self, loader_state=f"stages.{rest[0]}.{name}")  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
