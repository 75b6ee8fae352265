"""The two gradebook formats: a Canvas export and a Moodle grading worksheet."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.grading.handback.tables import Row, Table, inert, label, number, quoted, read_table

Cells = list[str | float]

_CANVAS_OPTIONAL = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_ASSIGNMENT = re.compile(r"(?s)(?P<title>.*?) ?\((?P<id>[0-9]+)\)")
_MOODLE_READS = ("identifier", "last modified (grade)", "feedback comments")


@dataclass(frozen=True)
class Person:
    """One student's row.

    Attributes:
        logins: What else a folder might be named after: a login, an email address, an SIS id.
        cells: The row as it will be uploaded, before its grade is filled in.
    """

    id: str
    name: str
    logins: tuple[str, ...]
    grade: str
    maximum: float
    cells: Cells
    group: str = ""
    locked: bool = False


@dataclass(frozen=True)
class Sheet:
    """A gradebook. `top` is its rows above the students; `column` is the one to fill."""

    lms: str
    top: list[Cells]
    column: int
    people: list[Person]


def read_sheet(path: Path, column: str | None) -> Sheet:
    """Read either kind of gradebook, and settle which column is to be filled."""
    expected = (
        "Give a Canvas gradebook export (Student, ID, ...) or a Moodle grading worksheet "
        "(Identifier, ..., Grade), downloaded in English."
    )
    table = read_table(path, lambda labels: _is_canvas(labels) or _is_moodle(labels), expected)
    sheet = (_moodle if _is_moodle(set(table.headings)) else _canvas)(table, column)
    if not sheet.people:
        raise CourseError(f"{path} lists no students. Download it again, with no filter set.")
    return sheet


def _is_canvas(labels: set[str]) -> bool:
    return "id" in labels and ("student" in labels or {"lastname", "firstname"} <= labels)


def _is_moodle(labels: set[str]) -> bool:
    return {"identifier", "grade"} <= labels


def _canvas(table: Table, wanted: str | None) -> Sheet:
    """Keep only the columns that identify a student and the one to fill.

    Canvas takes every cell of an upload as the truth, so any other column would undo the
    grades entered since the export. It finds the first columns by position.
    """
    column = _choose_column(table, wanted)
    optional = [name for name in _CANVAS_OPTIONAL if label(name) in table.headings]
    if "SIS User ID" in optional and "SIS Login ID" not in optional:
        optional.remove("SIS User ID")
    points = next(
        (r for r in table.rows if "points possible" in map(label, r.cells.values())), None
    )
    if points is None or not points[column]:
        raise CourseError(
            f"{table.path} gives no Points Possible for {quoted(table.headings[column])}. "
            "Set the assignment's points in Canvas, export again, and keep that row."
        )
    maximum = _maximum(points, column)
    people = []
    for row in table.rows:
        name = row["student"] or ", ".join(filter(None, (row["lastname"], row["firstname"])))
        if row is points or not row["id"]:
            continue
        user, grade = _canvas_id(row), row[column]
        identity = [inert(row[label(heading)]) for heading in (*optional, "Section")]
        cells: Cells = [inert(name), user, *identity, _kept(grade)]
        login = row["sis login id"]
        logins = (login, login.partition("@")[0], row["sis user id"])
        people.append(Person(user, name, logins, grade, maximum, cells))
    header: Cells = ["Student", "ID", *optional, "Section", table.headings[column]]
    possible: Cells = ["    Points Possible", *[""] * (len(header) - 2), maximum]
    return Sheet("canvas", [header, possible], len(header) - 1, people)


def _choose_column(table: Table, wanted: str | None) -> str:
    found = {key: match for key in table.headings if (match := _ASSIGNMENT.fullmatch(key))}
    if not found:
        raise CourseError(
            f"{table.path} has no assignment column, such as `Stage 1 (1234)`. "
            "Publish the assignment in Canvas, and export again."
        )
    chosen = [k for k, m in found.items() if wanted is None or label(wanted) in (k, *m.groups())]
    if len(chosen) == 1:
        return chosen[0]
    problem = "has several assignments"
    if wanted is not None:
        problem = f"{problem if chosen else 'has no assignment'} called {quoted(wanted)}"
    choices = "".join(f"\n  {quoted(table.headings[key])}" for key in chosen or found)
    raise CourseError(f"{table.path} {problem}. Give --column one of these:{choices}")


def _canvas_id(row: Row) -> str:
    """Undo a spreadsheet's formatting of an id as a number."""
    found = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,. '’\u202f][0-9]{3})+)(?:[.,]00?)?", row["id"])
    if found is None:
        raise CourseError(
            f"{row.place}: {quoted(row['id'])} is not a Canvas ID; a spreadsheet may have "
            "rounded it. Export again, and use that file as it is."
        )
    return re.sub(r"[^0-9]", "", found[1]).lstrip("0")


def _moodle(table: Table, wanted: str | None) -> Sheet:
    if wanted is not None and label(wanted) != "grade":
        raise CourseError('A Moodle worksheet has one column to fill, "Grade". Drop --column.')
    for needed in ("Maximum grade", "Last modified (grade)"):
        if label(needed) not in table.headings:
            raise CourseError(
                f"{table.path} has no column {needed}. Grade the assignment in points, not on "
                "a scale, then download the worksheet again and keep all its columns."
            )
    people = []
    for row in table.rows:
        if not row["identifier"]:
            continue
        found = re.fullmatch(r"[^\W\d][^0-9]*([0-9]+)", row["identifier"])
        if found is None:
            raise CourseError(
                f"{row.place}: {quoted(row['identifier'])} is not an identifier such as "
                "Participant 123. Delete that row, or download the worksheet again."
            )
        email = row["email address"]
        people.append(
            Person(
                id=found[1],
                name=row["full name"] or row["identifier"],
                logins=(email, email.partition("@")[0], row["username"], row["id number"]),
                grade=row["grade"],
                maximum=_maximum(row, "maximum grade"),
                cells=[_moodle_cell(row, key) for key in table.headings],
                group=row["group"],
                locked=label(row["grade can be changed"]) in ("no", "false"),
            )
        )
    # Moodle finds these by their exact spelling.
    header: Cells = [
        key.capitalize() if key in (*_MOODLE_READS, "grade") else inert(heading)
        for key, heading in table.headings.items()
    ]
    return Sheet("moodle", [header], list(table.headings).index("grade"), people)


def _moodle_cell(row: Row, key: str) -> str | float:
    if key in ("grade", "maximum grade"):
        return _kept(row[key])
    return row[key] if key in _MOODLE_READS else inert(row[key])


def _maximum(row: Row, column: str) -> float:
    maximum = row.number(column)
    if maximum <= 0:
        raise CourseError(
            f"{row.place}: the assignment is worth no points. Give it some, and download again."
        )
    return maximum


def _kept(grade: str) -> str | float:
    """Give a grade a decimal point, whatever it had, so that one file has one convention."""
    value = number(grade)
    return inert(grade) if value is None else value
