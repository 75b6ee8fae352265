"""Replays the first failing case of a stage, as a story and as a page."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.feedback.commands import Command, Prose, Tool, Words, in_terminal
from coursekit.feedback.replay.page import COMMAND, page
from coursekit.feedback.replay.recording import CaseToRecord, Recording
from coursekit.feedback.replay.story import WIDTH, tell
from coursekit.feedback.report import Line, Style, blame
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.files import write_page
from coursekit.model.scoring import CaseResult, StageScore
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursekit.student import checking

_SCREEN = 23
_LEAST_STORY = 10


@dataclass(frozen=True)
class Explanation:
    """What happened in one case. With nothing to replay, `message` says why.

    A `folded` story leaves out steps, to fit one screen. `worded` is for a terminal or a page.
    """

    stage: Stage
    rule: str
    message: str
    next_step: Words
    recording: Recording = field(default_factory=Recording)
    folded: bool = True
    worded: Callable[[Words], str] = in_terminal

    @property
    def lines(self) -> list[Line]:
        """The story, for a terminal or a page."""
        opening = [*_wrapped(f"{self.stage.heading}. {self.rule}", "bold"), Line()]
        style: Style = "red" if self.recording.steps else ""
        message, step = self._ending()
        ending = [*_wrapped(message, style, "  "), Line(), *_wrapped(step)]
        if not self.recording.steps:
            return opening + ending
        room = max(_SCREEN - len(opening) - len(ending) - 1, _LEAST_STORY)
        return [*opening, *tell(self.recording, room if self.folded else None), Line(), *ending]

    def html(self) -> str:
        """Return a page that steps through the case."""
        return page(self.stage.heading, self.rule, self._ending(), self.recording)

    def save(self, path: Path) -> None:
        """Write the page. Only an earlier such page is replaced."""
        write_page(path, self.html(), COMMAND, "steps.html")

    def _ending(self) -> tuple[str, str]:
        return self.worded(Prose(self.message)), self.worded(self.next_step)


def explain(
    course: Course,
    stage: Stage,
    *,
    runner: checking.Runner = supervise,
    score: StageScore | None = None,
) -> Explanation:
    """Replay the student's first failure in a stage. Give its `score` if that is at hand."""
    # Even in a borrowed stage, it is the student's own files that are shown.
    sources = {**workspace.student_sources(course), stage.name: stage.work}
    score = score or checking.check(course, stage, sources=sources, runner=runner)
    results = (result for task in score.tasks for result in task.results if not result.hidden)
    result = next((each for each in results if each.status in ("failed", "todo")), None)
    if result is None:
        return _nothing_fails(score)
    step = _next_step(stage, result)
    if result.status == "todo":
        message = f"{result.message}\nThere are no steps to replay until that is written."
        # The name of a test could give away a task that the student has not opened yet.
        task = next(each.task for each in score.tasks if result in each.results)
        return Explanation(stage, f"Task {task.number}: {task.title}", message, step)
    if earlier := checking.earlier_failure(course, [score], runner=runner):
        step = (f"Next: fix {earlier.noun} first. ", *blame(earlier))

    def record(skip: int) -> tuple[Recording, CaseResult | None]:
        run = runner(Job(course, stage, sources, replay=CaseToRecord(result.id, skip)))
        return run.recording, run.results.get(result.id)

    recording, again = record(0)
    if not (recording.reaches_the_end or recording.stopped):
        # Now that its length is known, the end of the case can be kept.
        late, outcome = record(recording.total - len(recording.steps) * 2 // 3)
        if late.steps:
            recording, again = late, outcome
    if again and again.status == "passed":
        note = "That test passed when it was run again, so its result depends on chance."
        return Explanation(stage, result.sentence, f"{result.message}\n{note}", step)
    if not any(frame.owner == "student" for frame in recording.frames):
        note = "There are no steps to replay: no function of yours could be followed."
        message = "\n".join(filter(None, [result.message, result.frames, note]))
        return Explanation(stage, result.sentence, message, step)
    return Explanation(stage, result.sentence, _message(result, again, recording), step, recording)


def _message(checked: CaseResult, again: CaseResult | None, recording: Recording) -> str:
    """Word the failure that was recorded, as chance may have given it other values."""
    if again is None or recording.stopped:
        return checked.message
    return f"{again.message}\n{checked.cause_text}" if checked.cause else again.message


def _nothing_fails(score: StageScore) -> Explanation:
    number = score.stage.key
    if score.passed:
        step = ("Next: ", Command(Tool.DEMO, number), " shows your classes at work.")
        return Explanation(score.stage, "Every test passes", "There is no failure to replay.", step)
    message = "A test that is kept for grading fails. Such a test is not replayed."
    step = ("Next: read the task again. ", Command(Tool.HINT, number), " gives a hint.")
    return Explanation(score.stage, "Every visible test passes", message, step)


def _next_step(stage: Stage, result: CaseResult) -> Words:
    hint = (Command(Tool.HINT, stage.key), " gives a hint.")
    if result.next_step:  # The suite leaves the search to the student.
        return "Next: find the first step that differs from your prediction. ", *hint
    place = result.where or f"stages/{stage.name}/{stage.exercises[0]}"
    place += f", in {result.function}" if result.function else ""
    if others := result.other_places.splitlines():
        return f"Next: look at {place}. The fault may instead be at {', or '.join(others)}."
    return f"Next: edit {place}. ", *hint


def _wrapped(text: str, style: Style = "", margin: str = "") -> list[Line]:
    wrapper = textwrap.TextWrapper(WIDTH, margin, margin, break_on_hyphens=False)
    return [Line(part, style) for line in text.splitlines() for part in wrapper.wrap(line)]
