"""design.json, in which a graded folder keeps the shares, the marks and the percentage."""

from dataclasses import dataclass, field
from pathlib import Path

from coursekit.model.files import read_versioned, write
from coursekit.model.records import versioned
from coursestaff.marking.marks import REFEREE, SHAPE, Mark, MarksFile

FILE, _VERSION = "design.json", 1
_SHAPE = {
    "class": str,
    "percents": {str: lambda value: type(value) in (int, float) and 0 <= value <= 100},
    "graders": [str],
    "shares": {str: str},
    "files": [{"name": str, "data": SHAPE}],
}


@dataclass
class Record:
    """What is known about the marking of a class.

    Attributes:
        class_id: Empty until the class is first marked, and then never changed.
        percents: The last --design for each stage, so that another assignment starts without.
        shares: The grader of each student, by the student's id.
        files: Each grader's latest file, by their name in small letters.
    """

    class_id: str = ""
    percents: dict[str, float] = field(default_factory=dict)
    graders: list[str] = field(default_factory=list)
    shares: dict[str, str] = field(default_factory=dict)
    files: dict[str, MarksFile] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "Record":
        remedy = "Move it away, and give --marks and --design again."
        if not (data := read_versioned(folder / FILE, _VERSION, shape=_SHAPE, remedy=remedy)):
            return cls()
        files = [MarksFile(each["name"], each["data"]) for each in data["files"]]
        by_grader = {file.grader.casefold(): file for file in files}
        return cls(data["class"], data["percents"], data["graders"], data["shares"], by_grader)

    def save(self, folder: Path) -> None:
        data = {
            "class": self.class_id,
            "percents": self.percents,
            "graders": self.graders,
            "shares": self.shares,
            "files": [vars(file) for file in self.files.values()],
        }
        write(folder / FILE, versioned(data, _VERSION))

    def marks(self) -> dict[tuple[str, str], dict[str, Mark]]:
        """Return each grader's mark, by the student's id and the stage's name."""
        found: dict[tuple[str, str], dict[str, Mark]] = {}
        for _, file in sorted(self.files.items()):
            for key, mark in file.marks.items():
                found.setdefault(key, {})[file.grader] = mark
        return found


def disputes(marks: dict[str, Mark]) -> dict[str, str]:
    """Return who gave what, for each criterion on which graders differ, settled or not."""
    given: dict[str, dict[str, str]] = {}
    for grader in sorted(marks.keys() - {REFEREE}):
        for criterion, level in marks[grader]["levels"].items():
            given.setdefault(criterion, {})[grader] = level
    return {
        criterion: ", ".join(f"{grader} says {level}" for grader, level in levels.items())
        for criterion, levels in given.items()
        if len(set(levels.values())) > 1
    }
