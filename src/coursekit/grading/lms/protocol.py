"""What the grader needs to know of an LMS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from coursekit.errors import CourseError
from coursekit.grading.results import Student
from coursekit.grading.spreadsheets import Row, Spreadsheet, inert, number

Cells = list[str | float]


class Lms(Protocol):
    """One learning management system: its download of submissions, and its gradebook.

    Attributes:
        name: As it is stored in results.json, in lower case.
        gradebook: Its gradebook file, in words for an error message.
        signs_its_names: Whether its file names hold a word that no other system uses.
        skips_extra_credit: Whether its import ignores a grade above the maximum.
        empty_cell_erases: Whether its import takes an empty cell as "remove the grade".
    """

    name: str
    gradebook: str
    signs_its_names: bool
    skips_extra_credit: bool
    empty_cell_erases: bool

    def labels(self, items: Mapping[str, bool]) -> dict[str, "Label"]:
        """Read the names in a download that are its own. `items` says which are folders or zips."""

    def is_gradebook(self, headings: set[str]) -> bool:
        """Whether a row with these headings begins its gradebook."""

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> "Sheet":
        """Read its gradebook. `wanted` is the column that the instructor named, if any."""

    def rows_of(self, student: Student, people: Sequence["Person"]) -> "Match":
        """Find the rows that a submission from its own download belongs to."""


@dataclass(frozen=True)
class Label:
    """What an LMS put in the name of an item. `file` is the name that the student gave it."""

    lms: str
    name: str
    id: str
    file: str
    late: bool = False
    anonymous: bool = False

    @property
    def owner(self) -> tuple[str, str]:
        return self.lms, self.id or self.name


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

    lms: Lms
    top: list[Cells]
    column: int
    people: list[Person]


@dataclass(frozen=True)
class Match:
    """The positions of a submission's rows, and whether the name in them is someone else's."""

    rows: list[int]
    names_differ: bool = False


def maximum_in(row: Row, column: str) -> float:
    """Return the points that a gradebook gives the assignment."""
    maximum = row.number(column)
    if maximum <= 0:
        raise CourseError(
            f"{row.place}: the assignment is worth no points. Give it some, and download again."
        )
    return maximum


def kept_grade(grade: str) -> str | float:
    """Give a grade a decimal point, whatever it had, so that one file has one convention."""
    value = number(grade)
    return inert(grade) if value is None else value
