"""The file that a grader downloads from their page."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from cattrs.gen import make_dict_structure_fn, override

from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.model.records import STORED, Must, Text, parse_record, structure

MARKS_VERSION = 2
FORMAT = "course-marks"
LEVELS = {"good": 1.0, "partly": 0.5, "poor": 0.0}
"""The share of a criterion's worth that each level earns."""
REFEREE = "conflicts"
"""The grader whose marks overrule the others'. Their page has only what is disputed."""
MAX_BYTES, LONGEST_COMMENT = 20_000_000, 2_000


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@dataclass(frozen=True)
class MarkComment:
    file: Text
    line: Annotated[int, Must("a line", lambda line: 0 <= line < 1_000_000)]
    text: Annotated[Text, Must("shorter", lambda text: len(text) <= LONGEST_COMMENT)]


@dataclass(frozen=True)
class Mark:
    """One grader's levels and comments for one student's code for one stage.

    While `unconfirmed`, they were carried over from other code, and do not count.
    """

    student: Text
    stage: Text
    code: Text
    levels: dict[Text, Annotated[str, Must("a level", lambda level: level in LEVELS)]]
    comments: list[MarkComment]
    unconfirmed: bool = False

    @property
    def is_made(self) -> bool:
        return bool(self.levels or self.comments) and not self.unconfirmed


@dataclass(frozen=True)
class SavedMarks:
    """What the tools use of a marks file.

    `shared` has the students whom every grader marks, each with the grader whose marks count.
    """

    class_id: Text
    grader: Text
    saved: Annotated[str, Must("a time", _time)]
    marks: list[Mark]
    shared: dict[Text, Text] = field(default_factory=dict)


STORED.register_structure_hook(
    SavedMarks, make_dict_structure_fn(SavedMarks, STORED, class_id=override(rename="class"))
)


@dataclass
class MarksFile:
    """All of one grader's marks, at one time. `data` is kept whole, for the page to read back."""

    name: Text
    data: dict[str, Any]

    def __post_init__(self) -> None:
        self.content = structure(self.data, SavedMarks)
        self.saved_ms = round(_time(self.content.saved).timestamp() * 1000)  # As a page counts.
        # The text settles a tie, so the order of arguments does not.
        self.recency = self.saved_ms, json.dumps(self.data, sort_keys=True)


@dataclass(frozen=True)
class GivenMark:
    """A mark with the file that it came in. `data` has what the page keeps in it too."""

    file: MarksFile
    mark: Mark
    data: dict[str, Any]

    @property
    def grader(self) -> str:
        return self.file.content.grader

    @property
    def owner(self) -> str:
        """The student's own grader, if every grader marks this student."""
        return self.file.content.shared.get(self.mark.student, "")

    @property
    def is_for_comparison(self) -> bool:
        return self.owner.casefold() not in ("", self.grader.casefold())


def given_marks(files: Iterable[MarksFile]) -> Iterator[GivenMark]:
    """Yield every mark, from the file that was saved first to the last."""
    for file in sorted(files, key=lambda file: file.recency):
        for mark, data in zip(file.content.marks, file.data["marks"], strict=True):
            yield GivenMark(file, mark, data)


def read_marks(paths: Iterable[Path]) -> list[MarksFile]:
    """Read these files, and those in these folders."""
    return [_read(file) for path in paths for file in _files_at(path)]


def _files_at(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif not path.is_dir():
        raise CourseError(f"--marks: there is no file or folder {path}. Check the name.")
    elif found := sorted(filter(_looks_like_marks, path.iterdir())):
        yield from found
    else:
        raise CourseError(f"{path} has no marks file. Each grader downloads one from their page.")


def _looks_like_marks(path: Path) -> bool:
    """Tell marks, even damaged ones, from whatever else is in a folder of downloads."""
    if path.suffix.lower() != ".json" or path.name.startswith(".") or not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(re.match(r"marks\b", path.name, re.I)) or FORMAT in decode(file.read(1000))


def _read(path: Path) -> MarksFile:
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{path} is over the limit of 20 MB for marks. Is it the right file?")
    remedy = "--marks takes the file that a marking page downloads. Download it again."
    content = path.read_bytes()
    marks = parse_record(content, SavedMarks, path, remedy, MARKS_VERSION).marks
    if len({(mark.student, mark.stage, mark.code) for mark in marks}) < len(marks):
        raise CourseError(f"{path} has two marks for one student's stage. Download it again.")
    return MarksFile(path.name, json.loads(decode(content)))
