"""The instructor's own points and comments, which outlive a regrade."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.files import read_versioned, versioned, write
from coursekit.grading.names import Directory
from coursekit.grading.results import Adjustment, Grade
from coursekit.grading.spreadsheets import label, number, quoted, read_table
from coursekit.scoring import tidy

ADJUSTMENTS_VERSION = 1
MAX_POINTS = 10_000
_COLUMNS = ("student", "points", "comment", "stage")


@dataclass(frozen=True)
class AdjustmentRow:
    """One row of an adjustments file. `student` is as the instructor typed it."""

    student: str
    stage: str
    points: float
    comment: str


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
        points = row.number("points") if row["points"] else 0
        if comment.isdecimal() and row["points"].lstrip("+-").isdecimal():
            raise CourseError(
                f"{row.place}: a decimal comma may have split the points in two. "
                "Write them with a point, or put words in the comment."
            )
        if abs(points) > MAX_POINTS:
            raise CourseError(f"{row.place}: keep points within {MAX_POINTS:,} either way.")
        typed = row["stage"] if (n := number(row["stage"])) is None else f"{n:g}"
        try:
            overall = label(typed) in ("", "total")
            stage = "" if overall else course.stage(typed.lower().removeprefix("stage")).name
        except CourseError as error:
            raise CourseError(f"{row.place}: {error}") from error
        entries.append(AdjustmentRow(row["student"], stage, tidy(points), comment))
    return entries


def load_entries(path: Path, stages: Sequence[str]) -> list[AdjustmentRow]:
    """Return the entries that an earlier grading kept, unless it was of another assignment."""
    stored = read_versioned(path, ADJUSTMENTS_VERSION)
    try:
        entries = [
            AdjustmentRow(str(e["student"]), str(e["stage"]), tidy(e["points"]), str(e["comment"]))
            for e in stored.get("adjustments", [])
        ]
        made_for = [str(name) for name in stored.get("stages", stages)]
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise CourseError(f"{path} is damaged. Give --adjust your file again.") from error
    if made_for != list(stages) and not all(entry.stage for entry in entries):
        raise CourseError(
            f"{path} adjusts the totals of {', '.join(made_for)}, and you are grading other "
            "stages. Give --out a new folder, or give --adjust the file that applies now."
        )
    return entries


def save_entries(path: Path, entries: Sequence[AdjustmentRow], stages: Sequence[str]) -> None:
    """Keep every entry, matched or not: its student may hand in later."""
    kept = {"stages": list(stages), "adjustments": list(map(asdict, entries))}
    write(path, versioned(kept, ADJUSTMENTS_VERSION))


def adjust(
    grades: Sequence[Grade], entries: Sequence[AdjustmentRow]
) -> tuple[list[Grade], list[str]]:
    """Return the grades with their adjustments, and a line for each that was not applied."""
    students = [grade.student for grade in grades]
    exact = {s.key: [n] for n, s in enumerate(students)}
    directory = Directory(((s.key, s.lms_id, f"'{s.key}"), s.name) for s in students)
    given: dict[int, list[Adjustment]] = defaultdict(list)
    problems = []
    for entry in entries:
        found = exact.get(entry.student) or directory.find(entry.student)
        if not found:
            reason = "no submission has that name. Copy it from grades.csv."
        elif len(found) > 1:
            reason = f"write one of {', '.join(quoted(students[n].key) for n in found)}."
        elif entry.stage and all(s.stage != entry.stage for s in grades[found[0]].stages):
            reason = f"{entry.stage} was not graded this time."
        else:
            given[found[0]].append(Adjustment(entry.stage, entry.points, entry.comment))
            continue
        problems.append(f"Adjustment for {quoted(entry.student)} not applied: {reason}")
    return [replace(g, adjustments=(*given[n],)) for n, g in enumerate(grades)], problems


def describe(adjustment: Adjustment) -> str:
    """Put an adjustment in a sentence."""
    where = f" in {adjustment.stage}" if adjustment.stage else ""
    head = f"Adjusted by {adjustment.points:+g}" if adjustment.points else "Comment"
    return f"{head}{where}: {adjustment.comment}" if adjustment.comment else f"{head}{where}."
