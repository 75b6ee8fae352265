"""What an instructor may write in `[tool.course]` and in a stage.toml."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.records import CoursePath, Invalid, Must, read_record, read_settings, read_toml

WORKSPACE_VERSION = 1
STAGE_NAME = re.compile(r"(?:s[0-9]{2}|lab)_[a-z][a-z0-9_]*")
"""The name of a stage's folders, or of a lab's."""

_LIMIT = Must("more than 0, and at most 1000000", lambda number: 0 < number <= 1_000_000)
_Points = Annotated[int, Must("0 or more", lambda points: points >= 0)]
_Package = Annotated[str, Must('the name of a package, such as "coursekit"', str.isidentifier)]
_StageName = Annotated[str, Must('a full stage name, such as "s06_testing"', STAGE_NAME.fullmatch)]


@dataclass(frozen=True)
class CourseSettings:
    """The `[tool.course]` table of pyproject.toml."""

    version: int = WORKSPACE_VERSION
    title: str = ""
    packages: tuple[_Package, ...] = ()
    test_seconds: Annotated[float, _LIMIT] = 3
    memory_mb: Annotated[int, _LIMIT] = 512
    skip: tuple[_StageName, ...] = ()


@dataclass(frozen=True)
class TaskSettings:
    """A `[[task]]` table. The keys of `test_hints` name tests, as a cause's `rules` do."""

    title: str
    points: _Points
    hidden_points: _Points = 0
    part: Annotated[int, Must("1 or 2", lambda part: part in (1, 2))] = 1
    held_back: bool = False
    """Set by `course release`, in a copy that does not have this task's tests or text."""
    writes: tuple[str, ...] = ()
    designs: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    test_hints: dict[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.hidden_points > self.points:
            raise Invalid("make `hidden_points` from 0 to `points`.")


@dataclass(frozen=True)
class StageSettings:
    """A stage.toml."""

    title: str
    task: tuple[TaskSettings, ...]
    teaches: str = ""
    exercises: tuple[CoursePath, ...] = ()
    diagrams: dict[str, list[str]] = field(default_factory=dict)
    criterion: tuple[Criterion, ...] = ()
    reference_only: bool = False
    follows: int | None = None
    design_files: tuple[CoursePath, ...] = ()

    def __post_init__(self) -> None:
        names = [criterion.name for criterion in self.criterion]
        if twice := [name for name in names if names.count(name) > 1]:
            raise Invalid(f"two criteria have the name {twice[0]!r}. Rename one of them.")
        parts = [task.part for task in self.task]
        if parts != sorted(parts) or parts[:1] == [2]:
            raise Invalid("put the tasks with `part = 2` last, after at least one other.")
        if unknown := set(self.design_files) - set(self.exercises):
            raise Invalid(f"`design_files` has {min(unknown)!r}. Add it to `exercises` too.")


@dataclass(frozen=True)
class _CriteriaFile:
    """A release in version 1 of its format has each stage's criteria in criteria.json."""

    criteria: tuple[Criterion, ...]


def read_course_settings(root: Path) -> CourseSettings:
    """Read the settings of the course in this folder."""
    path = root / "pyproject.toml"
    match read_toml(path):
        case {"tool": {"course": {"version": int(version)}}} if version > WORKSPACE_VERSION:
            raise CourseError(
                f"{root} needs newer course tools. Install its own: `python start.py course`."
            )
    settings = read_settings(path, CourseSettings, "tool", "course")
    return replace(settings, title=settings.title or root.name)


def read_stage_settings(path: Path) -> StageSettings:
    """Read a stage.toml."""
    settings = read_settings(path, StageSettings)
    if path.parent.name.startswith("lab_") != (settings.follows is not None):
        raise CourseError(f"{path}: give `follows`, a stage's number, to a lab and only to a lab.")
    stored = read_record(path.with_name("criteria.json"), _CriteriaFile, "Delete it.")
    if stored and not settings.criterion:
        return replace(settings, criterion=stored.criteria)
    return settings
