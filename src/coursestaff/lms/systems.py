"""Asks each LMS whether a download or a gradebook is its own."""

from collections.abc import Collection, Mapping
from pathlib import Path

from coursekit.model.errors import CourseError
from coursestaff.lms.blackboard import Blackboard
from coursestaff.lms.brightspace import Brightspace
from coursestaff.lms.canvas import Canvas
from coursestaff.lms.gradescope import Gradescope
from coursestaff.lms.moodle import Moodle
from coursestaff.lms.protocol import Gradebook, Item, Label, Lms
from coursestaff.sheets.spreadsheets import read_table


def systems() -> list[Lms]:
    """Return every LMS. Where two claim the same thing, the later is the surer."""
    return [Canvas(), Blackboard(), Brightspace(), Moodle(), Gradescope()]


def labels(items: Mapping[str, Item], ids: Collection[str] = ()) -> dict[str, Label]:
    """Return the labels of the items that an LMS named. `ids` are as in `Lms.labels`."""
    return {item: label for lms in systems() for item, label in lms.labels(items, ids).items()}


def read_sheet(path: Path, column: str | None) -> Gradebook:
    """Read any LMS's gradebook, and settle which column is to be filled."""

    def owners(headings: set[str]) -> list[Lms]:
        return [lms for lms in systems() if lms.is_gradebook(headings)]

    choices = "".join(f"\n  {lms.gradebook}" for lms in systems() if lms.gradebook)
    expected = f"Give one of these, downloaded in English:{choices}"
    table = read_table(path, lambda headings: bool(owners(headings)), expected)
    sheet = owners(set(table.headings))[-1].read_gradebook(table, column)
    if not sheet.people:
        raise CourseError(f"{path} lists no students. Download it again, with no filter set.")
    return sheet


def system_named(name: str) -> Lms | None:
    """Return the LMS that a submission came from, if it came from one."""
    return next((lms for lms in systems() if lms.name == name), None)
