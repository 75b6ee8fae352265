"""design.json, in which a graded folder keeps the shares, the marks and the percentage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from coursekit.model.files import write
from coursekit.model.records import STORED, Must, Text, read_record, versioned
from coursestaff.marking.marks import REFEREE, Mark, MarksFile

FILE, _VERSION = "design.json", 1
_Percent = Annotated[float, Must("from 0 to 100", lambda percent: 0 <= percent <= 100)]


@dataclass
class MarkBook:
    """What is known about the marking of a class.

    Attributes:
        class_id: Empty until the class is first marked, and then never changed.
        percents: The last --design for each stage, so that another assignment starts without.
        shares: The grader of each student, by the student's id.
        files: Each grader's latest file.
    """

    class_id: Text
    percents: dict[Text, _Percent]
    graders: list[Text]
    shares: dict[Text, Text]
    files: list[MarksFile]

    @classmethod
    def load(cls, folder: Path) -> "MarkBook":
        remedy = "Move it away, and give --marks and --design again."
        return read_record(folder / FILE, cls, remedy, _VERSION) or cls("", {}, [], {}, [])

    def save(self, folder: Path) -> None:
        write(folder / FILE, versioned(self, _VERSION))

    def file_of(self, grader: str) -> MarksFile | None:
        return next((f for f in self.files if f.grader.casefold() == grader.casefold()), None)

    def marks(self) -> dict[tuple[str, str], dict[str, Mark]]:
        """Return each grader's mark, by the student's id and the stage's name."""
        found: dict[tuple[str, str], dict[str, Mark]] = {}
        for file in sorted(self.files, key=lambda file: file.grader.casefold()):
            for key, mark in file.marks.items():
                found.setdefault(key, {})[file.grader] = mark
        return found


_CLASS = override(rename="class")
STORED.register_structure_hook(MarkBook, make_dict_structure_fn(MarkBook, STORED, class_id=_CLASS))
STORED.register_unstructure_hook(
    MarkBook, make_dict_unstructure_fn(MarkBook, STORED, class_id=_CLASS)
)


def disputes(marks: dict[str, Mark]) -> dict[str, str]:
    """Return who gave what, for each criterion on which graders differ, settled or not."""
    given: dict[str, dict[str, str]] = {}
    for grader in sorted(marks.keys() - {REFEREE}):
        for criterion, level in marks[grader].levels.items():
            given.setdefault(criterion, {})[grader] = level
    return {
        criterion: ", ".join(f"{grader} says {level}" for grader, level in levels.items())
        for criterion, levels in given.items()
        if len(set(levels.values())) > 1
    }
