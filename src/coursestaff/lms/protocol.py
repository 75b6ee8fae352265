"""What the grader needs to know of an LMS."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from coursestaff.ledger.grades import Student
from coursestaff.ledger.names import Directory
from coursestaff.sheets.spreadsheets import Spreadsheet

Cells = list[str | float]


class Lms:
    """One learning management system: its download, its gradebook and its upload of feedback.

    Attributes:
        name: As it is stored in results.json, in lower case.
        gradebook: Its gradebook file, in words for an error message. Empty if it has none.
        above_maximum: What its import does with a grade above the maximum.
        ids_last: Whether a student has the same id in every assignment.
        shares_ids: Whether the ids in its download are those by which lists know the students.
        marks_late: Whether its download marks each late attempt.
        has_late_policy: Whether it may take its own late penalty from an uploaded grade.
        feedback_upload: What to do with a zip of feedback. Empty if it takes none.
    """

    name: str
    gradebook = ""
    above_maximum: Literal["keeps", "skips", "may cap"] = "keeps"
    ids_last = True
    shares_ids = True
    marks_late = False
    has_late_policy = False
    feedback_upload = ""

    def labels(self, items: Mapping[str, "Item"], ids: Collection[str]) -> dict[str, "Label"]:
        """Read the names in a download that are its own.

        `ids` settle a name that can be read in two ways. They are the ids in a gradebook, and the
        `download_name` of each submission that this download is added to.
        """
        raise NotImplementedError

    def is_gradebook(self, headings: set[str]) -> bool:
        """Whether a row with these headings begins its gradebook."""
        return False

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> "Gradebook":
        """Read its gradebook. `wanted` is the column that the instructor named, if any."""
        raise NotImplementedError

    def rows_of(self, student: Student, sheet: "Gradebook") -> "RowMatch":
        """Find the rows of a student who came from its own download or gradebook."""
        return RowMatch(sheet.with_id(student.lms_id))

    def reply_to(self, student: Student) -> "Reply":
        """Say how feedback reaches a submission from its own download."""
        return Reply(remark=f"{self.name.capitalize()} takes no zip of feedback")


@dataclass(frozen=True)
class Item:
    """A file or folder at the top of a download. A bundle is a folder or an archive.

    `text` takes a limit in megabytes. A file that is larger, or unreadable, says nothing.
    """

    is_bundle: bool
    text: Callable[[int], str] = lambda most_mb: ""


@dataclass(frozen=True)
class Label:
    """What an LMS put in the name of an item.

    Attributes:
        file: The name that the student gave it.
        certain: Whether a different `id` is surely a different person, even with the same name.
        handed_in_at: As in `Student`. One student's items with the same time are one attempt.
        assignment: Whatever tells two assignments apart, as each has its own latest attempt.
        is_receipt: Whether the LMS wrote the file, and not the student. With no `name` or `id`,
            it is about the whole download.
        download_name: As in `Student`.
        serial: A number that is higher for a later attempt, where the download has no times.
        logins: As in `Person`, where the download gives any.
        partners: A login, or else the name, of each student with whom it was handed in.
    """

    lms: str
    name: str
    id: str
    file: str
    late: bool = False
    certain: bool = True
    handed_in_at: str = ""
    assignment: str = ""
    is_receipt: bool = False
    download_name: str = ""
    serial: int = 0
    logins: tuple[str, ...] = ()
    partners: tuple[str, ...] = ()

    @property
    def owner(self) -> tuple[str, str]:
        return self.lms, self.id or self.name


@dataclass(frozen=True)
class Person:
    """One student's row.

    Attributes:
        logins: What else a folder might be named after: a login, an email address, an SIS id.
        cells: The row as it will be uploaded, before its grade is filled in.
        handed_in_at: As in `Student`, where the gradebook says what the download does not.
        late: Whether the gradebook says that their work came late.
        is_real: False for the account with which an instructor sees what students see.
        due: Their own deadline in the LMS, as in `handed_in_at`, if the gradebook gives one.
        draft: Whether the LMS has their work as a draft, which they have not submitted.
        unsent: Whether the gradebook says that they have handed in nothing.
        unavailable: Whether the assignment is not for them, so that the LMS would drop a grade.
        download_name: Their name as the download spells it, if that is not `name`.
    """

    id: str
    name: str
    logins: tuple[str, ...]
    grade: str
    maximum: float
    cells: Cells
    group: str = ""
    locked: bool = False
    handed_in_at: str = ""
    late: bool = False
    is_real: bool = True
    due: str = ""
    draft: bool = False
    unsent: bool = False
    unavailable: bool = False
    download_name: str = ""


@dataclass(frozen=True)
class Gradebook:
    """A gradebook. `top` is its rows above the students; `column` is the one to fill."""

    lms: Lms
    top: list[Cells]
    column: int
    people: list[Person]

    @cached_property
    def _directory(self) -> Directory:
        return Directory(((person.id, *person.logins), person.name) for person in self.people)

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for position, person in enumerate(self.people):
            found.setdefault(person.id.casefold(), []).append(position)
        return found

    def with_id(self, wanted: str) -> list[int]:
        """Return the positions of the rows that have this id."""
        return self._by_id.get(wanted.casefold(), [])

    def find(self, typed: str) -> "RowMatch":
        """Find one person by any identifier, or failing that by name."""
        rows = self._directory.find(typed)
        return RowMatch(rows, is_unclear=len({self.people[n].id for n in rows}) > 1)


@dataclass(frozen=True)
class RowMatch:
    """The positions of a submission's rows.

    Attributes:
        is_group: Whether the rows are those of a group's members.
        is_unclear: Whether they are different people's, and only one of them is right.
        remark: What the instructor should know about every match of this kind.
    """

    rows: list[int]
    is_group: bool = False
    is_unclear: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Reply:
    """A file in the zip of feedback. With no `path` there is none, and `remark` says why."""

    path: str = ""
    form: Literal["page", "zipped page", "text"] = "page"
    remark: str = ""
