"""From test results to points. pytest, `course check`, the grader and the browser all end here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from coursekit.model.course import INSTRUCTOR, Stage, Task
from coursekit.model.criteria import Review
from coursekit.model.fitting import FITTED, Fit, judge, twin_id
from coursekit.model.outline import Rule, rules

Peek = Literal["", "stack frames", "the garbage collector", "a test's file", "a test's module"]
"""How the code under test looked at a test."""
Status = Literal["passed", "failed", "todo", "not run"]
LoadError = Literal["", "syntax", "import", "other"]
"""What stopped a file as it was imported: its syntax, an import in it, or another error."""
REMARK = "course remark"  # Its key among the `user_properties` of a pytest item.
DOUBT = "course doubt"


@dataclass(frozen=True)
class CaseResult:
    """How one test case went.

    Attributes:
        where: The `FILE:LINE` that is likeliest to hold the fault, and `function` is what it is in.
        whole_function: Whether no line is singled out, so that `where` is only where that starts.
        other_places: If that is not sure, the next likeliest, one on each line.
        cause: The name of the cause that the message gives, if it gives one.
        cause_text: The end of the message, which tells that cause.
        remark: What the suite wants the student to read, whether or not the case passed.
        doubt: Why a person should look at a case that passed, if they should.
        next_step: What the suite says to do about a failure, in place of a guessed place or cause.
        peek: How the student's code had looked at a test, by the end of this case.
        stopped: Whether the code under test raised an error, and so gave no answer to compare.
        earlier_calls: What it called in the earlier stages, as in `s01_shape.Shape.area`. None if
            that is not known.
    """

    id: str
    status: Status
    message: str = ""
    where: str = ""
    frames: str = ""
    output: str = ""
    function: str = ""
    other_places: str = ""
    cause: str = ""
    remark: str = ""
    next_step: str = ""
    load_error: LoadError = ""
    cause_text: str = ""
    doubt: str = ""
    peek: Peek = ""
    stopped: bool = False
    earlier_calls: tuple[str, ...] | None = None
    whole_function: bool = False

    @property
    def rule_id(self) -> str:
        return self.id.partition("[")[0]

    @property
    def sentence(self) -> str:
        """The test's name as a rule: `test_a_door_opens` gives "A door opens"."""
        words = self.rule_id.rpartition("::")[2].removeprefix("test_").replace("_", " ")
        return words[:1].upper() + words[1:]

    @property
    def hidden(self) -> bool:
        return f"/{INSTRUCTOR}/" in self.id.partition("::")[0]


@dataclass(frozen=True)
class TaskScore:
    """The points for one task.

    Attributes:
        withheld: The points whose tests are not present.
        twins: The results of its visible rules on unseen inputs. They award no points.
        fit: What those show. In a fitted task, every case counts as failed.
        locked: Whether it is in a second part that the student cannot see yet. It has no results.
    """

    task: Task
    score: float
    withheld: int
    results: tuple[CaseResult, ...]
    twins: tuple[CaseResult, ...] = ()
    fit: Fit = ""
    locked: bool = False

    @property
    def status(self) -> Status:
        seen = {result.status for result in self.results}
        if "failed" in seen:
            return "failed"
        if "todo" in seen:
            return "todo"
        return "not run" if "not run" in seen or self.locked else "passed"

    @property
    def first_problem(self) -> CaseResult | None:
        return next((r for r in self.results if r.status in ("failed", "todo")), None)


@dataclass(frozen=True)
class StageScore:
    """The points for one stage.

    Attributes:
        printed: What its files printed as they were imported.
        opened: Whether this is the run that opened its second part.
    """

    stage: Stage
    tasks: tuple[TaskScore, ...]
    borrowed: bool = False
    printed: str = ""
    review: Review | None = None
    opened: bool = False

    @property
    def score(self) -> float:
        return tidy(sum(task.score for task in self.tasks))

    @property
    def withheld(self) -> int:
        return sum(task.withheld for task in self.tasks)

    @property
    def passed(self) -> bool:
        return all(task.status == "passed" for task in self.tasks if not task.locked)

    @property
    def first_part_passed(self) -> bool:
        """Whether every visible test of the first part passes."""
        cases = (case for each in self.tasks if each.task.part == 1 for case in each.results)
        return all(case.status == "passed" for case in cases if not case.hidden)

    @property
    def first_unfinished(self) -> TaskScore | None:
        return next((task for task in self.tasks if task.first_problem), None)

    def to_json(self) -> dict[str, Any]:
        """Return this stage's entry in `course check --json`."""
        return {
            "stage": self.stage.name,
            "score": self.score,
            "max_score": self.stage.points,
            "checked_at_grading": self.withheld,
            "borrowed": self.borrowed,
            "tests": [
                {"id": r.id, "task": task.task.number, "status": r.status, "message": r.message}
                for task in self.tasks
                for r in task.results
            ],
        }


def tidy(points: float) -> float:
    """Round to hundredths, and drop the point from a whole number."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def score_stage(
    stage: Stage,
    results: Iterable[CaseResult],
    *,
    borrowed: bool = False,
    missing: CaseResult | None = None,
    listed: Sequence[Rule] | None = None,
    locked: bool = False,
) -> StageScore:
    """Score a stage. A rule earns its share of a task only if every case of it passed.

    Args:
        missing: What to record for a rule with no result. By default it has failed.
        listed: The stage's rules, for a caller that has read them already.
        locked: Whether to leave out the second part.
    """
    missing = missing or CaseResult("", "failed", "This test gave no result.")
    cases: dict[str, list[CaseResult]] = defaultdict(list)
    for result in results:
        cases[result.rule_id].append(result)
    listed = rules(stage) if listed is None else listed
    for rule in listed:
        cases.setdefault(rule.id, [CaseResult(rule.id, missing.status, missing.message)])

    def share(points: int, group: list[Rule]) -> float:
        kept = sum(all(case.status == "passed" for case in cases[rule.id]) for rule in group)
        return points * kept / len(group) if group else 0

    passes = {rule: [case.status == "passed" for case in cases[rule]] for rule in cases}
    scores = []
    for task in stage.tasks:
        visible = [r for r in listed if r.task == task.number and not r.hidden]
        hidden = [r for r in listed if r.task == task.number and r.hidden]
        withheld = 0 if hidden or task.held_back else task.hidden_points
        if task.held_back or (locked and task.part == 2):
            scores.append(TaskScore(task, 0, withheld, (), locked=True))
            continue
        fit = judge([rule.id for rule in visible], passes)
        if fit == "fitted":
            for rule in visible + hidden:
                cases[rule.id] = [_not_counted(case) for case in cases[rule.id]]
        earned = share(task.points - task.hidden_points, visible)
        earned += share(task.hidden_points, hidden)
        ordered = tuple(case for rule in visible + hidden for case in cases[rule.id])
        twins = tuple(case for rule in visible for case in cases[twin_id(rule.id)])
        points = 0 if borrowed else tidy(earned)
        scores.append(TaskScore(task, points, withheld, ordered, twins, fit))
    return StageScore(stage, tuple(scores), borrowed)


def _not_counted(case: CaseResult) -> CaseResult:
    return replace(case, status="failed", message=FITTED) if case.status == "passed" else case
