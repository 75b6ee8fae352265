"""Canvas: its flat download, and its gradebook export."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from coursekit.model.errors import CourseError
from coursestaff.ledger.grades import Student
from coursestaff.ledger.names import letters, spellings
from coursestaff.lms.canvas_names import ANONYMOUS, likeliest, readings
from coursestaff.lms.columns import choose_column, maximum_in
from coursestaff.lms.protocol import Cells, Gradebook, Item, Label, Lms, Person, Reply, RowMatch
from coursestaff.sheets.spreadsheets import Row, Spreadsheet, inert, label, quoted

_OPTIONAL = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
ASSIGNMENT = re.compile(r"(?s)(?P<title>.*?) ?\((?P<id>[0-9]+)\)")
_STUDENT_VIEW = "Student, Test"
_PLAIN_TEXT = (".py", ".txt", ".md")
_GROUP = (
    "Named like a group. Canvas gives any one member's grade to the whole group, unless the "
    "assignment grades each student individually; then list the others in a --roster"
)


class Canvas(Lms):
    """See `Lms` for what each member means."""

    name = "canvas"
    gradebook = "a Canvas gradebook export (Student, ID, ...)"
    marks_late = True
    has_late_policy = True
    feedback_upload = "Upload it once, with Re-Upload Submissions: each upload adds a comment."

    def labels(self, items: Mapping[str, Item], ids: Collection[str]) -> dict[str, Label]:
        found = likeliest(items, ids)
        bundles: dict[str, set[str]] = defaultdict(set)
        for item, each in found.items():
            if items[item].is_bundle and not each.id.startswith("anon_"):
                bundles[each.id].add(item.lower().removesuffix(".zip"))
        # `hw_3_1001_ab.zip` beside `hw_3_1002_cd.zip` are two students, not two files of one "hw".
        is_prefix = len({each.name for each in found.values()}) == 1 and any(
            len(group) > 1 for group in bundles.values()
        )
        if is_prefix or not any("." in each.file for each in found.values()):
            return {}

        def suits_feedback(item: str) -> tuple[bool, ...]:
            file = item.lower()
            return bool(found[item].attachment), file.endswith(".zip"), file.endswith(_PLAIN_TEXT)

        best = {found[item].id: item for item in sorted(found, key=suits_feedback)}
        return {
            item: Label(
                self.name,
                each.name,
                each.id,
                each.file,
                each.late,
                certain=each.name == ANONYMOUS,
                download_name=best[each.id],
                serial=int(each.attachment or 0),
            )
            for item, each in found.items()
        }

    def is_gradebook(self, headings: set[str]) -> bool:
        return "id" in headings and ("student" in headings or {"lastname", "firstname"} <= headings)

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Gradebook:
        """Keep only the columns that identify a student and the one to fill.

        Canvas takes every cell of an upload as the truth, so any other column would undo the
        grades entered since the export. It finds the first columns by position.
        """
        if_none = "such as `Stage 1 (1234)`. Publish the assignment in Canvas, and export again."
        column = choose_column(table, ASSIGNMENT, wanted, if_none).string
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
            user, grade = user_id(row, "id"), row[column]
            identity = [inert(row[label(heading)]) for heading in (*optional, "Section")]
            cells: Cells = [inert(name), user, *identity, ""]
            login = row["sis login id"]
            logins = (login, login.partition("@")[0], row["sis user id"])
            people.append(
                Person(
                    user,
                    name,
                    logins,
                    grade,
                    maximum,
                    cells,
                    is_real=name != _STUDENT_VIEW,
                    unavailable=label(grade) == "n/a",
                    download_name=re.sub(r"\W", "", name.lower()),
                )
            )
        header: Cells = ["Student", "ID", *optional, "Section", table.headings[column]]
        possible: Cells = ["    Points Possible", *[""] * (len(header) - 2), maximum]
        return Gradebook(self, [header, possible], len(header) - 1, people)

    def rows_of(self, student: Student, sheet: Gradebook) -> RowMatch:
        rows = sheet.with_id(student.lms_id)
        is_named = any(letters(student.name) in spellings(sheet.people[n].name) for n in rows)
        return RowMatch(rows, remark=_GROUP if rows and not is_named else "")

    def reply_to(self, student: Student) -> Reply:
        """Answer one of their files in kind, as Canvas shows feedback under that file's name."""
        found = [each for each in readings(student.download_name) if each.id == student.lms_id]
        if not found:
            return Reply(remark="they were graded by older tools: grade the download again")
        if not found[0].attachment:
            return Reply(remark="they handed in text or a link, and no file")
        name, file = found[0].name, found[0].file.lower()
        # Canvas takes the first two numbers for the ids, even if one is a part of a group's name.
        if any(part.isdigit() for part in name.split("_")):
            name = re.sub(r"^(?=[0-9]+$)", "group", name.replace("_", ""))
        parts = [] if name == ANONYMOUS and student.lms_id.startswith("anon_") else [name]
        if found[0].late:
            parts.append("LATE")
        parts += [student.lms_id, found[0].attachment, "feedback"]
        if file.endswith(".zip"):
            return Reply(f"{'_'.join(parts)}.zip", "zipped page")
        odd = (
            "Canvas will give their feedback the name of their file, so tell them it is plain text"
        )
        return Reply(f"{'_'.join(parts)}.txt", "text", "" if file.endswith(_PLAIN_TEXT) else odd)


def user_id(row: Row, column: str) -> str:
    """Undo a spreadsheet's formatting of an id as a number."""
    cell = row[column]
    found = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,. '’\u202f][0-9]{3})+)(?:[.,]00?)?", cell)
    if found is None:
        raise CourseError(
            f"{row.place}: {quoted(cell)} is not a Canvas ID; a spreadsheet may have "
            "rounded it. Export again, and use that file as it is."
        )
    return re.sub(r"[^0-9]", "", found[1]).lstrip("0")
