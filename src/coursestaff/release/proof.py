"""Makes sure, before a release, that the reference passes the suites that go out."""

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import replace

from coursekit.model import workspace
from coursekit.model.completeness import required_rules
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import walk
from coursekit.model.scoring import score_stage
from coursekit.run.job import Job
from coursekit.run.pool import cores, workers
from coursekit.run.supervisor import supervise
from coursekit.site.tools import tool_sources


def require_passing_reference(course: Course, stages: Sequence[Stage]) -> None:
    """Run each suite on the reference, unless it has passed since anything last changed."""
    proved = workspace.recall(course, "proved")
    tools = [content for _, content in tool_sources(replace(course, packages=("coursekit",)))]
    digests = {stage.name: _digest(course, stage, tools) for stage in stages}
    stale = [stage for stage in stages if proved.get(stage.name) != digests[stage.name]]
    if not stale:
        return
    with workers(min(cores(), len(stale))) as pool:
        failures = list(pool.map(_failure, [course] * len(stale), stale))
    passed = (stage for stage, failure in zip(stale, failures, strict=True) if not failure)
    workspace.remember(course, "proved", proved | {s.name: digests[s.name] for s in passed})
    if problems := [failure for failure in failures if failure]:
        advice = "Nothing was released. Fix the reference or the test, and release again."
        raise CourseError("\n".join([*problems, advice]))


def _failure(course: Course, stage: Stage) -> str:
    """Describe the first test that the reference fails, if there is one."""
    listed = required_rules(stage)
    run = supervise(Job(course, stage, workspace.reference_sources(course)))
    score = score_stage(stage, run.complete(), missing=run.missing, listed=listed)
    for task in score.tasks:
        if case := task.first_problem:
            return f"The reference for {stage.noun} fails {case.id}\n  {case.message}"
    return ""


def _digest(course: Course, stage: Stage, tools: list[bytes]) -> str:
    folders = [*(each.reference for each in course.before(stage)), stage.reference, stage.suite]
    paths = [course.root / "pyproject.toml", *(path for each in folders for path in walk(each))]
    files = [(course.show_path(path), path.read_bytes()) for path in paths]
    digest = hashlib.sha256(repr((sys.version, files)).encode())
    digest.update(b"\0".join(tools))
    return digest.hexdigest()[:16]
