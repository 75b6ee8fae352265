"""Canvas: its flat download, and its gradebook export."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from coursekit.errors import CourseError
from coursekit.grading.lms.protocol import (
    Cells,
    Label,
    Lms,
    Match,
    Person,
    Sheet,
    kept_grade,
    maximum_in,
)
from coursekit.grading.results import Student
from coursekit.grading.spreadsheets import Row, Spreadsheet, inert, label, quoted

_ITEM = re.compile(
    r"(?:(?P<name>[^.]*?)_)??(?:(?P<late>LATE|late)_)?(?P<id>[1-9][0-9]*|anon_[0-9A-Za-z]+)_"
    r"(?:[1-9][0-9]*_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_OPTIONAL = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_ASSIGNMENT = re.compile(r"(?s)(?P<title>.*?) ?\((?P<id>[0-9]+)\)")


class Canvas:
    """See `Lms` for what each member means."""

    name = "canvas"
    gradebook = "a Canvas gradebook export (Student, ID, ...)"
    signs_its_names = False
    skips_extra_credit = False
    empty_cell_erases = True

    def labels(self, items: Mapping[str, bool]) -> dict[str, Label]:
        found = {item: each for item in items if (each := self._label(item))}
        bundles: dict[str, set[str]] = defaultdict(set)
        for item, each in found.items():
            if items[item] and not each.id.startswith("anon_"):
                bundles[each.id].add(item.lower().removesuffix(".zip"))
        # `hw_3_1001_ab.zip` beside `hw_3_1002_cd.zip` are two students, not two files of one "hw".
        is_prefix = len({each.name for each in found.values()}) == 1 and any(
            len(group) > 1 for group in bundles.values()
        )
        return {} if is_prefix or not any("." in each.file for each in found.values()) else found

    def _label(self, item: str) -> Label | None:
        found = _ITEM.fullmatch(item)
        if not found or not (found["name"] or "anon_" in found["id"]):
            return None
        name, late = found["name"] or "anonymous", bool(found["late"])
        if name in ("LATE", "late") and "anon_" in found["id"]:
            name, late = "anonymous", True
        file = found["file"] or found["entry"]
        return Label(self.name, name, found["id"], file, late, name == "anonymous")

    def is_gradebook(self, headings: set[str]) -> bool:
        return "id" in headings and ("student" in headings or {"lastname", "firstname"} <= headings)

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Sheet:
        """Keep only the columns that identify a student and the one to fill.

        Canvas takes every cell of an upload as the truth, so any other column would undo the
        grades entered since the export. It finds the first columns by position.
        """
        column = _choose_column(table, wanted)
        optional = [name for name in _OPTIONAL if label(name) in table.headings]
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
        maximum = maximum_in(points, column)
        people = []
        for row in table.rows:
            name = row["student"] or ", ".join(filter(None, (row["lastname"], row["firstname"])))
            if row is points or not row["id"]:
                continue
            user, grade = _user_id(row), row[column]
            identity = [inert(row[label(heading)]) for heading in (*optional, "Section")]
            cells: Cells = [inert(name), user, *identity, kept_grade(grade)]
            login = row["sis login id"]
            logins = (login, login.partition("@")[0], row["sis user id"])
            people.append(Person(user, name, logins, grade, maximum, cells))
        header: Cells = ["Student", "ID", *optional, "Section", table.headings[column]]
        possible: Cells = ["    Points Possible", *[""] * (len(header) - 2), maximum]
        return Sheet(self, [header, possible], len(header) - 1, people)

    def rows_of(self, student: Student, people: Sequence[Person]) -> Match:
        return Match([n for n, person in enumerate(people) if person.id == student.lms_id])


def _choose_column(table: Spreadsheet, wanted: str | None) -> str:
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


def _user_id(row: Row) -> str:
    """Undo a spreadsheet's formatting of an id as a number."""
    found = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,. '’\u202f][0-9]{3})+)(?:[.,]00?)?", row["id"])
    if found is None:
        raise CourseError(
            f"{row.place}: {quoted(row['id'])} is not a Canvas ID; a spreadsheet may have "
            "rounded it. Export again, and use that file as it is."
        )
    return re.sub(r"[^0-9]", "", found[1]).lstrip("0")


LMS: Lms = Canvas()
