"""Holds a result that may be the fault of a Python older than the student's."""

from dataclasses import replace

from coursekit.handin.notes import Note
from coursekit.model.pythons import NEWEST, Version, named
from coursestaff.ledger.grades import Failure, StageGrade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.stored import CachedResult

_FOR_THE_STUDENT = (
    "Your code was graded on Python {}, and may need a newer one. If `course check` passes on "
    "your computer, this is not your mistake."
)


def held_if_too_new(
    grade: StageGrade, stored: CachedResult, students: Version | None, obstacle: str
) -> StageGrade:
    """Return a grade, held if it failed as newer work would and the student's Python is newer.

    Work that names no Python may be from the newest. `obstacle` is why that one could not be had.
    """
    if (students or NEWEST) <= stored.python or not grade.failures:
        return grade
    sign = stored.sign_of_newer
    if not sign and students and students > NEWEST:  # What that Python has added is unknown.
        errors = (each.for_staff() for each in grade.failures)
        stopped = (each for each in errors if each.load_error in ("syntax", "import"))
        sign = next((each.message.partition("\n")[0].rstrip(".") for each in stopped), None)
    if not sign:
        return grade
    said = [f"{sign}.", f"The student has Python {named(students)}." if students else ""]
    said.append(obstacle if stored.wants_newest else "")
    detail = " ".join(filter(None, said))
    reason = Note(GradeNote.NEWER_PYTHON, (named(stored.python),), detail=detail)
    failures = tuple(_without_advice(each, stored.python) for each in grade.failures)
    return replace(grade, failures=failures, review=None, held=(*grade.held, reason))


def _without_advice(failure: Failure, python: Version) -> Failure:
    """Advice on spelling, or a guess at a cause, would send the student after no real mistake."""
    if failure.hidden or failure.status == "todo":
        return failure
    message = _FOR_THE_STUDENT.format(named(python))
    bare = Failure(failure.id, failure.task, failure.rule, failure.status, False, message)
    return replace(bare, where=failure.where, frames=failure.frames)
