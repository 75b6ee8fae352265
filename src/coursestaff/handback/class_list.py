"""The report's table of students, and the ways to filter it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from coursekit.model.course import Stage
from coursestaff.handback.summary import Lessons, Topic
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import LIKENESS


def actions(grade: Grade) -> list[str]:
    """Return the flags that someone must act on, since the score may be wrong."""
    flags = [flag for flag in grade.flags if not flag.startswith(LIKENESS)]
    # If nothing was taken, the notes say why.
    return [*(() if grade.files else grade.notes), *flags] if flags else []


def likenesses(grade: Grade) -> list[str]:
    return [flag for flag in grade.flags if flag.startswith(LIKENESS)]


def queue(
    grades: Iterable[Grade], reasons: Callable[[Grade], Sequence[str]]
) -> list[tuple[int, Sequence[str]]]:
    """Return the place in the class, and the reasons, of each student who has any."""
    return [(n, lines) for n, lines in enumerate(map(reasons, grades)) if lines]


_STATES: dict[str, Callable[[Grade], object]] = {
    "needs action": actions,
    "not final": lambda grade: grade.pending,
    "likeness": likenesses,
    "late": lambda grade: grade.student.late or grade.penalty,
    "nothing handed in": lambda grade: grade.absent,
    "nothing graded": lambda g: not g.absent and not any(each.handed_in for each in g.stages),
    "adjusted": lambda grade: any(each.points for each in grade.adjustments),
    "partner": lambda grade: grade.partner,
}


@dataclass(frozen=True)
class Filter:
    """A choice in the list of filters. `students` are places in the class."""

    label: str
    students: Sequence[int]


def states(grade: Grade) -> list[str]:
    """Return the words for the table's Status column."""
    return [word for word, applies in _STATES.items() if applies(grade)]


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
        "Status": [where(word.capitalize(), applies) for word, applies in _STATES.items()],
        "Scores": [*map(failed, stages), where("Full marks", lambda g: g.total >= g.maximum)],
        "Mistakes": list(map(filter_for, taught.mistakes)),
        "Design": list(map(filter_for, taught.design)),
        "Tasks failed": list(map(filter_for, taught.tasks)),
    }
    kept = {heading: [f for f in group if f.students] for heading, group in groups.items()}
    return {heading: group for heading, group in kept.items() if group}


def filter_for(topic: Topic) -> Filter:
    """Return the filter that shows a topic's students."""
    about = ", ".join(filter(None, [*(stage.noun for stage in topic.stages), topic.source]))
    return Filter(f"{topic.title.rstrip('.')} ({about})", list(topic.examples))
