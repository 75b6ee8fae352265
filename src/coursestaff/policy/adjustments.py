"""The instructor's own points and comments, which outlive a regrade."""

import hashlib
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.records import Must, read_record, versioned
from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Adjustment, Grade
from coursestaff.ledger.out_folder import dated
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.policy.members import Member, Members
from coursestaff.sheets.spreadsheets import Row, inert, label, number, quoted, read_table, to_csv

ADJUSTMENTS_VERSION = 1
MAX_POINTS = 10_000
KEPT = "adjustments.json"
_COLUMNS = ("student", "points", "comment", "stage")
_Amount = Annotated[float, Must("a number", math.isfinite)]


@dataclass(frozen=True)
class AdjustmentRow:
    """One row of an adjustments file. `student` is as the instructor typed it.

    Attributes:
        percent: A share of the maximum, written in place of points.
        file: The name of the file that it came from.
        code: A digest of the code that it was made for, once that is known.
    """

    student: str
    stage: str
    points: _Amount
    comment: str
    percent: _Amount = 0
    file: str = field(default="", compare=False)
    code: str = field(default="", compare=False)

    @property
    def cells(self) -> tuple[str | float, ...]:
        """The row as a file would have it."""
        amount = f"{self.percent:g}%" if self.percent else self.points
        return inert(self.student), amount, inert(self.comment), self.stage


@dataclass(frozen=True)
class _AdjustmentsFile:
    adjustments: Sequence[AdjustmentRow] = ()
    stages: list[str] | None = None


def read_entries(path: Path, course: Course) -> list[AdjustmentRow]:
    """Read and check an adjustments file."""
    expected = "It needs the columns student, points and comment, and may have stage."
    table = read_table(path, lambda labels: {"student", "points"} <= labels, expected)
    for column in _COLUMNS:
        if any(other.startswith(f"{column} #") for other in table.headings):
            raise CourseError(f"{path} has two columns called {column}. Delete or rename one.")
    entries = []
    for row in table.rows:
        comment = row["comment"] or row["comments"]
        if not row["points"] and not comment:
            continue
        if not row["student"]:
            raise CourseError(f"{row.place} names no student. Copy one from grades.csv.")
        points, percent = _amount(row)
        if comment.removesuffix("%").isdecimal() and row["points"].lstrip("+-").isdecimal():
            raise CourseError(
                f"{row.place}: a decimal comma may have split the points in two. "
                "Write them with a point, or put words in the comment."
            )
        typed = row["stage"] if (n := number(row["stage"])) is None else f"{n:g}"
        try:
            overall = label(typed) in ("", "total")
            stage = "" if overall else course.stage(typed.lower().removeprefix("stage")).name
        except CourseError as error:
            raise CourseError(f"{row.place}: {error}") from error
        entries.append(AdjustmentRow(row["student"], stage, points, comment, percent, path.name))
    return entries


def _amount(row: Row) -> tuple[float, float]:
    """Return a row's points and its percentage. One of them is 0."""
    cell = unicodedata.normalize("NFKC", row["points"])
    digits = re.sub(r"(?i) ?(%|per ?cent|points?|pts?)(?=\)?$)", "", cell)
    amount = replace(row, cells={"points": digits}).number("points") if cell else 0
    is_percent = "%" in cell or "cent" in cell.lower()
    if abs(amount) > (100 if is_percent else MAX_POINTS):
        raise CourseError(f"{row.place}: keep points within {MAX_POINTS:,}, or 100%, either way.")
    return (0, tidy(amount)) if is_percent else (tidy(amount), 0)


class Adjustments:
    """The rows that apply to one run: those just given, and those that `out` has kept."""

    def __init__(
        self, course: Course, files: Sequence[Path], out: Path, stages: Sequence[str], *, add: bool
    ) -> None:
        self._out, self._stages, self._remarks = out, list(stages), list[Remark]()
        unique = {path.resolve(): path for path in files}.values()
        given = [entry for path in unique for entry in read_entries(path, course)]
        try:
            kept = self._load(any_stages=bool(files))
        except CourseError:
            if add or not files:
                raise
            kept = []
        self._note_repeats(given)
        if add or not files:
            names = {path.name for path in files}
            given = [*(e for e in kept if e.file not in names and e not in given), *given]
        codes = {entry: entry.code for entry in kept}
        self._entries = [replace(entry, code=codes.get(entry, "")) for entry in given]
        self._dropped = [entry for entry in kept if entry not in {*given}]
        self._before: dict[tuple[str, str], str] = {}

    def _load(self, *, any_stages: bool) -> list[AdjustmentRow]:
        path = self._out / KEPT
        remedy = "Give --adjust your file again."
        stored = read_record(path, _AdjustmentsFile, remedy, ADJUSTMENTS_VERSION)
        if stored is None:
            return []
        entries, made_for = list(stored.adjustments), stored.stages or self._stages
        if not any_stages and made_for != self._stages and not all(e.stage for e in entries):
            raise CourseError(
                f"{path} adjusts the totals of {', '.join(made_for)}, and you are grading other "
                "stages. Give --out a new folder, or give --adjust the file that applies now."
            )
        return entries

    def _note_repeats(self, given: Sequence[AdjustmentRow]) -> None:
        files: dict[AdjustmentRow, set[str]] = defaultdict(set)
        for entry in given:
            files[entry].add(entry.file)
        if twice := [entry for entry, names in files.items() if len(names) > 1]:
            before = "The same adjustment is in two files, and counts twice, for"
            self._remarks.append(NameList(before, _names(twice)))

    def remember_code(self, grades: Sequence[Grade]) -> None:
        """Note the code that the instructor last saw, before a new download replaces it."""
        stages = {entry.stage for entry in self._entries if not entry.code}
        self._before = {(g.student.slug, s): self._code(g, s) for g in grades for s in stages}

    def _code(self, grade: Grade, stage: str) -> str:
        folder, digest = self._out / "sources" / grade.student.slug, hashlib.sha256()
        for path in sorted(
            p for s in ([stage] if stage else self._stages) for p in walk(folder / s)
        ):
            digest.update(path.name.encode() + b"\0" + path.read_bytes())
        return digest.hexdigest()[:16]

    def apply(self, members: Members) -> list[Remark]:
        """Adjust the grades and keep every row, since its student may hand in later."""
        directory, exact = members.directory(), {m.key: m for m in members.all}
        given: dict[Member | None, list[Adjustment]] = defaultdict(list)
        problems: list[Remark] = []
        changed = []
        for position, entry in enumerate(self._entries):
            found = [members.all[n] for n in directory.find(entry.student)]
            found = [exact[entry.student]] if entry.student in exact else found
            if reason := self._why_not(entry, found):
                problems.append(f"Adjustment for {quoted(entry.student)} not applied: {reason}")
                continue
            [member] = found
            given[member].append(_adjustment(entry, member.grade))
            work = exact[member.grade.partner or member.key].grade
            code = self._code(work, entry.stage)
            seen = entry.code or self._before.get((work.student.slug, entry.stage), code)
            self._entries[position] = replace(entry, code=seen)
            if seen != code:
                changed.append(entry)
        for member in members.all:
            member.grade = replace(member.grade, adjustments=(*given[member.group], *given[member]))
        if total := len(self._entries):
            problems.insert(0, f"Applied {total - len(problems)} of {total} adjustments.")
        if changed:
            before = "The code has changed since it was adjusted, for"
            after = "still applies. Delete its row, or confirm it by changing its comment."
            problems.append(NameList(before, _names(changed), f". The adjustment {after}"))
        return [*problems, *_unequal_partners(members), *self._remarks, *self._save()]

    def _why_not(self, entry: AdjustmentRow, found: Sequence[Member]) -> str:
        if not found:
            return "no student has that name. Copy it from grades.csv, or give --roster."
        if len(found) > 1:
            return f"write one of {', '.join(quoted(member.key) for member in found)}."
        is_graded = not entry.stage or entry.stage in self._stages
        return "" if is_graded else f"{entry.stage} was not graded this time."

    def _save(self) -> list[Remark]:
        remarks: list[Remark] = []
        if self._dropped:
            rows = (entry.cells for entry in self._dropped)
            write(copy := dated(self._out / "adjustments.csv"), to_csv([_COLUMNS, *rows]))
            after = (
                " are not in the files that you gave, and no longer apply. "
                f"To bring them back, add --adjust {copy}."
            )
            remarks.append(NameList("Earlier adjustments for", _names(self._dropped), after))
        if self._entries or (self._out / KEPT).exists():
            kept = _AdjustmentsFile(self._entries, self._stages)
            write(self._out / KEPT, versioned(kept, ADJUSTMENTS_VERSION))
        return remarks


def _adjustment(entry: AdjustmentRow, grade: Grade) -> Adjustment:
    maximum = sum(each.max_score for each in grade.stages if entry.stage in ("", each.stage))
    points = tidy(entry.points + entry.percent * maximum / 100)
    return Adjustment(entry.stage, points, entry.comment, entry.percent)


def _unequal_partners(members: Members) -> list[Remark]:
    apart = [m for m in members.all if len({each.grade.total for each in m.team}) > 1]
    names = [f"{quoted(member.key)} {member.grade.total:g}" for member in apart]
    before = "An adjustment is for one student, so these partners differ:"
    return [NameList(before, names)] if apart else []


def _names(entries: Iterable[AdjustmentRow]) -> list[str]:
    return list(dict.fromkeys(quoted(entry.student) for entry in entries))
