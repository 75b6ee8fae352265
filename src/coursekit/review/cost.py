"""What a change request cost a design, beside what it cost our two. It is never worth points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.handouts import REBUILD
from coursekit.model.records import read_record
from coursekit.syntax.edits import Edit, edits

TITLE = "What the change cost"
_NO_COPY = (
    "The cost of the change is counted from a copy of the work, which is saved when a check shows "
    "that part one passes. There is no such copy. That costs no points."
)
_UNFINISHED = "The cost of the change is counted when the visible tests of both parts pass."
_NOTHING = (
    "Nothing in the design problem was edited or added since the copy of part one was saved, so "
    "there is no cost to count."
)
_FAIRLY = (
    "This is feedback, and never points. It counts all edits since part one was saved, even "
    "tidying, but not new names, moves or comments. One class is enough for a small program that "
    "will not change, and is often easier to read."
)
_MOST_NAMES = 12
_LONG = 15  # Statements. A function with more can hide several edits in one.


@dataclass(frozen=True)
class Counts:
    """How many there are of each. A method is a function, and a table is any top-level value."""

    functions: int
    classes: int
    tables: int

    def __str__(self) -> str:
        parts = [_many(self.functions, "function", "functions")]
        if self.classes:
            parts += [_many(self.classes, "class", "classes")]
        if self.tables:
            parts += [_many(self.tables, "table or constant", "tables or constants")]
        return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]


@dataclass(frozen=True)
class Cost:
    """What is removed counts as edited, and so does a class with an edited method."""

    edited: Counts
    added: Counts

    @classmethod
    def of(cls, found: Sequence[Edit]) -> "Cost":
        old = Counter(each.kind for each in found if each.how != "added")
        new = Counter(each.kind for each in found if each.how == "added")
        fresh = {each.name for each in found if (each.how, each.kind) == ("added", "class")}
        classes = {each.owner for each in found if each.owner and each.how != "added"} - fresh
        return cls(
            Counts(old["function"], len(classes), old["table"]),
            Counts(new["function"], new["class"], new["table"]),
        )

    def __str__(self) -> str:
        return f"edited {self.edited}; added {self.added}"


@dataclass(frozen=True)
class OurCosts:
    """What `course build` stores of our two designs: numbers, and no names or code."""

    one_class: Cost
    good: Cost


@dataclass(frozen=True)
class Change:
    """What a student's change cost, in paragraphs. Only one that was counted has `edits`."""

    paragraphs: tuple[str, ...]
    edits: tuple[Edit, ...] = ()


def costs_file(stage: Stage) -> Path:
    return stage.suite / "costs.json"


def design_edits(stage: Stage, before: Mapping[str, str], after: Mapping[str, str]) -> list[Edit]:
    """Compare two versions of a stage's own files, by their paths in its folder.

    The other exercises are left out, and modules that were added beside them count.
    """
    others = set(stage.exercises) - set(stage.design_files)
    try:
        return edits(*({n: t[n] for n in t.keys() - others} for t in (before, after)))
    except SyntaxError as error:
        raise CourseError(
            f"The cost of the change cannot be counted, because Python cannot read "
            f"`{error.filename}`: {error.msg}."
        ) from error


def change_of(
    stage: Stage, before: Mapping[str, str] | None, after: Mapping[str, str], *, finished: bool
) -> Change:
    """Tell what the change cost since the saved first part, or why that is not known."""
    if not before:
        return Change((_NO_COPY,))
    if not finished:
        return Change((_UNFINISHED,))
    try:
        found = design_edits(stage, before, after)
    except CourseError as error:
        return Change((str(error),))
    if not found:
        return Change((_NOTHING,))
    ours = read_record(costs_file(stage), OurCosts, REBUILD)
    return Change(tuple(_paragraphs(found, ours)), tuple(found))


def _paragraphs(found: Sequence[Edit], ours: OurCosts | None) -> Iterator[str]:
    for how in ("edited", "removed", "added"):
        whole = {each.name for each in found if each.how == how != "edited"}
        listed = [each for each in found if each.how == how]
        # A class that came or went stands for its methods.
        if names := [e.name for e in listed if e.kind == "class" or e.owner not in whole]:
            yield f"{how.capitalize()}: {_listed(names)}."
    yield f"Your design: {Cost.of(found)}."
    if ours:
        yield f"Ours with one class: {ours.one_class}."
        yield f"Ours with several classes: {ours.good}."
    yield _question(found, ours.good.edited.functions if ours else 0)
    yield _FAIRLY


def _question(found: Sequence[Edit], fewest: int) -> str:
    """Ask about the class, or the file's functions, where most was edited."""
    hurt = [each for each in found if each.kind == "function" and each.how != "added"]
    if len(hurt) <= max(fewest, 1):
        if long := [each.name for each in hurt if each.statements > _LONG]:
            return (
                f"You edited few functions, but `{long[0]}` is long, and the count does not show "
                "that. How much of it did you have to read, to be sure that the rest still worked?"
            )
        return (
            "You edited few functions, so your design was enough for this change, however many "
            "classes it has. Which other change would make you edit many?"
        )
    place, count = Counter(each.owner or each.file for each in hurt).most_common(1)[0]
    where = f"{count} functions in `{place}`" if count > 1 else _listed([e.name for e in hurt])
    return (
        f"The change reached {where}. What did each of them have to know, and which one object "
        "could know it for them?"
    )


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"`{name}`" for name in names[:_MOST_NAMES])
    return f"{shown} and {len(names) - _MOST_NAMES} more" if names[_MOST_NAMES:] else shown


def _many(count: int, one: str, more: str) -> str:
    return f"{count} {one if count == 1 else more}"
