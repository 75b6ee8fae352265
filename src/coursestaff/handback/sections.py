"""A grade, arranged as the pages tell it: a section for each stage, and the notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from coursekit.handin.notes import FileNote, Note
from coursekit.model.course import Course, Stage, Task
from coursekit.model.criteria import Criterion, Finding
from coursekit.model.outline import rules
from coursekit.model.scoring import CaseResult, tidy
from coursestaff.handback.listings import FileListing, split_place
from coursestaff.handback.mistakes import Mistake, mistakes
from coursestaff.ledger.grades import Adjustment, CriterionMark, Failure, Grade, StageGrade
from coursestaff.ledger.notes import GradeNote

_SAID_IN_FULL = {
    GradeNote.ABSENT,
    GradeNote.MISSING_STAGES,
    GradeNote.SHARES,
    GradeNote.SCORED_ZERO,
}


@dataclass(frozen=True)
class Verdict:
    """A grader's mark, with the words of its criterion."""

    mark: CriterionMark
    good: str
    poor: str

    @property
    def word(self) -> str:
        return "met" if self.mark.share >= 1 else "partly met" if self.mark.share else "not met"


@dataclass(frozen=True)
class Section:
    """One student's stage.

    Attributes:
        points: With design and adjustments.
        tasks: The tasks that count, with their scores.
        failures: The failures in those tasks.
        mistakes: Those that have something to say, grouped.
    """

    stage: Stage
    result: StageGrade
    points: float
    adjustments: Sequence[Adjustment]
    tasks: Sequence[tuple[Task, float]]
    failures: Sequence[Failure]
    mistakes: Sequence[Mistake]
    verdicts: Sequence[Verdict]
    files: Sequence[FileListing] = ()

    def anchor(self, place: str) -> str:
        """Return the id of the line at `FILE:LINE`, or nothing if the page does not show it."""
        path, line = split_place(place)
        ids = (f"{f.anchor}-{line}" for f in self.files if f.path == path and line in f.linked)
        return next(ids, "")

    def failed_in(self, task: Task) -> tuple[str, ...]:
        return tuple(each.id for each in self.failures if each.task == task.number)

    @property
    def unexplained(self) -> list[Failure]:
        """The hidden failures whose details are not given."""
        return [each for each in self.failures if each.hidden and not each.message]

    @property
    def suggestions(self) -> list[Finding]:
        """The automatic review's comments, except where a grader has had the last word."""
        marked = {each.mark.name for each in self.verdicts}
        shown = self.result.review.shown if self.result.review else []
        return [each for each in shown if each.rule not in marked]


class Outline:
    """What the pages need to know of the stages, read once for the class."""

    def __init__(self, course: Course, stages: Sequence[Stage]) -> None:
        self.stages = {stage.name: stage for stage in stages}
        self.rules = {
            stage.name: [(rule, CaseResult(rule.id, "passed").sentence) for rule in rules(stage)]
            for stage in stages
        }
        self._criteria = {(s.name, c.name): c for s in stages for c in s.criteria}
        self._titles = {
            s.name: s.noun if s.is_lab else f"Stage {s.number} ({s.title})"
            for s in course.assignments
        }
        names = "|".join(map(re.escape, self._titles))
        self._name = re.compile(rf"(?<![\w/\\.`])({names})(?![\w/\\`]|\.\w)")

    def titled(self, line: Note | str) -> str:
        """Put a stage's title in place of its name, except in a path or an import."""
        text = str(line)
        said = self._name.sub(lambda match: self._titles[match[1]], text)
        return said[0].upper() + said[1:] if self._name.match(text) else said

    def criterion(self, stage: str, name: str) -> Criterion:
        """Return a criterion. One that has since been renamed has only its name."""
        return self._criteria.get((stage, name)) or Criterion(name, name.replace("-", " "), "", "")

    def sections(self, grade: Grade) -> list[Section]:
        """Arrange a grade. Hidden failures are explained if it still has their details."""
        return [self._section(grade, result) for result in grade.stages]

    def _section(self, grade: Grade, result: StageGrade) -> Section:
        stage = self.stages[result.stage]
        counted = result.counted or [task.number for task in stage.tasks]
        tasks = [
            pair
            for pair in zip(stage.tasks, result.tasks, strict=False)
            if pair[0].number in counted
        ]
        failures = [each.for_staff() for each in result.failures if each.task in counted]
        marks = result.design.criteria if result.design else ()
        words = [(mark, self.criterion(stage.name, mark.name)) for mark in marks]
        return Section(
            stage,
            result,
            grade.points(result),
            [each for each in grade.adjustments if each.stage == stage.name],
            tasks,
            failures,
            mistakes(each for each in failures if each.message or not each.hidden),
            [Verdict(mark, criterion.good, criterion.poor) for mark, criterion in words],
        )


def notes_to_show(grade: Grade) -> list[Note]:
    """Leave out the notes that only repeat, for grades.csv, what the pages say in full."""
    repeats = _SAID_IN_FULL | {GradeNote.LATE} if grade.penalty else _SAID_IN_FULL
    return [note for note in grade.notes if note.kind not in repeats]


def stops_at_zero(grade: Grade) -> bool:
    """Whether more was taken away than there was, so that the points shown do not add up."""
    parts = [each.test_points + each.design_points for each in grade.stages]
    parts += [each.points for each in grade.adjustments]
    return tidy(sum(parts) - (grade.penalty.points if grade.penalty else 0)) < grade.total - 0.05


@dataclass(frozen=True)
class FirstFix:
    """What to look at first: a mistake, a file that was not graded, or else the stage's rest."""

    section: Section
    mistake: Mistake | None = None
    notes: Sequence[Note] = ()


def _keeps_out(note: Note, stage: Stage) -> bool:
    """Whether a note says why a file of this stage was not graded."""
    if note.kind in (GradeNote.ONLY_EARLIER, FileNote.MISNAMED):
        return any(name in stage.exercises for name in note.names)
    return note.kind is FileNote.REFUSED


def first_fix(sections: Sequence[Section], notes: Sequence[Note]) -> FirstFix | None:
    """Choose what stopped a whole file from being graded, and otherwise the earliest mistake."""
    for section in sections:
        why = [note for note in notes if _keeps_out(note, section.stage)]
        if why and not section.result.handed_in:
            return FirstFix(section, notes=why)
        if section.mistakes and section.mistakes[0].load_error:
            return FirstFix(section, section.mistakes[0])
    for section in sections:
        if section.mistakes or not section.result.handed_in:
            return FirstFix(section, next(iter(section.mistakes), None))
    failed = (each for each in sections if each.failures)
    marked_down = (each for each in sections if any(v.mark.share < 1 for v in each.verdicts))
    chosen = next(failed, None) or next(marked_down, None)
    return FirstFix(chosen) if chosen else None
