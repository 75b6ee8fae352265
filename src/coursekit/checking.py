"""Scoring the student's workspace, safely, from outside pytest."""

from collections.abc import Callable, Sequence

from coursekit import workspace
from coursekit.course import Course, Stage
from coursekit.running.supervisor import Job, supervise
from coursekit.scoring import StageScore, score_stage


def check(
    course: Course,
    stage: Stage,
    *,
    fresh: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> StageScore:
    """Run one stage's suite on the student's code."""
    job = Job(course, stage, workspace.student_sources(course))
    run = supervise(job, fresh=fresh, meanwhile=meanwhile)
    borrowed = stage.name in workspace.borrowed(course)
    return score_stage(stage, run.complete(), borrowed=borrowed, missing=run.missing)


def default_stages(course: Course) -> list[Stage]:
    """Return the stages to check when none is named: those started, or else the first."""
    lent = workspace.borrowed(course)
    return workspace.started(course) or [s for s in course.graded if s.name not in lent][:1]


def suspects(course: Course, scores: Sequence[StageScore]) -> list[Stage]:
    """Return the earlier stages, not among `scores`, that could be behind its first failure."""
    for score in scores:
        result = score.first_unfinished.first_problem if score.first_unfinished else None
        if result is None:
            continue
        known = {each.stage.name for each in scores} | set(workspace.borrowed(course))
        if result.status == "todo" and f"/{score.stage.name}/" in result.where:
            known |= {stage.name for stage in workspace.started(course)}
        return [s for s in course.graded if s.number < score.stage.number and s.name not in known]
    return []


def blame(earlier: StageScore) -> str:
    """Say that an earlier stage fails, and how to go on."""
    stage = earlier.stage
    text = (
        f"{stage.heading} does not pass its own tests yet, and this stage is built on it. "
        f"Start with `course check {stage.number}`"
    )
    return text + (f", or `course borrow {stage.number}`." if stage.reference.is_dir() else ".")


def earlier_failure(
    course: Course, scores: Sequence[StageScore], *, fresh: bool = False
) -> list[str]:
    """Return a notice if a failure may be the fault of an earlier stage."""
    for stage in suspects(course, scores):
        if not (score := check(course, stage, fresh=fresh)).passed:
            return [blame(score)]
    return []
