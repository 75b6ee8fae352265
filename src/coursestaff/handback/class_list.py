"""The report's table of students, and the ways to filter it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from coursekit.handin.notes import Note
from coursekit.model.course import Stage
from coursestaff.handback.summary import Difficulty, Lessons
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote


def actions(grade: Grade) -> list[Note]:
    """Return the flags that someone must act on, since the score may be wrong."""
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


@dataclass(frozen=True)
class Standing:
    """A tag in the table's Status column."""

    word: str
    applies: Callable[[Grade], object]
    is_urgent: bool = False


_STANDINGS = (
    Standing("needs action", actions, is_urgent=True),
    Standing("not final", lambda grade: grade.pending, is_urgent=True),
    Standing("likeness", likenesses),
    Standing("late", lambda grade: grade.student.late or grade.penalty),
    Standing("nothing handed in", lambda grade: grade.absent),
    Standing("nothing graded", lambda g: not g.absent and not any(s.handed_in for s in g.stages)),
    Standing("adjusted", lambda grade: any(each.points for each in grade.adjustments)),
    Standing("partner", lambda grade: grade.partner),
)


@dataclass(frozen=True)
class Filter:
    """A choice in the list of filters. `students` are places in the class."""

    label: str
    students: Sequence[int]


def states(grade: Grade) -> list[Standing]:
    return [each for each in _STANDINGS if each.applies(grade)]


def filters(
    grades: Sequence[Grade], stages: Iterable[Stage], taught: Lessons
) -> dict[str, list[Filter]]:
    """Return, under headings, every filter that would show someone."""

    def where(label: str, applies: Callable[[Grade], object]) -> Filter:
        return Filter(label, [n for n, grade in enumerate(grades) if applies(grade)])

    def failed(stage: Stage) -> Filter:
        def applies(grade: Grade) -> bool:
            own = (each for each in grade.stages if each.stage == stage.name)
            return not grade.absent and any(each.score < each.max_score for each in own)

        return where(f"Did not pass {stage.heading}", applies)

    groups = {
        "Status": [where(each.word.capitalize(), each.applies) for each in _STANDINGS],
        "Scores": [*map(failed, stages), where("Full marks", lambda g: g.total >= g.maximum)],
        "Mistakes": list(map(filter_for, taught.mistakes)),
        "Design": list(map(filter_for, taught.design)),
        "Tasks failed": list(map(filter_for, taught.tasks)),
    }
    kept = {heading: [f for f in group if f.students] for heading, group in groups.items()}
    return {heading: group for heading, group in kept.items() if group}


def filter_for(difficulty: Difficulty) -> Filter:
    """Return the filter that shows a difficulty's students."""
    about = ", ".join(
        filter(None, [*(stage.noun for stage in difficulty.stages), difficulty.source])
    )
    return Filter(f"{difficulty.title.rstrip('.')} ({about})", list(difficulty.examples))
