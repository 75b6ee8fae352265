"""Moodle: its download with a folder for each student, and its grading worksheet."""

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
from coursekit.grading.names import letters, spellings
from coursekit.grading.results import Student
from coursekit.grading.spreadsheets import Row, Spreadsheet, inert, label, quoted

_ITEM = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLIND = "Participant"
_MOODLE_READS = ("identifier", "last modified (grade)", "feedback comments")


class Moodle:
    """See `Lms` for what each member means."""

    name = "moodle"
    gradebook = "a Moodle grading worksheet (Identifier, ..., Grade)"
    signs_its_names = True
    skips_extra_credit = True
    empty_cell_erases = False

    def labels(self, items: Mapping[str, bool]) -> dict[str, Label]:
        return {item: self._label(found) for item in items if (found := _ITEM.fullmatch(item))}

    def _label(self, found: re.Match[str]) -> Label:
        name, number, file = found["name"], found["id"] or "", found["file"] or ""
        return Label(self.name, name, number, file, anonymous=name == _BLIND)

    def is_gradebook(self, headings: set[str]) -> bool:
        return {"identifier", "grade"} <= headings

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Sheet:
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
                    maximum=maximum_in(row, "maximum grade"),
                    cells=[_cell(row, key) for key in table.headings],
                    group=row["group"],
                    locked=label(row["grade can be changed"]) in ("no", "false"),
                )
            )
        # Moodle finds these by their exact spelling.
        header: Cells = [
            key.capitalize() if key in (*_MOODLE_READS, "grade") else inert(heading)
            for key, heading in table.headings.items()
        ]
        return Sheet(self, [header], list(table.headings).index("grade"), people)

    def rows_of(self, student: Student, people: Sequence[Person]) -> Match:
        rows = [n for n, person in enumerate(people) if person.id == student.lms_id]
        if any(_agree(people[n], student) for n in rows):
            return Match(rows)
        groups: dict[str, list[int]] = defaultdict(list)
        for position, person in enumerate(people):
            if person.group:
                groups[person.group].append(position)
        if groups:  # Its number is then a group's, not a participant's.
            return Match(_members(groups, student.name))
        return Match(rows, names_differ=bool(rows))


def _cell(row: Row, key: str) -> str | float:
    if key in ("grade", "maximum grade"):
        return kept_grade(row[key])
    return row[key] if key in _MOODLE_READS else inert(row[key])


def _agree(person: Person, student: Student) -> bool:
    is_blind = student.name == _BLIND
    return is_blind or bool(spellings(person.name) & spellings(student.name))


def _members(groups: dict[str, list[int]], folder: str) -> list[int]:
    """Return the one group that a folder is named after. Moodle drops punctuation from names."""
    alike = [name for name in groups if name.replace("_", " ") == folder]
    alike = alike or [name for name in groups if letters(name) == letters(folder)]
    return groups[alike[0]] if len(alike) == 1 else []


LMS: Lms = Moodle()
