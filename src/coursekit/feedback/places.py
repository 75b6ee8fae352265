"""Names a line of served code as the student knows it, wherever its file really is."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

from coursekit.loader import Sources
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.outline import read_module
from coursekit.syntax.index import Module

Modules = Callable[[str], Module]
"""Gives the index of the file at a path, as the same object each time."""


class Places:
    """The files that `sources` serves."""

    def __init__(self, course: Course, sources: Sources) -> None:
        self._course, self._sources = course, sources
        self.module: Modules = cache(read_module)
        self.served_as = cache(self._served_as)

    def _served_as(self, path: Path) -> str | None:
        """Return a path such as `stages/s03_hand/hand.py`, or None for any other code."""
        for name, folder in self._sources.items():
            if path.is_relative_to(folder):
                top = "solutions" if folder == self._course.root / "solutions" / name else "stages"
                return f"{top}/{name}/{path.relative_to(folder).as_posix()}"
        return None

    def name(self, path: Path, line: int) -> tuple[str, str]:
        """Return `FILE:LINE`, and the function or class that the line is in, if any."""
        unit = self.module(str(path)).unit_at(line)
        where = f"{self.served_as(path)}:{line}"
        if unit is None:
            return where, ""
        return where, unit.name if unit.short_name.startswith("__") else unit.short_name

    def is_students(self, path: Path, stage: Stage) -> bool:
        """Whether a file is one of a stage's exercises, or a module that the student added."""
        folder = self._sources.get(stage.name)
        if folder is None or not path.is_relative_to(folder):
            return False
        name = path.relative_to(folder).as_posix()
        is_given = f"stages/{stage.name}/{name}" in self._given or name.startswith("__")
        return name in stage.exercises or not is_given

    @cached_property
    def _given(self) -> set[str]:
        return set(workspace.given(self._course.root))
