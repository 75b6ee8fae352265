"""The generators as a stage's files hold them. docs/instructor/generators.md explains each key."""

import re
from collections import Counter
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.records import Invalid, Must, Words, read_settings, read_toml
from coursekit.practice.picks import Picks, Record

VERSION = 1
KINDS = {
    "prints": ({"code", "why", "mistake"}, set()),
    "picture": ({"code", "show", "why", "mistake"}, set()),
    "wrong line": ({"code", "calls", "bug", "mistake"}, set()),
    "order": ({"lines", "why", "mistake"}, {"code", "calls"}),
    "design": ({"design", "change"}, set()),
    "write": ({"words", "calls", "answer", "rubric"}, {"code", "why"}),
}
"""The keys that each kind needs, and the others that it may have."""
_FOR_ANY_KIND = {"name", "idea", "kind", "words", "pick", "raises"}

Edits = tuple[
    Annotated[list[str], Must("a pair: the old text and the new", lambda e: len(e) == 2)], ...
]
_Name = Annotated[
    str, Must("small letters, digits and hyphens", re.compile(r"[a-z\d-]+").fullmatch)
]


@dataclass(frozen=True)
class Mistake:
    """A misconception. Its edits make the code do what a student who holds it expects."""

    belief: Words
    truth: Words
    edits: Edits


@dataclass(frozen=True)
class Bug:
    """A fault to plant in one line."""

    edits: Edits
    why: Words


@dataclass(frozen=True)
class Design:
    """One way to write a program, and why a student might wrongly think it the cheapest."""

    name: Words
    code: Words
    belief: Words
    truth: Words


@dataclass(frozen=True)
class Change:
    """A new requirement, the calls that show it, and what each design needs, by its name."""

    words: Words
    calls: Words
    why: Words
    edits: dict[str, Edits]


@dataclass(frozen=True)
class Generator:
    """A question with `$names` in it, and all that is needed to work out its choices."""

    name: _Name
    idea: Words
    kind: Annotated[str, Must(f"one of {', '.join(map(repr, KINDS))}", KINDS.__contains__)]
    words: str = ""
    pick: Picks = field(default_factory=dict)
    raises: tuple[str, ...] = ()
    code: str = ""
    calls: str = ""
    why: str = ""
    show: tuple[str, ...] = ()
    lines: tuple[Words, ...] = ()
    answer: str = ""
    rubric: tuple[Words, ...] = ()
    mistake: tuple[Mistake, ...] = ()
    bug: tuple[Bug, ...] = ()
    design: tuple[Design, ...] = ()
    change: tuple[Change, ...] = ()

    def __post_init__(self) -> None:
        given = {each.name for each in fields(self) if getattr(self, each.name)}
        needed, optional = KINDS[self.kind]
        if missing := needed - given:
            raise Invalid(f"the kind {self.kind!r} needs `{min(missing)}`. Add it.")
        if unused := given - needed - optional - _FOR_ANY_KIND:
            raise Invalid(f"the kind {self.kind!r} does not use `{min(unused)}`. Remove it.")


@dataclass(frozen=True)
class Entry:
    """A generator, and where in the course it is."""

    generator: Generator
    stage: Stage
    for_staff: bool

    @property
    def id(self) -> str:
        """What a command or a slide calls it, such as `3/two-names`."""
        return f"{self.stage.key}/{self.generator.name}"

    @property
    def file(self) -> Path:
        return staff_file(self.stage) if self.for_staff else self.stage.practice


@dataclass(frozen=True)
class _File:
    version: int = VERSION
    question: tuple[Generator, ...] = ()


def staff_file(stage: Stage) -> Path:
    """Return where the generators for exams and lectures are. No release has this file."""
    return stage.instructor / "exam.toml"


def read_entries(stage: Stage, *, with_staff: bool = False) -> list[Entry]:
    """Return a stage's generators, the students' first. It need not have any."""
    entries = [Entry(each, stage, False) for each in _read(stage.practice)]
    if with_staff:
        entries += [Entry(each, stage, True) for each in _read(staff_file(stage))]
    for name, count in Counter(each.generator.name for each in entries).most_common(1):
        if count > 1:
            raise CourseError(f"{stage.suite}: two questions are called {name!r}. Rename one.")
    return entries


def read_file(path: Path, kind: type[Record], version: int) -> Record:
    """Read a stage's file of questions, unless it is in another version of its format."""
    if read_toml(path).get("version", version) != version:
        raise CourseError(
            f"{path}: these tools read only `version = {version}`. Write that, or update them."
        )
    return read_settings(path, kind)


def _read(path: Path) -> tuple[Generator, ...]:
    return read_file(path, _File, VERSION).question if path.is_file() else ()
