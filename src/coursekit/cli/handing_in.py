"""Puts a student's work through the same steps as grading does, for `check` and `submit`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.student.packing import gather
from coursekit.student.parity import Watched

if TYPE_CHECKING:
    from coursekit.handin.answers import TakenWork


def as_graded(course: Course, files: Mapping[str, bytes]) -> "TakenWork":
    """Return what the grader would take from a zip of these files."""
    from coursekit.handin.answers import AnswerFinder
    from coursekit.handin.formats import in_memory
    from coursekit.model.submission_zip import pack

    work = AnswerFinder(course).take([in_memory("submission.zip", pack(files))])
    work.origins = {path.removeprefix("submission.zip/") for path in work.origins}
    work.warnings = [line.replace("submission.zip/", "") for line in work.warnings]
    return work


def warnings(course: Course, watched: Watched) -> list[str]:
    """Return what `check` should say. `handin` is loaded only for work with files of its own."""
    used = watched.files_used()
    if not used or not workspace.started(course):
        return watched.warnings(used)
    packed = gather(course)
    work = as_graded(course, packed.files)
    if not work.files:
        return [*work.warnings, *watched.warnings(used)]
    too_large = [packed.left_out[path] for path in sorted(used & {*packed.left_out})]
    return [*too_large, *work.warnings, *watched.warnings({*work.origins, *packed.left_out})]
