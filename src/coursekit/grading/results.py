"""What grading finds out, as plain data."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from coursekit.criteria import Review
from coursekit.files import printable, shorten
from coursekit.scoring import StageScore, tidy

RESULTS_VERSION = 1
_DETAILS = ("message", "where", "frames", "output", "function", "other_places", "cause")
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
    """

    key: str
    slug: str
    name: str
    lms: str = ""
    lms_id: str = ""
    late: bool = False


@dataclass(frozen=True)
class Failure:
    """A rule that was not kept, with its first failing case. A hidden rule has no details."""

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


@dataclass(frozen=True)
class StageGrade:
    """One student's result for one stage.

    Attributes:
        tasks: The score for each task, in order. Empty if nothing was handed in.
        failures: Every rule that is not here passed, if anything was handed in.
        on_own_stages: Whether it did better on the student's earlier stages than the reference's.
        forged: Whether the student's code changed the runner, or wrote to its log.
        review: The comments on its design, if it was reviewed.
    """

    stage: str
    score: float
    max_score: int
    tasks: tuple[float, ...] = ()
    failures: tuple[Failure, ...] = ()
    on_own_stages: bool = False
    forged: bool = False
    review: Review | None = None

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
        """Keep what a grade needs of a score. What hidden tests said or printed is dropped."""
        failures: dict[str, Failure] = {}
        for task in score.tasks:
            for r in task.results:
                if r.status != "passed" and r.rule_id not in failures:
                    details = {} if r.hidden else {name: getattr(r, name) for name in _DETAILS}
                    status = "todo" if r.status == "todo" and not r.hidden else "failed"
                    about = (r.rule_id, task.task.number, r.sentence, status, r.hidden)
                    failures[r.rule_id] = Failure(*about, **details)
        tasks = tuple(task.score for task in score.tasks)
        name, points = score.stage.name, score.stage.points
        return cls(name, score.score, points, tasks, (*failures.values(),), on_own_stages, forged)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "StageGrade":
        """Undo `dataclasses.asdict`."""
        failures = tuple(Failure(**each) for each in data["failures"])
        review = Review.from_json(data["review"]) if data.get("review") else None
        return cls(
            **{**data, "tasks": tuple(data["tasks"]), "failures": failures, "review": review}
        )


@dataclass(frozen=True)
class Adjustment:
    """Points that the instructor added or took away. `stage` is empty for the total."""

    stage: str
    points: float
    comment: str


@dataclass(frozen=True)
class Grade:
    """Everything about one student.

    Attributes:
        notes: What was matched to what, lateness, or why nothing could be graded.
        flags: Reasons for the instructor to look at this submission. Students never see them.
        files: The cleaned sources, as `s03_hand/hand.py`, inside `sources/<slug>/`.
    """

    student: Student
    stages: tuple[StageGrade, ...]
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()

    def points(self, stage: StageGrade) -> float:
        """Return a stage's score with its adjustments."""
        added = sum(a.points for a in self.adjustments if a.stage == stage.stage)
        return tidy(max(0, stage.score + added))

    @property
    def total(self) -> float:
        overall = sum(a.points for a in self.adjustments if not a.stage)
        return tidy(max(0, sum(map(self.points, self.stages)) + overall))
