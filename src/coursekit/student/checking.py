"""Scoring the student's workspace, safely, from outside pytest."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from coursekit.feedback.earlier import is_own_fault, uses_what_fails
from coursekit.loader import Sources
from coursekit.model import first_part, workspace
from coursekit.model.completeness import require_every_suite, required_rules
from coursekit.model.course import Course, Stage
from coursekit.model.files import walk
from coursekit.model.scoring import StageScore, score_stage
from coursekit.model.settings import STAGE_NAME
from coursekit.run.job import Job, Run
from coursekit.run.supervisor import supervise

Runner = Callable[[Job], Run]


def check(
    course: Course,
    stage: Stage,
    *,
    sources: Sources | None = None,
    runner: Runner = supervise,
    review: bool = False,
) -> StageScore:
    """Run one stage's suite on the student's workspace, except where `sources` says otherwise.

    With `review`, a stage that passes has its design reviewed too. A second part is left out until
    the first passes, and a copy of the work is then kept.
    """
    sources = {**workspace.student_sources(course), **(sources or {})}
    locked = sources[stage.name] == stage.work and first_part.is_locked(course, stage)
    job = Job(course, stage, sources, diagnoses=1, review="if passed" if review else "never")
    score = _score(replace(job, locked=locked), runner)
    if not (locked and score.first_part_passed):
        return score
    first_part.keep(course, stage)
    if stage.second_part[0].held_back:
        return score
    score = _score(job, runner)
    if any(each.task.part == 2 and each.status == "passed" for each in score.tasks):
        first_part.keep_nothing(stage)
        return score
    return replace(score, opened=True)


def _score(job: Job, runner: Runner) -> StageScore:
    stage, listed = job.stage, required_rules(job.stage)
    run = runner(job)
    borrowed = job.sources[stage.name] == stage.reference
    score = score_stage(
        stage,
        run.complete(),
        borrowed=borrowed,
        missing=run.missing,
        listed=listed,
        locked=job.locked,
    )
    return replace(score, printed=run.printed, review=None if borrowed else run.review)


def own_stages(course: Course) -> list[Stage]:
    """Return what is the student's to write: not skipped, not borrowed, and no lab left aside."""
    require_every_suite(course)
    lent = workspace.borrowed(course)
    begun = workspace.in_progress(course) if course.labs else []
    own = (stage for stage in course.written if not stage.is_lab or stage in begun)
    return [stage for stage in own if stage.name not in lent]


def default_stages(course: Course) -> list[Stage]:
    """Return the stages to check when none is named: those started, or else the first."""
    first = own_stages(course)[:1]
    return workspace.in_progress(course) or first


def earlier_failure(
    course: Course, scores: Sequence[StageScore], *, runner: Runner = supervise
) -> Stage | None:
    """Return the earlier stage that fails its own tests in a part that the first failure uses."""
    failing = next((score for score in scores if score.first_unfinished), None)
    if failing is None or failing.first_unfinished is None:
        return None
    result = failing.first_unfinished.first_problem
    assert result is not None
    if is_own_fault(result, failing.stage):
        return None
    needed = _imported_stages(course, failing.stage) - {score.stage.name for score in scores}
    sources = workspace.student_sources(course)
    # Most runs fail, and most earlier stages have not changed since they last passed.
    passed = workspace.recall(course, "passed")
    digest = hashlib.sha256()
    own = own_stages(course)
    for stage in course.before(failing.stage):
        digest.update(b"\0".join(_python_in(sources[stage.name], stage.suite)))
        if stage.name not in needed or stage not in own:
            continue
        if passed.get(stage.name) != digest.hexdigest():
            score = check(course, stage, runner=runner)
            if score.passed:
                passed[stage.name] = digest.hexdigest()
                workspace.remember(course, "passed", passed)
            elif uses_what_fails(result, score):
                return stage
    return None


def _imported_stages(course: Course, stage: Stage) -> set[str]:
    def named_in(*folders: Path) -> set[str]:
        text = b"\n".join(_python_in(*folders)).decode("latin-1")
        return set(re.findall(rf"stages\.({STAGE_NAME.pattern})", text))

    needed = named_in(stage.work, stage.suite)
    for earlier in reversed(course.stages):
        if earlier.name in needed:
            needed |= named_in(earlier.work)
    return needed


def _python_in(*folders: Path) -> Iterable[bytes]:
    return (path.read_bytes() for each in folders for path in walk(each) if path.suffix == ".py")
