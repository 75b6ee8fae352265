"""Puts a student's work through the same steps as grading does, for `check` and `submit`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.student.packing import Packed, gather
from coursekit.student.parity import Watched

_ZIP = "submission.zip"


@dataclass(frozen=True)
class AsGraded:
    """What grading would take, as in `TakenWork`, with the paths that the student knows."""

    contents: dict[str, bytes]
    origins: set[str]
    warnings: list[str]
    stand_ins: list[str]
    """Says which file would be graded in place of an exercise file that has no work."""


def as_graded(course: Course, files: Mapping[str, bytes]) -> AsGraded:
    """Return what grading would take from a zip of these files."""
    from coursekit.handin.answers import AnswerFinder
    from coursekit.handin.formats import in_memory
    from coursekit.handin.notes import FileNote
    from coursekit.model.submission_zip import pack

    work = AnswerFinder(course).take([in_memory(_ZIP, pack(files))])
    origins = {path.removeprefix(f"{_ZIP}/") for path in work.origins}
    notes = (replace(note, path=note.path.removeprefix(f"{_ZIP}/")) for note in work.warnings)
    stand_ins = [
        f"Grading will take {note.path.removeprefix(f'{_ZIP}/')} as {note.names[0]}."
        for note in (*work.notes, *work.flags)
        if note.kind in (FileNote.RENAMED, FileNote.STOOD_IN)
    ]
    return AsGraded(work.contents, origins, list(map(str, notes)), list(dict.fromkeys(stand_ins)))


def fit_to_hand_in(course: Course, packed: Packed) -> tuple[AsGraded, list[str]]:
    """Return what grading would take, and what to say of it. Refuse work that has no code."""
    work = as_graded(course, packed.files)
    exercises = [f"{s.name}/{name}" for s in workspace.started(course) for name in s.exercises]
    problems = list(packed.left_out.values())
    for path in exercises:
        if path in work.contents and not _has_code(work.contents[path]):
            problems.append(f"stages/{path} has no code in it. Put your work back in that file.")
        elif path not in work.contents and not (course.root / "stages" / path).is_file():
            problems.append(f"stages/{path} is missing. Put your work back in that file.")
    if not any(_has_code(text) for path, text in work.contents.items() if path.endswith(".py")):
        reasons = [*workspace.sync_notices(course), *(problems or work.warnings)]
        raise CourseError(
            "\n".join(["There is no code to hand in, so no zip was written.", *reasons])
        )
    return work, [*problems, *work.stand_ins, *work.warnings]


def _has_code(content: bytes) -> bool:
    return bool(re.search(r"(?m)^[ \t]*[^#\s]", decode(content)))


def warnings(course: Course, watched: Watched) -> list[str]:
    """Return what `check` should say. `handin` is loaded only for work with files of its own."""
    used = watched.files_used()
    if not used or not workspace.started(course):
        return watched.warnings(used)
    packed = gather(course)
    work = as_graded(course, packed.files)
    if not work.contents:
        return [*work.warnings, *watched.warnings(used)]
    too_large = [packed.left_out[path] for path in sorted(used & {*packed.left_out})]
    return [*too_large, *work.warnings, *watched.warnings({*work.origins, *packed.left_out})]
