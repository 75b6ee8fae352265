"""D2L Brightspace: its download, flat or with a folder for each attempt, and its grade export."""

import re
from collections.abc import Collection, Mapping

from coursestaff.ledger.grades import Student
from coursestaff.lms.columns import choose_column, maximum_in_heading
from coursestaff.lms.protocol import Cells, Gradebook, Item, Label, Lms, Person, Reply, RowMatch
from coursestaff.lms.times import read_time
from coursestaff.sheets.spreadsheets import Spreadsheet, label

# A name and a file may both hold " - ", so the part with a year and a clock divides them.
_ITEM = re.compile(
    r"(?P<attempt>(?P<id>[0-9]+)-(?P<assignment>[0-9]+) - (?P<name>.+?) ?- "
    r"(?P<time>(?:(?! - ).){0,30}?20[0-9]{2}(?:(?! - ).){1,12}?[0-9][:._h -]?[0-9]{2}"
    r"(?:\s?[AaPp]\.?\s?[Mm]\.?)?))(?: ?\([0-9]+\))?(?: - (?P<file>.+)|\.zip)?"
)
_COLUMN = re.compile(
    r"(?P<short>(?P<title>.*) points grade) ?<numeric maxpoints: ?(?P<points>[0-9][0-9.,]*).*>"
)
_KEYS = ("OrgDefinedId", "Username")
_END = "End-of-Line Indicator"


class Brightspace(Lms):
    """See `Lms` for what each member means."""

    name = "brightspace"
    gradebook = "a Brightspace grade export (OrgDefinedId or Username, ..., End-of-Line Indicator)"
    above_maximum = "may cap"
    shares_ids = False
    feedback_upload = "Upload it with Add Feedback Files, then publish the drafts."

    def labels(self, items: Mapping[str, Item], ids: Collection[str]) -> dict[str, Label]:
        return {item: self._label(found) for item in items if (found := _ITEM.fullmatch(item))}

    def _label(self, found: re.Match[str]) -> Label:
        return Label(
            self.name,
            found["name"],
            found["id"],
            found["file"] or found.string,
            handed_in_at=read_time(found["time"]),
            assignment=found["assignment"],
            download_name=found.string,
        )

    def is_gradebook(self, headings: set[str]) -> bool:
        is_marked = label(_END) in headings or any(" points grade" in each for each in headings)
        return is_marked and any(label(key) in headings for key in _KEYS)

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Gradebook:
        if_none = (
            "such as `Stage 1 Points Grade <Numeric MaxPoints:100>`. Export again with Points "
            "grade chosen, and keep the headings as they are."
        )
        column = choose_column(table, _COLUMN, wanted, if_none)
        maximum = maximum_in_heading(table, column)
        keys = [key for key in _KEYS if label(key) in table.headings]
        people = []
        for row in table.rows:
            cells: Cells = [*(row[label(key)] for key in keys), "", "#"]
            if ids := [each for key in keys if (each := row[label(key)].removeprefix("#"))]:
                name = f"{row['first name']} {row['last name']}".strip() or ids[-1]
                logins = (*ids, row["email"], row["email"].partition("@")[0])
                people.append(Person(ids[0], name, logins, row[column.string], maximum, cells))
        header: Cells = [*keys, table.headings[column.string], _END]
        return Gradebook(self, [header], len(keys), people)

    def rows_of(self, student: Student, sheet: Gradebook) -> RowMatch:
        # A download's number is in no export, and may by chance be someone's OrgDefinedId.
        if not student.download_name and (rows := sheet.with_id(student.lms_id)):
            return RowMatch(rows)
        if all(person.name in person.logins for person in sheet.people):
            advice = "Brightspace is matched by name, so export again with Last Name and First Name"
            found = sheet.find(student.name)
            return found if found.rows else RowMatch([], remark=advice)
        return sheet.find(student.name)

    def reply_to(self, student: Student) -> Reply:
        found = _ITEM.fullmatch(student.download_name)
        if not found:
            return Reply(remark="their name in the download is not known")
        if found["file"]:
            return Reply(f"{found['attempt']} - feedback.html")
        return Reply(f"{found.string.removesuffix('.zip')}/feedback.html")
