"""Lets a plugin import the student's own files from a stage that the reference serves."""

import sys
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from coursekit.loader import remember_source
from coursekit.model.course import find_root
from coursekit.model.files import read_text


def serve_helpers(plugin: Path, files: list[str]) -> None:
    """Look in the student's `stages/` for what the game's stages lack. Add each one to `files`."""
    # It comes last, so the classes that the game runs on are never replaced.
    sys.meta_path.append(_Helpers(plugin.absolute().parent, files))


class _Helpers(Loader):
    def __init__(self, folder: Path, files: list[str]) -> None:
        self._folder = folder
        self._files = files

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, *rest = name.split(".")
        if top != "stages" or not rest:
            return None
        here = Path.cwd()
        if (root := find_root(self._folder) or find_root(here)) is None:
            return None
        place = (root.relative_to(here) if root.is_relative_to(here) else root).joinpath(top, *rest)
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if file.is_file():
            return ModuleSpec(name, self, origin=str(file), is_package=place.is_dir())
        return ModuleSpec(name, None, is_package=True) if place.is_dir() else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        module.__file__ = file = str(module.__spec__.origin)
        self._files.append(file)
        source = read_text(Path(file))
        remember_source(file, source)
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
