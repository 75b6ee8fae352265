"""What a student reads after a run, as styled lines for a terminal or a page."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from coursekit.feedback.commands import Command, Prose, Tool, Words, in_terminal
from coursekit.feedback.pointer import next_lines, place_in_list, what_to_edit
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
_ASCII = str.maketrans("✓✗·─│┌┐└┘┤", "+x.-|+++++")


@dataclass(frozen=True)
class Line:
    """One line of a report. If it is a title with `points`, a `note` may follow them."""

    words: Words = ""
    style: Style = ""
    points: str = ""
    note: str = ""

    @property
    def text(self) -> str:
        """The line as a terminal shows it."""
        text = in_terminal(self.words)
        if self.points:
            text = f"{text:<{_WIDTH}}{self.points:>8}"
        return f"{text}  {self.note}" if self.note else text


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
    lines = [Line(blame(earlier), "yellow")] if earlier else []
    lines += [Line(Prose(notice), "yellow") for notice in notices]
    if lines:
        lines.append(Line())
    for score in scores:
        lines += [heading(score)]
        if not score.borrowed and (len(scores) == 1 or not score.passed):
            lines += [_task_line(task) for task in score.tasks]
        if score.withheld and not score.borrowed:
            lines += [Line(f"  {score.withheld} of the points are checked only at grading.")]
        lines += _about_the_lock(score)
        remarks = [] if score.borrowed else _remarks(score)
        lines += [Line(), *remarks] if remarks else []
        if len(scores) == 1 or not score.passed or remarks:
            lines += [Line()]
    for score in scores:
        if score.opened:
            return lines + _opening(score.stage)
        if score.first_unfinished and not score.borrowed:
            return lines + problem(score, score.first_unfinished, earlier)
    for score in scores:
        if score.passed and score.tasks[-1].locked and not score.tasks[-1].task.held_back:
            step = ("Next: to open part two, ", order(Tool.CHECK, score.stage), ".")
            return [*lines, Line("Part one passes.", "green"), Line(step)]
    if scores and all(score.borrowed for score in scores):
        lines += [Line("That tested the reference, and not your own code.", "yellow")]
    elif scores and all(score.passed for score in scores):
        if len(scores) > 1:
            lines.append(Line())
        if printed := _printed(scores[-1], scores[-1].tasks[-1]):
            lines += [*printed[1:], Line()]
        withheld = any(score.withheld for score in scores)
        is_held = any(score.tasks[-1].locked for score in scores)
        tests = "test that you can run here" if withheld or is_held else "graded test"
        demo = Command(Tool.DEMO, scores[-1].stage.key)
        lines += [Line((f"Every {tests} passes. ", demo, " shows it at work."), "green")]
        lines += first_comment(scores)
    return lines


def change_request(stage: Stage) -> Prose:
    """Name the page of a stage's second part."""
    return Prose(f"docs/stages/{stage.change_page.name}")


def _about_the_lock(score: StageScore) -> list[Line]:
    last = score.tasks[-1]
    if last.task.held_back:
        return [Line("  Part two comes later, in another release from your instructor.")]
    return [Line("  Part two opens when the other tasks pass.")] if last.locked else []


def _opening(stage: Stage) -> list[Line]:
    return [
        Line("Part one passes, so part two is open.", "green"),
        Line("A copy of your work is kept, to show you later what the change cost."),
        Line(("Next: read ", change_request(stage), ".")),
    ]


def first_comment(scores: Sequence[StageScore]) -> list[Line]:
    """Give the weightiest comment on the design of the latest stage that has one."""
    for score in reversed(scores):
        if score.review and score.review.findings:
            more = ("For the whole review, ", order(Tool.REVIEW, score.stage), ".")
            about = Line("A comment on your design, which changes no score:")
            return [Line(), about, *comment(score.review.findings[0]), Line(more)]
    return []


def comment(finding: Finding) -> list[Line]:
    """Give one comment of a review: the place, what is wrong, and where to read about it."""
    place = Line(f"{finding.file}:{finding.line}", "yellow")
    return [place, *wrapped(finding.message, indent=2), Line(("  Read ", Prose(finding.lesson)))]


def wrapped(text: str, style: Style = "", indent: int = 0) -> list[Line]:
    """Break a paragraph into lines that fit a terminal."""
    lines = textwrap.wrap(text, _COLUMNS - indent, break_long_words=False, break_on_hyphens=False)
    return [Line(Prose(" " * indent + line), style) for line in lines]


def heading(score: StageScore) -> Line:
    """Give a stage's title and points."""
    points = "borrowed" if score.borrowed else f"{score.score:>5g} / {score.stage.points}"
    return Line(score.stage.heading, "bold", points)


def order(tool: Tool, stage: Stage) -> Command:
    """Tell the student to use a tool on a stage, as in "run `course check 3`"."""
    return Command(tool, stage.key, is_order=True)


def blame(earlier: Stage) -> tuple[str | Command, ...]:
    """Say that an earlier stage fails, and how to go on."""
    fails = f"{earlier.heading} does not pass its own tests yet, and this stage is built on it. "
    start = (fails, "Start with ", Command(Tool.CHECK, earlier.key))
    if earlier.reference.is_dir():
        return *start, ", or ", Command(Tool.BORROW, earlier.key), "."
    return *start, "."


def problem(score: StageScore, task: TaskScore, earlier: Stage | None = None) -> list[Line]:
    """Explain a task's first failure, and say what to do about it."""
    result = task.first_problem
    assert result is not None
    title = f"Task {task.task.number}: {task.task.title}"
    lines = [Line(title if result.status == "todo" else result.sentence, "bold")]
    lines += _indented(result.message)
    if task.task.part == 2:
        lines += [Line(("  The change request is in ", change_request(score.stage), "."))]
    if result.frames:
        lines += [Line(), *_indented(result.frames)]
    lines += _printed(score, task)
    if result.other_places:
        first = place_in_list(result.where, result.function, whole_function=result.whole_function)
        places = f"{first}\n{result.other_places}"
        unsure = "The tests do not show for sure where the fault is. The likeliest places are:"
        lines += [Line(), *_indented(unsure), *_indented(places, 4)]
    advice: tuple[str | Command, ...] = ("For a hint, ", order(Tool.HINT, score.stage), ".")
    if result.next_step and not earlier:
        return [*lines, Line(), Line(advice), Line(("Next: ", Prose(result.next_step)))]
    if result.status != "todo":
        advice = (*advice, " To see each step, ", order(Tool.EXPLAIN, score.stage), ".")
    steps = next_lines(result, score.stage, _COLUMNS)
    if earlier:
        steps = [
            f"If this failure is still there when {earlier.noun} passes,",
            f"edit {what_to_edit(result, score.stage)}.",
            f"Next: fix {earlier.noun} first.",
        ]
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
    if task.locked:
        return Line(title, style, f"{'   later' if task.task.held_back else '  locked':<10}")
    if task.status == "todo" and task.first_problem:
        points = points if task.score else "   to do"
        return Line(title, style, f"{points:<10}", task.first_problem.where)
    return Line(title, style, points, "(not all run)" if task.status == "not run" else "")


def _indented(text: str, by: int = 2) -> list[Line]:
    return [Line(Prose(" " * by + line)) for line in text.splitlines()]
