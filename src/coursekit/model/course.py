"""A course as its files describe it: settings, stages and tasks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.model.pages import spread
from coursekit.model.settings import (
    STAGE_NAME,
    CourseSettings,
    TaskSettings,
    read_course_settings,
    read_stage_settings,
)

INSTRUCTOR = "instructor"
"""The name of the folders, in a suite and in docs/, that a release leaves out."""


@dataclass(frozen=True, kw_only=True)
class Task(TaskSettings):
    """One numbered step of a stage."""

    number: int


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
    criteria: tuple[Criterion, ...] = ()
    anchors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What is on each of its pages, by the file's name, if it has more than one."""
    design_files: tuple[str, ...] = ()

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
        return self.number + 0.5 if self.is_lab else self.number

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
    def practice(self) -> Path:
        """The file of question generators for students. A stage need not have one."""
        return self.suite / "practice.toml"

    @property
    def instructor(self) -> Path:
        """The folder of hidden tests and example answers."""
        return self.suite / INSTRUCTOR

    @property
    def twins(self) -> Path:
        """The file of unseen inputs for the visible tests."""
        return self.instructor / "twins.toml"

    @property
    def start(self) -> Path:
        """The folder of any exercise files that begin as given code, in place of a stub."""
        return self.instructor / "start"

    @property
    def page(self) -> Path:
        return self.root / "docs" / "stages" / f"{self.name}.md"

    @property
    def pages(self) -> list[Path]:
        """Its first page, any further ones, and last the change request."""
        names = dict.fromkeys([self.page.name, *self.anchors])
        return sorted(map(self.page.with_name, names), key=lambda page: page == self.change_page)

    def page_with(self, anchor: str) -> Path:
        """Return the page that has this heading."""
        having = (page for page in self.pages if anchor in self.anchors.get(page.name, ()))
        return next(having, self.page)

    def page_of(self, task: Task) -> Path:
        """Return the page that has a task's section."""
        every = (anchor for anchors in self.anchors.values() for anchor in anchors)
        return self.page_with(next((a for a in every if re.match(rf"task-{task.number}\b", a)), ""))

    @property
    def second_part(self) -> tuple[Task, ...]:
        """The tasks of the change request, which a student meets when the others pass."""
        return tuple(task for task in self.tasks if task.part == 2)

    @property
    def change_page(self) -> Path:
        return self.page.with_name(f"{self.name}_change.md")

    @property
    def change_tests(self) -> tuple[Path, Path]:
        """The files of the second part's visible tests and of its hidden ones."""
        return self.suite / "test_change.py", self.instructor / "test_change_hidden.py"


@dataclass(frozen=True, kw_only=True)
class Course(CourseSettings):
    """The full repository, or a student's release of it."""

    root: Path
    stages: tuple[Stage, ...]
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


def current_root() -> Path:
    """Return the top of the course that contains the current folder."""
    root = find_root(Path.cwd())
    if root is None:
        advice = ", or make one with `course init DIR`" if find_spec("coursestaff") else ""
        raise CourseError(
            f"This folder is not inside a course. Change to your course folder{advice}."
        )
    return root


def current_course() -> Course:
    """Load the course that contains the current folder."""
    return load_course(current_root())


def folders_in(parent: Path) -> dict[str, Path]:
    """Return the stage folders inside `solutions/` or `stages/`."""
    return {p.name: p for p in sorted(parent.glob("*/")) if STAGE_NAME.fullmatch(p.name)}


def load_course(root: Path) -> Course:
    """Read the settings and every stage.toml."""
    settings = read_course_settings(root)
    found = sorted((root / "tests").glob("*/stage.toml"))
    stages = tuple(_load_stage(root, p) for p in found if STAGE_NAME.fullmatch(p.parent.name))
    for stage in stages:
        if stage.name not in settings.skip and not (stage.exercises and stage.tasks):
            raise CourseError(
                f"{stage.suite / 'stage.toml'}: give at least one of `exercises`, and one `task`."
            )
    return Course(
        root=root,
        stages=tuple(stage for stage in stages if not stage.is_lab),
        labs=tuple(stage for stage in stages if stage.is_lab),
        **vars(settings),
    )


def _load_stage(root: Path, path: Path) -> Stage:
    settings = read_stage_settings(path)
    return Stage(
        root=root,
        name=path.parent.name,
        title=settings.title,
        teaches=settings.teaches,
        exercises=settings.exercises,
        tasks=tuple(Task(number=n, **vars(task)) for n, task in enumerate(settings.task, 1)),
        diagrams=settings.diagrams,
        reference_only=settings.reference_only,
        follows=settings.follows,
        criteria=settings.criterion,
        anchors=spread(root, path.parent.name),
        design_files=settings.design_files,
    )
