"""The copy of a student's work that is kept when part one of a stage passes. It opens part two.

The copy is one JSON file in the stage's folder. So it goes wherever the work goes, and nothing
takes it for an answer.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, read_text, write
from coursekit.model.records import CoursePath, Text, parse_record, versioned

FILE = "first_part.json"


@dataclass(frozen=True)
class _Copy:
    files: dict[CoursePath, Text]


def path(stage: Stage) -> Path:
    """Return where a workspace keeps the copy."""
    return stage.work / FILE


def is_locked(course: Course, stage: Stage) -> bool:
    """Whether the student has yet to meet this stage's second part."""
    return bool(stage.second_part) and stage.name not in course.skip and not path(stage).exists()


def keep(course: Course, stage: Stage) -> None:
    """Copy the student's own Python files, if the folder can be written."""
    with suppress(OSError, CourseError):
        own = workspace.own_files(course, stage)
        files = {each.relative_to(stage.work).as_posix(): read_text(each) for each in own}
        write(path(stage), versioned(_Copy(files)))


def keep_nothing(stage: Stage) -> None:
    """Leave part two open with no copy, for work that had the change in it from the start."""
    with suppress(OSError):
        write(path(stage), versioned(_Copy({})))


def saved(stage: Stage) -> dict[str, str] | None:
    """Return a workspace's copy, by names such as `parcels.py`, if it has one that can be read."""
    return _files_in(contents_of(path(stage)))


def among(stage: Stage, contents: Mapping[str, bytes | str]) -> dict[str, str] | None:
    """Likewise for a graded student, whose work is by paths such as `lab_post/parcels.py`."""
    content = contents.get(f"{stage.name}/{FILE}")
    return _files_in(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def _files_in(content: bytes | None) -> dict[str, str] | None:
    with suppress(CourseError):  # The copy is only for feedback, so damage must stop nothing.
        return parse_record(content or b"", _Copy, FILE, "").files or None
    return None
