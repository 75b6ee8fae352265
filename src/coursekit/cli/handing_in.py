"""Puts a student's work through the same steps as grading does, for `check` and `submit`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.student.packing import gather
from coursekit.student.parity import Watched

_ZIP = "submission.zip"


@dataclass(frozen=True)
class AsGraded:
    """What grading would take, as in `TakenWork`, with the paths that the student knows."""

    contents: dict[str, bytes]
    origins: set[str]
    warnings: list[str]


def as_graded(course: Course, files: Mapping[str, bytes]) -> AsGraded:
    """Return what grading would take from a zip of these files."""
    from coursekit.handin.answers import AnswerFinder
    from coursekit.handin.formats import in_memory
    from coursekit.model.submission_zip import pack

    work = AnswerFinder(course).take([in_memory(_ZIP, pack(files))])
    origins = {path.removeprefix(f"{_ZIP}/") for path in work.origins}
    notes = (replace(note, path=note.path.removeprefix(f"{_ZIP}/")) for note in work.warnings)
    return AsGraded(work.contents, origins, list(map(str, notes)))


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
