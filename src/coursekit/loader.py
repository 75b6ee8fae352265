"""Decides, stage by stage, which folder answers to the name `stages.<stage>`.

Testing the reference, borrowing, grading and the finished product all come down to `serve`.
"""

import ast
import linecache
import os
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from itertools import takewhile
from pathlib import Path
from types import CodeType, ModuleType

from coursekit.model.course import current_root, find_root
from coursekit.model.files import read_text
from coursekit.model.restrictions import COURSE_FOLDERS

Sources = Mapping[str, Path]
"""The folder that serves each stage, by stage name."""

Rewrite = Callable[[ast.Module, ModuleType], None]
"""A chance to change a module's syntax tree just before it runs."""

BUNDLED = Path(__file__).parent / "bundled"

_afresh: list[str] = []  # The suite of each `imported_afresh` that has not ended.


def serve(sources: Sources, rewrite: Rewrite | None = None) -> None:
    """From now on, import each stage from its folder in `sources`."""
    sys.meta_path[:] = [f for f in sys.meta_path if not isinstance(f, _Finder | _ShortNames)]
    if "stages" in sys.modules:
        _take_modules(["stages"])
    sys.meta_path[:0] = [_Finder(sources, rewrite), _OnThePath(sources)]
    sys.meta_path.append(_Neighbours(sources))


@contextmanager
def imported_afresh(suite: str) -> Iterator[None]:
    """For a while, import the stages and the package of one suite as if for the first time."""
    used = _take_modules(["stages", suite])
    _afresh.append(suite)
    try:
        yield
    finally:
        _afresh.pop()
        _take_modules(["stages", suite])
        sys.modules.update(used)


def _take_modules(packages: Sequence[str]) -> dict[str, ModuleType]:
    """Remove these packages and all that is in them from `sys.modules`, and return them."""
    starts = tuple(f"{package}." for package in packages)
    taken = {}
    for name, module in list(sys.modules.items()):
        real = getattr(module, "__dict__", {}).get("__name__")  # A neighbour has two names.
        if f"{name}.".startswith(starts) or f"{real}.".startswith(starts):
            taken[name] = sys.modules.pop(name)
    return taken


def installed_root() -> Path:
    """Return the course that came with these tools: the wheel's copy, or the checkout."""
    if BUNDLED.is_dir():
        return BUNDLED
    return find_root(Path(__file__).resolve().parent) or current_root()


def served_modules() -> dict[str, ModuleType]:
    """Return the modules of the stages that have been imported, by their files."""
    served = (module for name, module in list(sys.modules.items()) if name.startswith("stages."))
    return {str(vars(module).get("__file__")): module for module in served}


def remember_source(file: str, source: str) -> None:
    """Have tracebacks quote this text, whatever is on the disk by then."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)


def at_the_top(root: Path, name: str) -> Path | None:
    """Return the student's own module or package of this name at the top of the course."""
    found = _child(root, name)
    if found is None or found.name in COURSE_FOLDERS or (found / "pyvenv.cfg").exists():
        return None
    return found


def _place(folder: Path, parts: Sequence[str]) -> Path | None:
    """Return a module's file or folder. One at the top of the course is beside every stage."""
    place: Path | None = folder
    for part in parts:
        found = place and _child(place, part)
        if not found and place == folder and folder.parent.name == "stages":
            found = at_the_top(folder.parents[1], part)
        place = found
    return place


def _child(folder: Path, name: str) -> Path | None:
    """Find a module in any letter case. Asking the disk would give each system its own answer."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return None
    for same in (str, str.lower):
        for wanted, is_right_kind in ((f"{name}.py", Path.is_file), (name, Path.is_dir)):
            for each in names:
                if same(each) == same(wanted) and is_right_kind(folder / each):
                    return folder / each
    return None


def _is_a_name_after_import() -> bool:
    """Whether this is `from package import Card`, which must never mean the module card.py."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(2)))
    machinery = takewhile(lambda frame: "importlib" in frame.f_code.co_filename, frames)
    return any(frame.f_code.co_name == "_handle_fromlist" for frame in machinery)


class Alias(Loader):
    """Loads a second name for a module, so that its classes exist only once."""

    @classmethod
    def of(cls, name: str, real: str) -> ModuleSpec:
        return ModuleSpec(name, cls(), loader_state=real)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


class _Finder(Loader):
    def __init__(self, sources: Sources, rewrite: Rewrite | None) -> None:
        self._sources = sources
        self._rewrite = rewrite
        self._compiled: dict[tuple[str, str], tuple[CodeType, dict[str, object]]] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, *rest = name.split(".")
        is_second_name = False
        if rest:
            parent = name.rpartition(".")[0]
            real = getattr(sys.modules.get(parent), "__dict__", {}).get("__name__", parent)
            top, *rest = f"{real}.{rest[-1]}".split(".")
            is_second_name = real != parent
        if top != "stages":
            return None
        if not rest:
            return ModuleSpec(name, None, is_package=True)
        place = _place(self._sources[rest[0]], rest[1:]) if rest[0] in self._sources else None
        if place is None:
            return None
        spelled = rest[-1] if len(rest) == 1 else place.stem
        if spelled != rest[-1] and _is_a_name_after_import():
            return None
        if spelled != rest[-1] or is_second_name:
            return Alias.of(name, ".".join((top, *rest[:-1], spelled)))
        if len(rest) == 1 or place.is_dir():
            file = place / "__init__.py"
            spec = ModuleSpec(name, self if file.is_file() else None, origin=str(file))
            spec.submodule_search_locations = [str(place)]
        else:
            spec = ModuleSpec(name, self, origin=str(place))
        spec.has_location = True
        return spec

    def exec_module(self, module: ModuleType) -> None:
        # No bytecode cache: it would miss a second save within the same second.
        file = str(module.__file__)
        source = read_text(Path(file))
        remember_source(file, source)
        # A short-lived copy reuses the code of an earlier import. `rewrite` must see all others.
        key = module.__name__, source
        if not (_afresh and key in self._compiled):
            self._compiled[key] = self._compile(source, module)
        code, added = self._compiled[key]
        vars(module).update(added)
        exec(code, vars(module))

    def _compile(self, source: str, module: ModuleType) -> tuple[CodeType, dict[str, object]]:
        """Return a module's code, and the globals that rewriting it added."""
        file, before = str(module.__file__), set(vars(module))
        program: str | ast.Module = source
        if self._rewrite:
            program = ast.parse(source, file)
            self._rewrite(program, module)
        added = {name: value for name, value in vars(module).items() if name not in before}
        return compile(program, file, "exec", dont_inherit=True), added


class _ShortNames(ABC):
    """Gives stage code a stage's module under a short name, such as `helpers`."""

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
        real = self._full_name(name, importer=rest[0])
        return Alias.of(name, real) if real else None

    @abstractmethod
    def _full_name(self, name: str, importer: str) -> str | None:
        """Return the module that a name means, when the stage `importer` asks for it."""

    def _in_stage(self, stage: str, name: str) -> str | None:
        return f"stages.{stage}.{name}" if _place(self._sources[stage], [name]) else None


class _Neighbours(_ShortNames):
    """Lets stage code `import helpers` from beside it, as it can under an editor's Run button."""

    def _full_name(self, name: str, importer: str) -> str | None:
        return self._in_stage(importer, name)


class _OnThePath(_ShortNames):
    """Answers for a stage's folder, or the one above it, when stage code has put it on `sys.path`.

    Python would run the file a second time, unguarded, and each class in it would exist twice.
    Folders are known by their names, as a stage may be served from somewhere else.
    """

    def _full_name(self, name: str, importer: str) -> str | None:
        if name in sys.stdlib_module_names:
            return None
        for entry in sys.path:
            folder = Path(os.path.normpath(str(entry)))
            if name in self._sources and (
                folder.name == "stages" or folder == self._sources[importer].parent
            ):
                return f"stages.{name}"
            stage = importer if folder == self._sources[importer] else folder.name
            if stage in self._sources and (real := self._in_stage(stage, name)):
                return real
        return None
