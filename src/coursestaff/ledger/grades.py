"""What grading finds out, as plain data."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coursekit.handin.notes import Note
from coursekit.model.course import Stage
from coursekit.model.criteria import Review
from coursekit.model.files import printable, shorten
from coursekit.model.scoring import CaseResult, LoadError, StageScore, tidy
from coursestaff.ledger.notes import GradeNote

RESULTS_VERSION = 1
_STAFF_DETAILS = ("message", "where", "frames", "load_error")
_DETAILS = (*_STAFF_DETAILS, "output", "function", "whole_function", "other_places", "cause")
GRADING_MARKER = ".course-grading.json"
"""The file by which a folder of results is known."""


@dataclass(frozen=True)
class Student:
    """Whose submission this is.

    Attributes:
        key: The `student` column of grades.csv, unique in the class. For a download from an
            LMS it is the name and then the id in brackets.
        slug: The key as a safe file name, unique even where letter case is ignored.
        lms: The name of the LMS that it came from, or empty for a plain folder or zip.
        lms_id: The number that the LMS's gradebook has for it.
        handed_in_at: When, in ISO 8601, if the download says. It has no offset if the download
            does not say which clock it means.
        download_name: The name of their work in the download, if they have any there.
    """

    key: str
    slug: str
    name: str
    lms: str = ""
    lms_id: str = ""
    late: bool = False
    handed_in_at: str = ""
    download_name: str = ""


@dataclass(frozen=True)
class Failure:
    """A rule that was not kept, with its first failing case.

    A hidden rule has its details only in the `staff_` fields, which no student may see.
    """

    id: str
    task: int
    rule: str
    status: str
    hidden: bool
    message: str = ""
    where: str = ""
    frames: str = ""
    output: str = ""
    function: str = ""
    other_places: str = ""
    cause: str = ""
    load_error: LoadError = ""
    staff_case: str = ""
    staff_message: str = ""
    staff_where: str = ""
    staff_frames: str = ""
    staff_load_error: LoadError = ""
    whole_function: bool = False

    @classmethod
    def of(cls, case: CaseResult, task: int) -> "Failure":
        if case.hidden:
            details = {f"staff_{name}": getattr(case, name) for name in _STAFF_DETAILS}
            details["staff_case"] = case.id
        else:
            details = {name: getattr(case, name) for name in _DETAILS}
        status = "todo" if case.status == "todo" and not case.hidden else "failed"
        return cls(case.rule_id, task, case.sentence, status, case.hidden, **details)

    def for_student(self) -> "Failure":
        """Return it with nothing of a hidden rule but its name and its verdict."""
        return Failure(self.id, self.task, self.rule, "failed", True) if self.hidden else self

    def for_staff(self) -> "Failure":
        """Return it with a hidden rule's details where those of a visible rule are."""
        details = {name: getattr(self, f"staff_{name}") for name in _STAFF_DETAILS}
        return replace(self, **details) if self.hidden else self


@dataclass(frozen=True)
class CriterionMark:
    """A grader's verdict on one criterion. `share` of its worth was earned, from 0 to 1."""

    name: str
    worth: int
    share: float


@dataclass(frozen=True)
class Comment:
    """A grader's words on a file such as `s03_hand/hand.py`. With no file, on the whole stage."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Design:
    """What people made of a stage's design. With `percent` 0 it is feedback, and no points."""

    percent: float
    criteria: tuple[CriterionMark, ...]
    comments: tuple[Comment, ...] = ()

    @property
    def share(self) -> float:
        worth = sum(each.worth for each in self.criteria)
        return sum(each.worth * each.share for each in self.criteria) / worth if worth else 0


@dataclass(frozen=True)
class StageGrade:
    """One student's result for one stage.

    Attributes:
        tasks: The score for each task, in order. Empty if nothing was handed in.
        failures: Every rule that is not here passed, if anything was handed in.
        on_own_stages: Whether it did better on the student's earlier stages than the reference's.
        forged: Whether the student's code changed the runner, or wrote to its log.
        review: The automatic comments on its design, if it was reviewed.
        design: A grader's marks, if it has any.
        counted: The numbers of the tasks that count, if not all do. The others score 0.
        held: Why the score cannot be trusted, if it cannot. Only staff read these. The grade is
            then not final, until `policy/holds.py` releases it.
    """

    stage: str
    score: float
    max_score: int
    tasks: tuple[float, ...] = ()
    failures: tuple[Failure, ...] = ()
    on_own_stages: bool = False
    forged: bool = False
    review: Review | None = None
    design: Design | None = None
    counted: tuple[int, ...] = ()
    held: tuple[Note, ...] = ()

    @property
    def test_points(self) -> float:
        """The tests' part of the stage, which is all of it unless design counts."""
        return tidy(self.score * (1 - self.design.percent / 100)) if self.design else self.score

    @property
    def design_points(self) -> float:
        design = self.design
        return tidy(self.max_score * design.percent / 100 * design.share) if design else 0

    @property
    def handed_in(self) -> bool:
        return bool(self.tasks)

    @property
    def reason_for_nothing(self) -> str:
        """The commonest error behind a score of 0, such as a file that would not load."""
        errors = Counter(
            (f.where, f.message) for f in self.failures if f.message and f.status != "todo"
        )
        if self.score or not errors:
            return ""
        [((where, message), _)] = errors.most_common(1)
        return shorten(printable(" ".join(f"{where and f'{where}:'} {message}".split())), 400)

    @classmethod
    def of(cls, score: StageScore, *, on_own_stages: bool, forged: bool) -> "StageGrade":
        """Keep what a grade needs of a score. What hidden tests printed is dropped."""
        failures: dict[str, Failure] = {}
        for task in score.tasks:
            for r in task.results:
                if r.status != "passed" and r.rule_id not in failures:
                    failures[r.rule_id] = Failure.of(r, task.task.number)
        tasks = tuple(task.score for task in score.tasks)
        name, points = score.stage.name, score.stage.points
        grade = cls(name, score.score, points, tasks, (*failures.values(),), on_own_stages, forged)
        return replace(grade, held=tuple(_doubts(score)))

    def for_student(self) -> "StageGrade":
        failures = tuple(map(Failure.for_student, self.failures))
        return replace(self, failures=failures, forged=False, held=())

    def only(self, stage: Stage, numbers: tuple[int, ...]) -> "StageGrade":
        """Return the grade for just these tasks. With none, all count."""
        if not numbers:
            return self
        tasks = tuple(score if n in numbers else 0 for n, score in enumerate(self.tasks, 1))
        return replace(
            self,
            score=tidy(sum(tasks)),
            max_score=sum(task.points for task in stage.tasks if task.number in numbers),
            tasks=tasks,
            failures=tuple(failure for failure in self.failures if failure.task in numbers),
            counted=numbers,
            held=tuple(
                reason
                for reason in self.held
                if reason.kind is not GradeNote.MAY_BE_FITTED or reason.count in numbers
            ),
        )


def _doubts(score: StageScore) -> Iterator[Note]:
    """Yield each reason why a score cannot be trusted."""
    results = [result for task in score.tasks for result in (*task.results, *task.twins)]
    for text in dict.fromkeys(result.doubt for result in results if result.doubt):
        yield Note(GradeNote.DOUBTED, detail=text)
    if ways := sorted({result.peek for result in results if result.peek}):
        yield Note(GradeNote.PEEKED, tuple(ways))
    for task in score.tasks:
        if task.fit == "doubtful":
            failed = dict.fromkeys(twin.sentence for twin in task.twins if twin.status != "passed")
            yield Note(GradeNote.MAY_BE_FITTED, tuple(failed), count=task.task.number)


@dataclass(frozen=True)
class Adjustment:
    """Points that the instructor added or took away. `stage` is empty for the total.

    `percent` is the share of the maximum that they wrote, if they wrote one.
    """

    stage: str
    points: float
    comment: str
    percent: float = 0


@dataclass(frozen=True)
class Penalty:
    """What lateness cost. `reason` gives the sum in words, for the student."""

    points: float
    reason: str


@dataclass(frozen=True)
class Grade:
    """Everything about one student.

    Attributes:
        notes: What was matched to what, lateness, or why nothing could be graded.
        flags: Reasons for the instructor to look at this submission. Students never see them.
        files: The cleaned sources, as `s03_hand/hand.py`, inside `sources/<slug>/`.
        absent: Whether they are in the class but handed in nothing.
        partner: The key of the student whose submission this grade is shared from. The sources
            are then in that student's folder.
        pending: Why the grade is not final, if it is not. It is then left out of every upload.
        excused: Whether the assignment does not count for them. It is left out of the upload.
        slip_days: How many of the term's slip days it spends.
        aliases: Every name, id, login and earlier key of theirs.
        attempts: The id of the content of each of their attempts, the oldest first.
    """

    student: Student
    stages: tuple[StageGrade, ...]
    notes: tuple[Note, ...] = ()
    flags: tuple[Note, ...] = ()
    files: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    penalty: Penalty | None = None
    absent: bool = False
    partner: str = ""
    pending: tuple[str, ...] = ()
    excused: bool = False
    slip_days: int = 0
    aliases: tuple[str, ...] = ()
    attempts: tuple[str, ...] = ()

    @property
    def has_own_submission(self) -> bool:
        return not self.absent and not self.partner

    @property
    def maximum(self) -> int:
        return sum(stage.max_score for stage in self.stages)

    def points(self, stage: StageGrade) -> float:
        """Return a stage's points for tests and design, with its adjustments."""
        added = sum(a.points for a in self.adjustments if a.stage == stage.stage)
        return tidy(max(0, stage.test_points + stage.design_points + added))

    @property
    def total(self) -> float:
        overall = sum(a.points for a in self.adjustments if not a.stage)
        earned = sum(map(self.points, self.stages)) - (self.penalty.points if self.penalty else 0)
        return tidy(max(0, earned + overall))

    def with_note(self, note: Note) -> "Grade":
        return replace(self, notes=(*self.notes, note))

    def for_student(self) -> "Grade":
        """Return it without what only staff may read. Make all that a student gets from this."""
        stages = tuple(map(StageGrade.for_student, self.stages))
        is_held = any(stage.held for stage in self.stages)
        pending = ("This grade is not final.",) if self.pending or is_held else ()
        return replace(self, stages=stages, flags=(), pending=pending, aliases=())
