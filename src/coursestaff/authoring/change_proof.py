"""A design problem's two answers, before and after its change, and proof that the change hurts."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.files import read_text, walk, write
from coursekit.model.records import versioned
from coursekit.model.scoring import score_stage
from coursekit.review.cost import Cost, OurCosts, costs_file, design_edits
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursestaff.authoring.reference import answer_names, given_names, sources_for

FEWEST_ONE_CLASS_EDITS = 4
TIMES_FEWER = 3
_DESIGNS = ("good_before", "one_class_before", "one_class_after")


def generated(course: Course, stage: Stage) -> dict[str, str]:
    """Return the file of our counts, by its path, if the stage has the designs to count."""
    if not stage.design_files or _missing(stage):
        return {}
    return {course.show_path(costs_file(stage)): versioned(_costs(stage))}


def problems(course: Course, stage: Stage) -> list[str]:
    """Say what keeps the designs from proving that the change rewards the good one."""
    if not stage.design_files:
        return []
    if not any(task.part == 2 for task in stage.tasks):
        return ["`design_files` needs a change request: a task with `part = 2`."]
    if missing := _missing(stage):
        return [f"instructor/designs/{name} is missing." for name in missing]
    misfits = (_misfit(course, stage, name) for name in _DESIGNS)
    return [*filter(None, misfits), *_too_alike(_costs(stage))]


def _missing(stage: Stage) -> list[str]:
    paths = (f"{name}/{file}" for name in _DESIGNS for file in stage.design_files)
    return [path for path in paths if not (stage.instructor / "designs" / path).is_file()]


def _design(stage: Stage, name: str) -> dict[str, str]:
    folder = stage.instructor / "designs" / name
    return {path.relative_to(folder).as_posix(): read_text(path) for path in walk(folder)}


def _costs(stage: Stage) -> OurCosts:
    good_before, one_class_before, one_class_after = (_design(stage, name) for name in _DESIGNS)
    good_after = {name: read_text(stage.reference / name) for name in answer_names(stage)}
    return OurCosts(
        one_class=Cost.of(design_edits(stage, one_class_before, one_class_after)),
        good=Cost.of(design_edits(stage, good_before, good_after)),
    )


def _too_alike(costs: OurCosts) -> Iterator[str]:
    one_class, good = costs.one_class.edited.functions, costs.good.edited.functions
    if one_class < FEWEST_ONE_CLASS_EDITS or good * TIMES_FEWER > one_class:
        yield (
            f"Functions that the change edits or removes: {one_class} in the one-class design, and "
            f"{good} in the good one. The first must be {FEWEST_ONE_CLASS_EDITS} or more, and at "
            f"least {TIMES_FEWER} times the second. Choose a change that one class pays more for."
        )


def _misfit(course: Course, stage: Stage, name: str) -> str:
    """Say how a design passes or fails the wrong tests, if it does."""
    about, is_after = f"The design {name}", name.endswith("_after")
    rest = {n: read_text(stage.reference / n) for n in (*given_names(stage), *stage.exercises)}
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        for file, text in (rest | _design(stage, name)).items():
            write(Path(folder, file), text)
        run = supervise(Job(course, stage, sources_for(course, stage, Path(folder))))
    if run.problem:
        return f"{about}: {run.problem}"
    tasks = score_stage(stage, run.complete(), missing=run.missing).tasks
    failed = [(t.task, case) for t in tasks for case in t.results if case.status != "passed"]
    for task, case in failed:
        if is_after or task.part == 1:
            return f"{about} must pass task {task.number}. {case.id}: {case.message}"
    if not is_after and all(case.hidden for _, case in failed):
        return f"{about} already passes the visible tests of part two."
    return ""
