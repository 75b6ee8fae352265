"""What a student reads after a run, as styled lines for a terminal or a page."""

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

from coursekit.model.course import Stage
from coursekit.model.criteria import Finding
from coursekit.model.files import printable
from coursekit.model.scoring import StageScore, TaskScore

Style = Literal["", "bold", "green", "red", "yellow"]
_WIDTH = 50
_COLUMNS = 80
_MARKS: dict[str, tuple[str, Style]] = {
    "passed": ("✓", "green"),
    "failed": ("✗", "red"),
    "todo": ("·", ""),
    "not run": ("-", ""),
}
_ASCII = str.maketrans("✓✗·", "+x.")


class Line(NamedTuple):
    """One line of a report."""

    text: str = ""
    style: Style = ""


def for_terminal(text: str, encoding: str | None) -> str:
    """Make text safe for a terminal, and plain enough for its encoding."""
    text, encoding = printable(text), encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)
    return text


def report(
    scores: Sequence[StageScore], notices: Sequence[str] = (), earlier: Stage | None = None
) -> list[Line]:
    """Give the points by task, then the first failure alone, then the next step.

    `earlier` is a stage that these are built on, and that fails its own tests.
    """
    notices = [blame(earlier), *notices] if earlier else notices
    lines = [Line(notice, "yellow") for notice in notices] + [Line()] * bool(notices)
    for score in scores:
        lines += [heading(score)]
        if not score.borrowed and (len(scores) == 1 or not score.passed):
            lines += [_task_line(task) for task in score.tasks]
        if score.withheld and not score.borrowed:
            lines += [Line(f"  {score.withheld} of the points are checked only at grading.")]
        remarks = [] if score.borrowed else _remarks(score)
        lines += [Line(), *remarks] if remarks else []
        if len(scores) == 1 or not score.passed or remarks:
            lines += [Line()]
    for score in scores:
        if score.first_unfinished and not score.borrowed:
            return lines + problem(score, score.first_unfinished, earlier)
    if scores and all(score.borrowed for score in scores):
        lines += [Line("That tested the reference, and not your own code.", "yellow")]
    elif scores and all(score.passed for score in scores):
        number = scores[-1].stage.key
        printed = _printed(scores[-1], scores[-1].tasks[-1])
        lines += [Line()] * (len(scores) > 1) + [*printed[1:], Line()] * bool(printed)
        withheld = any(score.withheld for score in scores)
        tests = "test that you can run here" if withheld else "graded test"
        lines += [Line(f"Every {tests} passes. `course demo {number}` shows it at work.", "green")]
        lines += first_comment(scores)
    return lines


def first_comment(scores: Sequence[StageScore]) -> list[Line]:
    """Give the weightiest comment on the design of the latest stage that has one."""
    for score in reversed(scores):
        if score.review and score.review.findings:
            more = f"For the whole review, run `course review {score.stage.key}`."
            about = Line("A comment on your design, which changes no score:")
            return [Line(), about, *comment(score.review.findings[0]), Line(more)]
    return []


def comment(finding: Finding) -> list[Line]:
    """Give one comment of a review: the place, what is wrong, and where to read about it."""
    place = Line(f"{finding.file}:{finding.line}", "yellow")
    return [place, *wrapped(finding.message, indent=2), Line(f"  Read {finding.lesson}")]


def wrapped(text: str, style: Style = "", indent: int = 0) -> list[Line]:
    """Break a paragraph into lines that fit a terminal."""
    lines = textwrap.wrap(text, _COLUMNS - indent, break_long_words=False, break_on_hyphens=False)
    return [Line(" " * indent + line, style) for line in lines]


def heading(score: StageScore) -> Line:
    """Give a stage's title and points."""
    points = "borrowed" if score.borrowed else f"{score.score:>5g} / {score.stage.points}"
    return Line(label(score.stage.heading, points), "bold")


def label(title: str, points: str) -> str:
    """Line up a title and its points."""
    return f"{title:<{_WIDTH}}{points:>8}"


def blame(earlier: Stage) -> str:
    """Say that an earlier stage fails, and how to go on."""
    borrow = f", or `course borrow {earlier.key}`" if earlier.reference.is_dir() else ""
    return (
        f"{earlier.heading} does not pass its own tests yet, and this stage is built on it. "
        f"Start with `course check {earlier.key}`{borrow}."
    )


def problem(score: StageScore, task: TaskScore, earlier: Stage | None = None) -> list[Line]:
    """Explain a task's first failure, and say what to do about it."""
    result = task.first_problem
    assert result is not None
    title = f"Task {task.task.number}: {task.task.title}"
    lines = [Line(title if result.status == "todo" else result.sentence, "bold")]
    lines += _indented(result.message)
    if result.frames:
        lines += [Line(), *_indented(result.frames)]
    lines += _printed(score, task)
    place = result.where or f"stages/{score.stage.name}/{score.stage.exercises[0]}"
    inside = f", in {result.function}" if result.function else ""
    if result.other_places:
        places = f"{place}{inside}\n{result.other_places}"
        unsure = "The tests do not show for sure where the fault is. The likeliest places are:"
        lines += [Line(), *_indented(unsure), *_indented(places, 4)]
    number = score.stage.key
    advice = f"For a hint, run `course hint {number}`."
    if result.next_step and not earlier:
        return [*lines, Line(), Line(advice), Line(f"Next: {result.next_step}")]
    if result.status != "todo":
        advice += f" To see each step, run `course explain {number}`."
    steps = [f"Next: edit {place}{inside}."]
    if earlier:
        steps = [
            f"If this failure is still there when {earlier.noun} passes,",
            f"edit {place}{inside}.",
            f"Next: fix {earlier.noun} first.",
        ]
    elif inside and len(steps[0]) > _COLUMNS:
        steps = [f"Look in {result.function}.", f"Next: edit {place}."]
    return [*lines, Line(), Line(advice), *map(Line, steps)]


def _remarks(score: StageScore) -> list[Line]:
    cases = (case for task in score.tasks for case in task.results if not case.hidden)
    return [line for text in dict.fromkeys(c.remark for c in cases) for line in _indented(text)]


def _printed(score: StageScore, task: TaskScore) -> list[Line]:
    """Show what was printed at import, and by one case: the failing one, or else the nearest."""
    lines = []
    if score.printed:
        lines += [Line(), Line("  Your code printed, as it was imported:")]
        lines += _indented(score.printed, 4)
    so_far = reversed(score.tasks[: task.task.number])
    cases = [task.first_problem, *(result for each in so_far for result in each.results)]
    if case := next((each for each in cases if each and each.output and not each.hidden), None):
        is_failure = case is task.first_problem and case.status == "failed"
        during = "" if is_failure else f', in the test "{case.sentence}"'
        lines += [Line(), Line(f"  Your code printed{during}:"), *_indented(case.output, 4)]
    return lines


def _task_line(task: TaskScore) -> Line:
    mark, style = _MARKS[task.status]
    title = f"  {mark} {task.task.number}  {task.task.title}"
    points = f"{task.score:>5g} / {task.task.points}"
    if task.status == "todo" and task.first_problem:
        points = f"{points if task.score else '   to do':<10}  {task.first_problem.where}"
    elif task.status == "not run":
        points += "  (not all run)"
    return Line(label(title, points), style)


def _indented(text: str, by: int = 2) -> list[Line]:
    return [Line(" " * by + line) for line in text.splitlines()]
