"""The instructor's sheets of adjustments, and the rows that a folder keeps of them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, write
from coursekit.model.records import Must, read_record, versioned
from coursekit.model.scoring import tidy
from coursestaff.ledger.out_folder import dated
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.lms.matching import is_excused
from coursestaff.policy.roster import who_in
from coursestaff.sheets.spreadsheets import Row, inert, label, number, quoted, read_table, to_csv

MAX_POINTS = 10_000
KEPT = "adjustments.json"
_COLUMNS = ("student", "points", "comment", "stage")
_Amount = Annotated[float, Must("a number", math.isfinite)]


@dataclass(frozen=True)
class AdjustmentRow:
    """One row of a sheet. `student` is as the instructor typed it.

    Attributes:
        percent: A share of the maximum, written in place of points.
        identifiers: What the row's other columns call the student.
        file: The name of the file that it came from. The first release did not keep it.
        saved: When that file was last changed, in seconds.
        code: A digest of the code that it was made for, once that is known.
    """

    student: str
    stage: str
    points: _Amount
    comment: str
    percent: _Amount = 0
    excused: bool = False
    identifiers: tuple[str, ...] = field(default=(), compare=False)
    assignment: str = field(default="", compare=False)
    file: str = field(default="", compare=False)
    saved: float = field(default=0, compare=False)
    code: str = field(default="", compare=False)

    @property
    def cells(self) -> tuple[str | float, ...]:
        """The row as a file would have it."""
        amount = f"{self.percent:g}%" if self.percent else self.points
        return (
            inert(self.student),
            "excused" if self.excused else amount,
            inert(self.comment),
            self.stage,
        )


@dataclass(frozen=True)
class _AdjustmentsFile:
    adjustments: Sequence[AdjustmentRow] = ()
    stages: Sequence[str] | None = None


def read_adjustments(path: Path, course: Course) -> list[AdjustmentRow]:
    """Read and check a sheet."""
    expected = "It needs the columns student, points and comment, and may have stage."
    table = read_table(path, lambda labels: {"student", "points"} <= labels, expected)
    for column in _COLUMNS:
        if any(other.startswith(f"{column} #") for other in table.headings):
            raise CourseError(f"{path} has two columns called {column}. Delete or rename one.")
    rows, saved = [], path.stat().st_mtime
    for row in table.rows:
        comment = row["comment"] or row["comments"]
        if not row["points"] and not comment:
            continue
        if not row["student"]:
            raise CourseError(f"{row.place} names no student. Copy one from grades.csv.")
        excused, stage = is_excused(row["points"]), _stage(row, course)
        points, percent = (0, 0) if excused else _amount(row)
        if comment.removesuffix("%").isdecimal() and row["points"].lstrip("+-").isdecimal():
            raise CourseError(
                f"{row.place}: a decimal comma may have split the points in two. "
                "Write them with a point, or put words in the comment."
            )
        others = tuple(each for each in who_in(row) if each != row["student"])
        found = AdjustmentRow(row["student"], stage, points, comment, percent, excused, others)
        rows.append(replace(found, assignment=row["assignment"], file=path.name, saved=saved))
    return rows


def _stage(row: Row, course: Course) -> str:
    typed = row["stage"] if (n := number(row["stage"])) is None else f"{n:g}"
    if label(typed) in ("", "total"):
        return ""
    try:
        return course.stage(typed.lower().removeprefix("stage")).name
    except CourseError as error:
        raise CourseError(f"{row.place}: {error}") from error


def _amount(row: Row) -> tuple[float, float]:
    """Return a row's points and its percentage. One of them is 0."""
    cell = unicodedata.normalize("NFKC", row["points"])
    digits = re.sub(r"(?i) ?(%|per ?cent|points?|pts?)(?=\)?$)", "", cell)
    amount = replace(row, cells={"points": digits}).number("points") if cell else 0
    is_percent = "%" in cell or "cent" in cell.lower()
    if abs(amount) > (100 if is_percent else MAX_POINTS):
        raise CourseError(f"{row.place}: keep points within {MAX_POINTS:,}, or 100%, either way.")
    return (0, tidy(amount)) if is_percent else (tidy(amount), 0)


def kept_rows(out: Path) -> list[AdjustmentRow]:
    """Return the rows that a folder was given."""
    remedy = "Delete it, and give --adjust your files again."
    stored = read_record(out / KEPT, _AdjustmentsFile, remedy)
    return list(stored.adjustments) if stored else []


def keep_rows(out: Path, rows: Sequence[AdjustmentRow], stages: Sequence[str]) -> None:
    text = versioned(_AdjustmentsFile(rows, stages)).encode()
    if contents_of(out / KEPT) != text and (rows or (out / KEPT).exists()):
        write(out / KEPT, text)


def report_dropped(out: Path, rows: Sequence[AdjustmentRow]) -> list[Remark]:
    """Write out the rows that no longer apply, so that none is lost."""
    if not rows:
        return []
    write(copy := dated(out / "adjustments.csv"), to_csv([_COLUMNS, *(row.cells for row in rows)]))
    after = f" are replaced by what you gave, and no longer apply. They are kept in {copy}."
    return [NameList("Earlier adjustments for", students_in(rows), after)]


def students_in(rows: Iterable[AdjustmentRow]) -> list[str]:
    return list(dict.fromkeys(quoted(row.student) for row in rows))
