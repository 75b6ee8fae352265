"""A course as its files describe it: settings, stages and tasks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, read_toml
from coursekit.model.shapes import is_inside

WORKSPACE_VERSION = 1
INSTRUCTOR = "instructor"
"""The name of the folders, in a suite and in docs/, that a release leaves out."""
STAGE_NAME = re.compile(r"(?:s[0-9]{2}|lab)_[a-z][a-z0-9_]*")
"""The name of a stage's folders, or of a lab's."""


@dataclass(frozen=True)
class Task:
    """One numbered step of a stage."""

    number: int
    title: str
    points: int
    hidden_points: int = 0
    writes: tuple[str, ...] = ()
    designs: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stage:
    """One assignment, and where its parts live.

    A lab is a Stage too. It `follows` the stage of that number, or comes first if that is 0.
    """

    root: Path
    name: str
    title: str
    teaches: str
    exercises: tuple[str, ...]
    tasks: tuple[Task, ...]
    diagrams: Mapping[str, list[str]]
    reference_only: bool = False
    follows: int | None = None

    @property
    def is_lab(self) -> bool:
        return self.follows is not None

    @property
    def number(self) -> int:
        """A stage's number. For a lab, that of the stage which it is released with."""
        return int(self.name[1:3]) if self.follows is None else self.follows

    @property
    def position(self) -> float:
        """Its place in the course: a lab is halfway between two stages."""
        return self.number + 0.5 * self.is_lab

    @property
    def key(self) -> str:
        """What a command calls it."""
        return key_of(self.name)

    @property
    def noun(self) -> str:
        """What a sentence calls it."""
        return f"the {self.key} lab" if self.is_lab else f"stage {self.number}"

    @property
    def heading(self) -> str:
        return f"Lab: {self.title}" if self.is_lab else f"Stage {self.number}: {self.title}"

    @property
    def points(self) -> int:
        return sum(task.points for task in self.tasks)

    @property
    def work(self) -> Path:
        """The folder that the student edits."""
        return self.root / "stages" / self.name

    @property
    def reference(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def suite(self) -> Path:
        return self.root / "tests" / self.name

    @property
    def instructor(self) -> Path:
        """The folder of hidden tests and example answers."""
        return self.suite / INSTRUCTOR

    @property
    def start(self) -> Path:
        """The folder of any exercise files that begin as given code, in place of a stub."""
        return self.instructor / "start"

    @property
    def page(self) -> Path:
        return self.root / "docs" / "stages" / f"{self.name}.md"


@dataclass(frozen=True)
class Course:
    """The full repository, or a student's release of it."""

    root: Path
    title: str
    stages: tuple[Stage, ...]
    packages: tuple[str, ...]
    test_seconds: float
    memory_mb: int
    skip: tuple[str, ...]
    labs: tuple[Stage, ...] = ()

    @property
    def assignments(self) -> tuple[Stage, ...]:
        """The stages and the labs, in the order of the course."""
        return tuple(sorted((*self.stages, *self.labs), key=lambda each: each.position))

    @property
    def written(self) -> tuple[Stage, ...]:
        """The stages and labs that students write. Skipped ones are handed out finished."""
        return tuple(each for each in self.assignments if each.name not in self.skip)

    def before(self, stage: Stage) -> tuple[Stage, ...]:
        """Return the stages that this one may import. Nothing imports a lab."""
        return tuple(each for each in self.stages if each.position < stage.position)

    @property
    def graded(self) -> tuple[Stage, ...]:
        """The stages that count in a total. A lab counts only when it is asked for."""
        return tuple(stage for stage in self.stages if stage.name not in self.skip)

    def stage(self, typed: str) -> Stage:
        """Find the stage that `3`, `03`, `hand`, `s03_hand`, `hand.py` or a file's path means."""
        *folders, word = re.split(r"[/\\]", typed.strip().lower().rstrip("/\\"))
        for stage in (*self.stages, *self.labs):
            if word in (stage.key, stage.key.zfill(2), stage.name[4:], stage.name):
                return stage
        for stage in self.assignments:
            if stage.name in folders:
                return stage
        for stage in self.assignments:
            if word in map(str.lower, stage.exercises):
                return stage
        known = ", ".join(f"{stage.number} ({stage.name[4:]})" for stage in self.stages)
        known += "".join(f", {lab.key}" for lab in self.labs)
        raise CourseError(f"There is no stage {typed[:40]!r} here. Choose from {known}.")

    def show_path(self, path: Path) -> str:
        """Spell a path the way the pages do."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()


def key_of(name: str) -> str:
    """Return what a command calls the stage or lab with this folder name: `3`, or `warmup`."""
    return name[4:] if name.startswith("lab_") else str(int(name[1:3]))


def find_root(start: Path) -> Path | None:
    """Return the top of the course that contains `start`, if there is one."""
    for folder in (start, *start.parents):
        settings = folder / "pyproject.toml"
        if settings.is_file() and "[tool.course]" in read_text(settings):
            return folder
    return None


def current_course() -> Course:
    """Load the course that contains the current folder."""
    root = find_root(Path.cwd())
    if root is None:
        raise CourseError(
            "This folder is not inside a course. Change to your course folder, "
            "or make one with `course init DIR`."
        )
    return load_course(root)


def load_course(root: Path) -> Course:
    """Read the settings and every stage.toml."""
    path = root / "pyproject.toml"
    tools = _TomlTable(read_toml(path), path).get("tool", dict, {})
    settings = _TomlTable(_TomlTable(tools, path).get("course", dict, {}), path)
    if settings.get("version", int, WORKSPACE_VERSION) > WORKSPACE_VERSION:
        raise CourseError(
            f"{root} needs newer course tools. Install its own: `python start.py course`."
        )
    found = sorted((root / "tests").glob("*/stage.toml"))
    stages = tuple(_load_stage(root, p) for p in found if STAGE_NAME.fullmatch(p.parent.name))
    skip = settings.words("skip")
    for name in skip:
        if not STAGE_NAME.fullmatch(name):
            raise CourseError(f'{path}: `skip` takes full stage names, such as "s06_testing".')
    for stage in stages:
        if stage.name not in skip and not (stage.exercises and stage.tasks):
            raise CourseError(
                f"{stage.suite / 'stage.toml'}: give at least one of `exercises`, and one `task`."
            )
    if not all(name.isidentifier() for name in settings.words("packages")):
        raise CourseError(f'{path}: `packages` takes names of packages, such as "coursekit".')
    return Course(
        root=root,
        title=settings.get("title", str, root.name),
        stages=tuple(stage for stage in stages if not stage.is_lab),
        labs=tuple(stage for stage in stages if stage.is_lab),
        packages=settings.words("packages"),
        test_seconds=settings.limit("test_seconds", (int, float), 3),
        memory_mb=settings.limit("memory_mb", int, 512),
        skip=skip,
    )


def _load_stage(root: Path, path: Path) -> Stage:
    table = _TomlTable(read_toml(path), path)
    is_lab = path.parent.name.startswith("lab_")
    keys = ("title", "teaches", "exercises", "diagrams", "task", "criterion", "reference_only")
    table.allow(*keys, *["follows"] * is_lab)
    tasks = []
    for number, entry in enumerate(table.get("task", list), 1):
        if not isinstance(entry, dict):
            raise CourseError(f"{path}: task {number}: write it as a `[[task]]` table.")
        task = _TomlTable(entry, path, f"task {number}: ")
        task.allow("title", "points", "hidden_points", "writes", "designs", "hints")
        points, hidden = task.get("points", int), task.get("hidden_points", int, 0)
        if points < 0:
            raise CourseError(f"{path}: task {number}: make `points` 0 or more.")
        if not 0 <= hidden <= points:
            raise CourseError(f"{path}: task {number}: make `hidden_points` from 0 to `points`.")
        names = (task.words("writes"), task.words("designs"), task.words("hints"))
        tasks.append(Task(number, task.get("title", str), points, hidden, *names))
    if not all(map(is_inside, table.words("exercises"))):
        raise CourseError(f'{path}: `exercises` takes files of the stage, such as "hand.py".')
    diagrams = _TomlTable(table.get("diagrams", dict, {}), path, "diagrams: ")
    return Stage(
        root=root,
        name=path.parent.name,
        title=table.get("title", str),
        teaches=table.get("teaches", str, ""),
        exercises=table.words("exercises"),
        tasks=tuple(tasks),
        diagrams={name: list(diagrams.words(name)) for name in diagrams.data},
        reference_only=bool(table.data.get("reference_only")),
        follows=table.get("follows", int) if is_lab else None,
    )


@dataclass(frozen=True)
class _TomlTable:
    """A TOML table whose mistakes are reported by file and key."""

    data: dict[str, Any]
    path: Path
    place: str = ""

    def get(self, key: str, kind: type | tuple[type, ...], default: Any = None) -> Any:
        value = self.data.get(key, default)
        if not isinstance(value, kind) or isinstance(value, bool):
            wanted = {int: "a whole number", str: "text in quotes", list: "a list", dict: "a table"}
            name = wanted[kind] if isinstance(kind, type) else "a number"
            raise CourseError(f"{self.path}: {self.place}set `{key}` to {name}.")
        return value

    def words(self, key: str) -> tuple[str, ...]:
        words = self.get(key, list, [])
        if any(isinstance(word, list | dict) for word in words):
            raise CourseError(f"{self.path}: {self.place}set `{key}` to a list of texts in quotes.")
        return tuple(map(str, words))

    def limit(self, key: str, kind: type | tuple[type, ...], default: int) -> Any:
        if not 0 < (value := self.get(key, kind, default)) <= 1_000_000:
            raise CourseError(f"{self.path}: set `{key}` to more than 0, and at most 1000000.")
        return value

    def allow(self, *keys: str) -> None:
        for key in self.data.keys() - set(keys):
            raise CourseError(f"{self.path}: {self.place}`{key}` is not one of {', '.join(keys)}.")
