"""Hints, one more at each asking."""

from typing import Annotated

from coursekit.feedback.commands import Prose
from coursekit.feedback.report import Line, blame
from coursekit.model import workspace
from coursekit.model.course import Course, Stage, Task
from coursekit.model.records import Invalid, Must, structure
from coursekit.model.scoring import StageScore
from coursekit.student import checking

_Count = Annotated[int, Must("0 or more", lambda count: count >= 0)]


def obstacles(course: Course, score: StageScore) -> list[Line]:
    """Name what no task's hint can help with: an earlier stage, or a file that will not load."""
    if earlier := checking.earlier_failure(course, [score]):
        return [Line(blame(earlier), "yellow"), Line()]
    outcomes = {(r.status, r.where, r.message) for task in score.tasks for r in task.results}
    status, where, message = min(outcomes)
    if len(outcomes) == 1 and status == "failed":
        return [Line(f"Every test stops at {where or 'one place'}. {message}", "yellow"), Line()]
    return []


def next_hint(course: Course, stage: Stage, task: Task) -> list[Line]:
    """Return the hints given so far for a task, and one more."""
    try:
        seen = structure(workspace.recall(course, "hints"), dict[str, _Count])
    except Invalid:
        seen = {}
    key = f"{stage.name}/{task.number}"
    seen[key] = count = min(seen.get(key, 0) + 1, len(task.hints))
    workspace.remember(course, "hints", seen)
    lines = [Line(f"{stage.heading}, task {task.number}: {task.title}", "bold")]
    for number, hint in enumerate(task.hints[:count], 1):
        text = f"Hint {number} of {len(task.hints)}: {hint.strip()}"
        lines += [Line(), Line(Prose(text), "yellow" if number == count else "")]
    if count < len(task.hints):
        return [*lines, Line(), Line("Try that first. Ask again for a bigger hint.")]
    lesson = Prose(f"docs/stages/{stage.name}.md")
    return [*lines, Line(), Line(("That is every hint. ", lesson, " has the lesson."))]
