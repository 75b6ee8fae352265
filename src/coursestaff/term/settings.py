"""term.toml: the dates, weights and policy of a term."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from coursekit.handin.placing import WINDOWS_DEVICES
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.model.records import TYPED, Invalid, Must, Words, read_toml, structure
from coursestaff.ledger.options import Options
from coursestaff.policy.counting import choose_stages, choose_tasks
from coursestaff.policy.lateness import LatePolicy
from coursestaff.sheets.spreadsheets import label, quoted

TERM_FILE, TERM_VERSION = "term.toml", 1
_Count = Annotated[int, Must("a whole number from 0 to 366", lambda count: 0 <= count <= 366)]
_Weight = Annotated[float, Must("a number, 0 or more", lambda weight: 0 <= weight < 1e9)]
_Maximum = Annotated[float, Must("a number above 0", lambda points: 0 < points < 1e9)]
_NAME = re.compile(r"\w[\w .-]{0,58}\w|\w")
_RESERVED = ("student", "total", "all", "totals.csv", "term.html", TERM_FILE)


@dataclass(frozen=True)
class AssignmentSettings(Options):
    """An `[assignments.NAME]` table, with the keys at the top of the file as its defaults.

    Attributes:
        slip_days: The most that may be spent on it.
        can_drop: Whether it may be among the lowest that are dropped.
        gradebook: Its own export, such as a Moodle worksheet, in place of gradebook.csv.
        scores: A sheet of scores from outside, out of `out_of`, in place of `stages`.
    """

    weight: _Weight = 1
    slip_days: _Count = 0
    can_drop: bool = True
    graders: tuple[str, ...] = ()
    gradebook: str | None = None
    scores: Words | None = None
    out_of: _Maximum | None = None

    @property
    def deadline(self) -> datetime | None:
        return LatePolicy.of(self).deadline


@dataclass(frozen=True)
class _Top(AssignmentSettings):
    version: int = TERM_VERSION
    drop_lowest: _Count = 0
    assignments: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Term:
    """A term's settings. `assignments` are in the order of their deadlines."""

    folder: Path
    assignments: dict[str, AssignmentSettings]
    slip_days: int = 0
    drop_lowest: int = 0

    def assignment(self, typed: str, place: str) -> str:
        """Return the name of the assignment that a folder or a cell at `place` means."""
        names = {label(name): name for name in self.assignments}
        if label(typed) in names:
            return names[label(typed)]
        near = get_close_matches(label(typed), names, n=1)
        advice = f"Did you mean {names[near[0]]}?" if near else "Add a table for it."
        raise CourseError(f"{place}: {TERM_FILE} has no assignment {quoted(typed)}. {advice}")


def term_around(course: Course, out: Path) -> Term | None:
    """Return the term that a graded folder is in, if it is in one."""
    if (out / TERM_FILE).is_file():
        raise CourseError(f"{out} is a term. Name one of its assignments, as in {out / 'week2'}.")
    folder = out.resolve().parent
    return read_term(course, folder) if (folder / TERM_FILE).is_file() else None


def graders_for(course: Course, out: Path) -> str | None:
    """Return the term's graders for a graded folder, as `--graders` takes them."""
    term = term_around(course, out)
    if term is None:
        return None
    return ",".join(term.assignments[term.assignment(out.resolve().name, str(out))].graders) or None


def read_term(course: Course, folder: Path) -> Term:
    """Read and check all of term.toml. An error names the key."""
    path = folder / TERM_FILE
    if not path.is_file():
        raise CourseError(
            f"{folder} has no {TERM_FILE}. Write one with `course term DIR --start DATE`."
        )
    data = _as_text(_read(path))
    if isinstance(data.get("version"), int) and data["version"] > TERM_VERSION:
        raise CourseError(f"{path} was written for newer course tools. Update the tools.")
    try:
        top = structure(data, _Top, TYPED)
        LatePolicy.of(top).check(lambda option: f"`{option}`")
    except (Invalid, CourseError) as error:
        raise CourseError(f"{path}: {error}") from error
    defaults = {k: v for k, v in data.items() if k not in ("version", "drop_lowest", "assignments")}
    assignments: dict[str, AssignmentSettings] = {}
    for name, table in top.assignments.items():
        try:
            _check_name(name, assignments)
            assignments[name] = _assignment(course, defaults | _as_text(table))
            _check_column(name, assignments)
        except (Invalid, CourseError) as error:
            raise CourseError(f"{path}: [assignments.{name}]: {error}") from error
    if not assignments:
        raise CourseError(f"{path} has no assignment. Add a table such as [assignments.week1].")

    def due(name: str) -> float:
        deadline = assignments[name].deadline
        return deadline.timestamp() if deadline else float("inf")

    ordered = {name: assignments[name] for name in sorted(assignments, key=due)}
    return Term(folder, ordered, top.slip_days, top.drop_lowest)


def _read(path: Path) -> dict[str, Any]:
    """Quote the line of an error in the TOML itself, so that this too shows its key."""
    try:
        return read_toml(path)
    except CourseError as error:
        if not (place := re.search(r"at line ([0-9]+)|at end of", str(error.__cause__))):
            raise
        lines = read_text(path).rstrip().split("\n")[: int(place[1]) if place[1] else None]
        raise CourseError(f"{error} It reads {quoted(lines[-1])}.") from error


def _as_text(table: dict[str, Any]) -> dict[str, Any]:
    """Take `stages = 3`, a date without quotes and `graders = "A,B"` as they are meant."""
    plain = dict(table)
    for key in ("stages", "tasks"):
        if type(plain.get(key)) is int:
            plain[key] = str(plain[key])
    if isinstance(plain.get("due"), date):
        plain["due"] = str(plain["due"])
    if isinstance(plain.get("graders"), str):
        plain["graders"] = plain["graders"].split(",")
    return plain


def _check_name(name: str, others: dict[str, AssignmentSettings]) -> None:
    if not _NAME.fullmatch(name) or WINDOWS_DEVICES.fullmatch(name):
        raise Invalid("its name is also a folder's. Use letters, digits and hyphens.")
    if label(name) in (*_RESERVED, *map(label, others)):
        raise Invalid("its name is taken. Choose another.")


def _check_column(name: str, assignments: dict[str, AssignmentSettings]) -> None:
    filled = {
        other: (each.gradebook, label(each.column))
        for other, each in assignments.items()
        if each.stages and each.column
    }
    for other, column in filled.items():
        if other != name and column == filled.get(name):
            raise Invalid(f"its `column` is also that of {other}. Give each its own.")


def _assignment(course: Course, table: dict[str, Any]) -> AssignmentSettings:
    if "drop_lowest" in table:
        raise Invalid("`drop_lowest` is for the whole term. Move it above the first table.")
    settings = structure(table, AssignmentSettings, TYPED)
    LatePolicy.of(settings).check(lambda option: f"`{option}`")
    if (settings.stages is None) == (settings.scores is None):
        raise Invalid("give it either `stages` or `scores`.")
    if (settings.scores is None) != (settings.out_of is None):
        raise Invalid("`scores` and `out_of` go together. Give both, or neither.")
    if settings.design and settings.design < 1:
        raise Invalid("set `design` to a percentage from 1 to 100, or to 0.")
    if settings.stages is not None:
        stages = choose_stages(course, settings.stages, "`stages`")
        choose_tasks(stages, settings.tasks, "`tasks`")
    return settings
