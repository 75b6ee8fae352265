"""Moodle: its download with a folder for each student, and its grading worksheet."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from coursekit.model.errors import CourseError
from coursestaff.ledger.grades import Student
from coursestaff.ledger.names import letters, spellings
from coursestaff.lms.columns import maximum_in
from coursestaff.lms.protocol import Cells, Gradebook, Item, Label, Lms, Person, Reply, RowMatch
from coursestaff.lms.times import read_time
from coursestaff.sheets.spreadsheets import Row, Spreadsheet, inert, label, number, quoted

_ITEM = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLIND = "Participant"
_MOODLE_READS = ("identifier", "last modified (grade)")
_LATE = re.compile(r"(?i)(?<!not )\b(late|overdue)\b")
_EXTENSION = re.compile(r"(?i)\bextension\b[a-z ]*:?(.*?)(?= -(?: |$)|$)")


class Moodle(Lms):
    """See `Lms` for what each member means."""

    name = "moodle"
    gradebook = "a Moodle grading worksheet (Identifier, ..., Grade)"
    above_maximum = "skips"
    ids_last = False
    has_late_policy = True  # From Moodle 5.0.
    feedback_upload = 'Upload it with "Upload multiple feedback files in a zip".'

    def labels(self, items: Mapping[str, Item], ids: Collection[str]) -> dict[str, Label]:
        return {item: self._label(found) for item in items if (found := _ITEM.fullmatch(item))}

    def _label(self, found: re.Match[str]) -> Label:
        name, file = found["name"], found["file"] or ""
        return Label(self.name, name, found["id"] or "", file, download_name=found.string)

    def is_gradebook(self, headings: set[str]) -> bool:
        return {"identifier", "grade"} <= headings

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Gradebook:
        if wanted is not None and label(wanted) != "grade":
            raise CourseError('A Moodle worksheet has one column to fill, "Grade". Drop --column.')
        for needed in ("Maximum grade", "Last modified (grade)"):
            if label(needed) not in table.headings:
                raise CourseError(
                    f"{table.path} has no column {needed}. Grade the assignment in points, not on "
                    "a scale, then download the worksheet again and keep all its columns."
                )
        # The worksheet has the comments without their HTML, and an upload would store them so.
        kept = [key for key in table.headings if not key.startswith("feedback comments")]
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
                    cells=[_cell(row, key) for key in kept],
                    group=row["group"],
                    locked=label(row["grade can be changed"]) in ("no", "false"),
                    handed_in_at=read_time(row["last modified (submission)"]),
                    late=bool(_LATE.search(row["status"])),
                    due=_due(row),
                    draft=label(row["status"]).startswith("draft"),
                    unsent=label(row["status"]).startswith("no submission"),
                )
            )
        # Moodle finds these by their exact spelling.
        header: Cells = [
            key.capitalize() if key in (*_MOODLE_READS, "grade") else inert(table.headings[key])
            for key in kept
        ]
        return Gradebook(self, [header], kept.index("grade"), people)

    def rows_of(self, student: Student, sheet: Gradebook) -> RowMatch:
        people, rows = sheet.people, sheet.with_id(student.lms_id)
        if any(_agree(people[n], student.name) for n in rows):
            return RowMatch(rows)
        groups: dict[str, list[int]] = defaultdict(list)
        for position, person in enumerate(people):
            if person.group:
                groups[person.group].append(position)
        if members := _members(groups, student.name):  # Its number is then the group's.
            return RowMatch(members, is_group=True)
        if groups:
            starts = {letters(start) for start, _ in _halves(student.name)}
            rows = [n for n in rows if letters(people[n].group) in starts]
        remark = "Matched by number though the names differ, so check"
        return RowMatch(rows, remark=remark if rows else "")

    def reply_to(self, student: Student) -> Reply:
        if not student.lms_id:
            return Reply(remark="the default group has no number")
        name = re.sub(r"[_/\\]", " ", student.name)
        return Reply(f"{name}_{student.lms_id}_assignsubmission_file_feedback.html")


def _due(row: Row) -> str:
    """Return the later of a student's own due date and the end of their extension."""
    texts = _EXTENSION.findall(row["status"])
    if row["due date"] not in ("", "-"):
        texts.append(row["due date"])
    if unread := [text for text in texts if not read_time(text)]:
        raise CourseError(
            f"{row.place}: the deadline {quoted(unread[0])} cannot be read. Download the worksheet "
            "in English and use it as it is, or write that date like 2026-11-02 23:59."
        )
    return max(map(read_time, texts), default="")


def _cell(row: Row, key: str) -> str | float:
    if key == "maximum grade":  # With a decimal point, like the grade beside it.
        return number(row[key]) or ""
    return row[key] if key in _MOODLE_READS else inert(row[key])


def _halves(folder: str) -> list[tuple[str, str]]:
    """Split a name at each hyphen. Up to Moodle 4.0, a group's folders are `Group-Full Name`."""
    return [(folder[:n], folder[n + 1 :]) for n, mark in enumerate(folder[:200]) if mark == "-"]


def _agree(person: Person, folder: str) -> bool:
    names = [folder, *(end for _, end in _halves(folder))]
    return any(name == _BLIND or spellings(name) & spellings(person.name) for name in names)


def _members(groups: dict[str, list[int]], folder: str) -> list[int]:
    """Return the one group that a folder is named after. Moodle drops punctuation from names."""
    alike = [name for name in groups if name.replace("_", " ") == folder]
    alike = alike or [name for name in groups if letters(name) == letters(folder)]
    return groups[alike[0]] if len(alike) == 1 else []
