"""The report's table of students, and the ways to filter it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from coursekit.handin.notes import FileNote, Note
from coursekit.model.course import Stage
from coursestaff.handback.summary import Lessons
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote


def actions(grade: Grade) -> list[Note]:
    """Return the flags that someone must act on, since the score may be wrong."""
    if grade.partner and any(flag.kind is FileNote.HAND_IN_AGAIN for flag in grade.flags):
        return []  # Their partner's work counts, so nothing more is wanted from them.
    flags = [flag for flag in grade.flags if flag.kind is not GradeNote.LIKENESS]
    # If nothing was taken, the notes say why.
    return [*(() if grade.files else grade.notes), *flags] if flags else []


def likenesses(grade: Grade) -> list[Note]:
    return [flag for flag in grade.flags if flag.kind is GradeNote.LIKENESS]


def queue(
    grades: Iterable[Grade], reasons: Callable[[Grade], Sequence[Note | str]]
) -> list[tuple[int, Sequence[Note | str]]]:
    """Return the place in the class, and the reasons, of each student who has any."""
    return [(n, lines) for n, lines in enumerate(map(reasons, grades)) if lines]


STATES: dict[str, Callable[[Grade], object]] = {
    "needs action": actions,
    "not final": lambda grade: grade.pending,
    "likeness": likenesses,
    "late": lambda grade: grade.student.late or grade.penalty,
    "excused": lambda grade: grade.excused,
    "nothing handed in": lambda grade: grade.absent and not grade.excused,
    "nothing graded": lambda g: not g.absent and not any(s.handed_in for s in g.stages),
    "adjusted": lambda grade: any(each.points for each in grade.adjustments),
    "partner": lambda grade: grade.partner,
}
"""The tags in the table's Status column, each with the test of whether a grade has it."""
URGENT = ("needs action", "not final")


def filters(
    grades: Sequence[Grade], stages: Iterable[Stage], taught: Lessons
) -> dict[str, dict[str, list[int]]]:
    """Return, under headings, each filter that would show someone, with their places in class."""

    def where(applies: Callable[[Grade], object]) -> list[int]:
        return [n for n, grade in enumerate(grades) if applies(grade)]

    scores = {f"Did not pass {stage.heading}": where(partial(_failed, stage)) for stage in stages}
    groups = {
        "Status": {word.capitalize(): where(applies) for word, applies in STATES.items()},
        "Scores": scores | {"Full marks": where(lambda grade: grade.total >= grade.maximum)},
        "Mistakes": {each.label: list(each.examples) for each in taught.mistakes},
        "Design": {each.label: list(each.examples) for each in taught.design},
        "Tasks failed": {each.label: list(each.examples) for each in taught.tasks},
    }
    return {
        heading: {label: students for label, students in group.items() if students}
        for heading, group in groups.items()
        if any(group.values())
    }


def _failed(stage: Stage, grade: Grade) -> bool:
    own = (each for each in grade.stages if each.stage == stage.name)
    return not (grade.absent or grade.excused) and any(each.score < each.max_score for each in own)
