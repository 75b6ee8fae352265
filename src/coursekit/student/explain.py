"""Replays the first failing case of a stage, as a story and as a page."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coursekit.feedback.commands import Command, Prose, Tool, Words, in_terminal
from coursekit.feedback.pointer import what_to_edit
from coursekit.feedback.replay.page import COMMAND, page
from coursekit.feedback.replay.recording import CaseToRecord, Recording
from coursekit.feedback.replay.story import WIDTH, Place, Story
from coursekit.feedback.report import Line, Style, blame
from coursekit.loader import Sources
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.files import write_page
from coursekit.model.scoring import CaseResult, StageScore
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursekit.student import checking


@dataclass(frozen=True)
class Explanation:
    """What happened in one case. With nothing to replay, `message` says why.

    Attributes:
        suspects: The places that `course check` names.
        folded: Whether to leave out the steps that did not lead to the failure.
        unfolding: What shows those steps. Like `worded`, it differs between a terminal and a page.
    """

    stage: Stage
    rule: str
    message: str
    next_step: Words
    recording: Recording = field(default_factory=Recording)
    suspects: tuple[Place, ...] = ()
    folded: bool = True
    unfolding: str = "--all"
    worded: Callable[[Words], str] = in_terminal

    @cached_property
    def story(self) -> Story:
        return Story(self.recording, self.suspects)

    @property
    def lines(self) -> list[Line]:
        """The story, for a terminal or a page."""
        opening = [*_wrapped(f"{self.stage.heading}. {self.rule}", "bold"), Line()]
        style: Style = "red" if self.recording.steps else ""
        message, step = self._ending()
        ending = [*_wrapped(message, style, "  "), Line(), *_wrapped(step)]
        if not self.recording.steps:
            return opening + ending
        if self.recording.note:
            opening += [*_wrapped(self.recording.note), Line()]
        steps = self.story.lines(folded=self.folded)
        if self.folded and not self.story.is_whole:
            steps.append(Line(f"  ({self.unfolding} shows every step.)"))
        return [*opening, *steps, Line(), *ending]

    def html(self) -> str:
        """Return a page that steps through the case."""
        key = {act.at for act in self.story.kept if act.kind == "line"}
        ending = [*filter(None, [self.recording.note]), *self._ending()]
        return page(self.stage.heading, self.rule, ending, self.recording, key)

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
    return replay(course, stage, sources, result, step, runner)


def replay(
    course: Course,
    stage: Stage,
    sources: Sources,
    result: CaseResult,
    step: Words = "",
    runner: checking.Runner = supervise,
) -> Explanation:
    """Record a case that has failed. `step` is what the student should do next."""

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
    message = _message(result, again, recording)
    return Explanation(stage, result.sentence, message, step, recording, _suspects(result))


def _suspects(result: CaseResult) -> tuple[Place, ...]:
    if result.next_step:  # The suite leaves the search to the student.
        return ()
    places = re.findall(r"^(.+?):(\d+)", f"{result.where}\n{result.other_places}", re.MULTILINE)
    return tuple((file, int(line)) for file, line in places)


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
    place = what_to_edit(result, stage)
    if others := result.other_places.splitlines():
        return f"Next: look at {place}. The fault may instead be at {', or '.join(others)}."
    return f"Next: edit {place}. ", *hint


def _wrapped(text: str, style: Style = "", margin: str = "") -> list[Line]:
    wrapper = textwrap.TextWrapper(WIDTH, margin, margin, break_on_hyphens=False)
    return [Line(part, style) for line in text.splitlines() for part in wrapper.wrap(line)]
