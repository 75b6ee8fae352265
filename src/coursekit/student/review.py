"""`course review`: comments on the design of a student's code."""

from collections.abc import Sequence
from typing import Any

from coursekit.feedback.commands import Tool
from coursekit.feedback.report import Line, comment, order, wrapped
from coursekit.model import first_part, workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.review.cost import TITLE, Change, change_of, design_edits
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursekit.student.checking import Runner, check
from coursekit.syntax.edits import Edit


def review(course: Course, stage: Stage, *, runner: Runner = supervise) -> Review:
    """Review the student's own files for a stage, even if it is borrowed. No test is run."""
    if not any(criterion.check for criterion in stage.criteria):
        return Review()
    sources = {**workspace.student_sources(course), stage.name: stage.work}
    run = runner(Job(course, stage, sources, review="only"))
    return run.review or Review(problem="Importing it did not finish.")


def change(course: Course, stage: Stage, *, runner: Runner = supervise) -> Change | None:
    """Work out what the stage's change request cost, if it has one. This runs its tests."""
    if not stage.design_files:
        return None
    before = first_part.saved(stage)
    finished = bool(before) and _is_finished(course, stage, runner)
    return change_of(stage, before, _own_code(course, stage), finished=finished)


def edits_so_far(course: Course, stage: Stage) -> Sequence[Edit]:
    """Return what a diagram marks: the edits since part one was saved, finished or not."""
    before = first_part.saved(stage) if stage.design_files else None
    try:
        return design_edits(stage, before, _own_code(course, stage)) if before else ()
    except CourseError:  # The diagram itself names a file that cannot be read.
        return ()


def _is_finished(course: Course, stage: Stage, runner: Runner) -> bool:
    """A part that is held back has no tests here, and is not finished."""
    tasks = check(course, stage, sources={stage.name: stage.work}, runner=runner).tasks
    visible = [{case.status for case in task.results if not case.hidden} for task in tasks]
    return all(statuses == {"passed"} for statuses in visible)


def _own_code(course: Course, stage: Stage) -> dict[str, str]:
    paths = workspace.own_files(course, stage)
    return {path.relative_to(stage.work).as_posix(): decode(path.read_bytes()) for path in paths}


def change_lines(stage: Stage, found: Change | None) -> list[Line]:
    """Give what follows the comments, in a stage with a change request."""
    if found is None:
        return []
    lines = [Line(), Line(TITLE, "bold")]
    for paragraph in found.paragraphs:
        lines += [Line(), *wrapped(paragraph)]
    if found.edits:
        lines += [Line(), Line(("To see it on your classes, ", order(Tool.DIAGRAM, stage), "."))]
    return lines


def to_json(stage: Stage, found: Review) -> dict[str, Any]:
    """Return a stage's entry in `course review --json`."""
    entry = {"stage": stage.name, "findings": [vars(each) for each in found.findings]}
    return entry | ({"problem": found.problem} if found.problem else {})


def review_lines(stage: Stage, found: Review) -> list[Line]:
    """Give the weightiest comments, or else what is left to the reader."""
    lines = [Line(f"{stage.heading}: design review", "bold"), Line()]
    criteria = stage.criteria
    if found.problem:
        lines += wrapped(f"This code was not reviewed. {found.problem}", "yellow")
        return [*lines, Line(("Next: ", order(Tool.CHECK, stage), "."))]
    for finding in found.shown:
        lines += [*comment(finding), Line()]
    if more := len(found.one_of_each_kind) - len(found.shown):
        lines += [Line(f"When these are fixed, there will be {more} more to read."), Line()]
    if found.findings:
        return [*lines, Line("A comment costs no points, unless a task asks for a quiet review.")]
    if not any(criterion.check for criterion in criteria):
        lines += [Line(f"There is no automatic design check for {stage.noun}.")]
    else:
        lines += [Line("The review has no comment on what you have written so far.")]
        lines += [Line("It looks only for some common faults, so it may have missed one.")]
    if unchecked := [criterion for criterion in criteria if not criterion.check]:
        lines += [
            Line("No program can judge these, so ask yourself whether each is true of your code:")
        ]
        lines += [line for each in unchecked for line in wrapped(f"- {each.good}", indent=2)]
    return lines
