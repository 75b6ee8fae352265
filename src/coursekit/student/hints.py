"""Hints, one more at each asking."""

from typing import Annotated

from coursekit.feedback.causes.of_the_stage import is_named
from coursekit.feedback.commands import Prose
from coursekit.feedback.report import Line, blame, change_request
from coursekit.model import workspace
from coursekit.model.course import Course, Stage, Task
from coursekit.model.records import Invalid, Must, structure
from coursekit.model.scoring import CaseResult, StageScore
from coursekit.student import checking

_Count = Annotated[int, Must("0 or more", lambda count: count >= 0)]


def obstacles(course: Course, score: StageScore) -> list[Line]:
    """Name what no task's hint can help with: an earlier stage that the failure uses."""
    if earlier := checking.earlier_failure(course, [score]):
        return [Line(blame(earlier), "yellow"), Line()]
    return []


def next_hint(
    course: Course, stage: Stage, task: Task, failure: CaseResult | None = None
) -> list[Line]:
    """Return the hint for the test that fails, the task's hints given so far, and one more."""
    try:
        seen = structure(workspace.recall(course, "hints"), dict[str, _Count])
    except Invalid:
        seen = {}
    lines = [Line(f"{stage.heading}, task {task.number}: {task.title}", "bold")]
    if task.part == 2:
        lines.append(Line(("The change request is in ", change_request(stage), ".")))
    if failure and failure.status == "todo":
        lines += [Line(Prose(line)) for line in failure.message.split("\n")]
    if failure and failure.load_error:
        stops = f"Your file does not load, so fix {failure.where} first.\n{failure.message}"
        return [*lines, Line(), *(Line(Prose(line), "yellow") for line in stops.split("\n"))]
    if failure and (about := _about(task, failure)):
        key = f"{stage.name}/{failure.rule_id.rpartition('::')[2]}"
        lines += [Line(), Line(f'Hint for the test "{failure.sentence}":')]
        lines += [Line(Prose(line), "" if key in seen else "yellow") for line in about.split("\n")]
        if key not in seen:
            workspace.remember(course, "hints", {**seen, key: 1})
            return [*lines, Line(), Line("Try that first. Ask again for hints on the whole task.")]
    key = f"{stage.name}/{task.number}"
    seen[key] = count = min(seen.get(key, 0) + 1, len(task.hints))
    workspace.remember(course, "hints", seen)
    for number, hint in enumerate(task.hints[:count], 1):
        text = f"Hint {number} of {len(task.hints)}: {hint.strip()}"
        lines += [Line(), Line(Prose(text), "yellow" if number == count else "")]
    if count < len(task.hints):
        return [*lines, Line(), Line("Try that first. Ask again for a bigger hint.")]
    lesson = Prose(course.show_path(stage.page_of(task)))
    return [*lines, Line(), Line(("That is every hint. ", lesson, " has the lesson."))]


def _about(task: Task, failure: CaseResult) -> str:
    """Return what is known of this failure: its cause, its error, or else its test's own hint."""
    if failure.status != "failed":
        return ""
    if failure.cause_text:
        return failure.cause_text
    if failure.stopped:
        return f"Your code stops with an error. Fix that first.\n{failure.message}"
    fitting = (hint for test, hint in task.test_hints.items() if is_named(failure.rule_id, test))
    return next(fitting, "")
