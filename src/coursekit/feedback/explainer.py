"""Turns whatever a test raised into a CaseResult that points at the student's own line."""

import linecache
import re
import traceback
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import FrameType
from typing import NamedTuple

import pytest

from coursekit.feedback import messages, missing
from coursekit.feedback.evidence import Evidence
from coursekit.feedback.places import Places
from coursekit.guard.accidents import Accident, EndlessLoop
from coursekit.guard.standins import BrokenImport
from coursekit.loader import Sources
from coursekit.model.course import Course, Stage, Task
from coursekit.model.files import shorten
from coursekit.model.outline import definitions, required
from coursekit.model.scoring import CaseResult, LoadError

_MESSAGE_LIMIT = 6_000  # Room for two long values side by side, so that no difference is cut.
_FRAME_LIMIT = 5
NEXT_STEP = "course_next_step"  # The attribute of an error that holds its suite's next step.


class ToDo(AssertionError):
    """A suite's word that work has not begun: in an exercise file, at a definition if named."""

    def __init__(self, message: str, file: str, name: str) -> None:
        super().__init__(message)
        self.file, self.name = file, name


class TracebackLine(NamedTuple):
    """One step of a traceback."""

    path: Path
    line: int
    qualified: str

    @property
    def function(self) -> str:
        return self.qualified.rpartition(".")[2]

    @property
    def code(self) -> str:
        return linecache.getline(str(self.path), self.line).strip()


class Explainer:
    """Explains failures in the code that `sources` serves."""

    def __init__(self, course: Course, sources: Sources) -> None:
        self._course = course
        self._sources = sources
        self._places = Places(course, sources)
        self._definitions = cache(definitions)
        # Most of a traceback is pytest's, or one call over and over, and a Path is slow to make.
        self._is_served = cache(lambda file: bool(self._places.served_as(Path(file))))

    def explain(
        self, test_id: str, stage: Stage, task: Task, error: BaseException, output: str
    ) -> tuple[CaseResult, bool]:
        """Say what went wrong in one test and where, and whether a traced run could say more."""
        importing = isinstance(error, BrokenImport)
        if importing and error.__cause__:
            error = error.__cause__
        frames = self._frames(error)
        text = messages.text_of(error)

        to_do = None
        if isinstance(error, AttributeError) and not frames:
            evidence = self._evidence(stage, error, frames, importing)
            to_do = missing.not_written(error, task, evidence)
        if not (to_do or importing):
            to_do = self._to_do(stage, task, error, frames)
        if to_do:
            message, path, line = to_do
            where, _ = self._places.name(path, line)
            return CaseResult(test_id, "todo", message, where, output=output), False
        step = "" if importing else str(vars(error).get(NEXT_STEP, ""))
        if isinstance(error, AssertionError | pytest.fail.Exception):
            # pytest appends its own reading of the assert to the suite's sentence.
            message = re.split(r"\nassert ", text)[0].rstrip()
            if output and "None" in text and not step:
                message += "\nYour code printed. The caller sees only what you `return`."
            frames = frames or self._frames(error.__cause__)
        elif isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            message = "The test was skipped, and a skipped test earns nothing."
        else:
            message = messages.describe(error, self._evidence(stage, error, frames, importing))
        stopped = bool(frames) and not isinstance(error, AssertionError | pytest.fail.Exception)
        result = CaseResult(
            test_id, "failed", frames=self._show(frames), output=output, stopped=stopped
        )
        if step:
            return replace(result, message=shorten(message, _MESSAGE_LIMIT), next_step=step), False
        is_plain = importing or isinstance(error, Accident | RecursionError | MemoryError)
        place = self._innermost_own(frames)
        if importing and isinstance(error, Exception) and (call := _call_at_import(frames)):
            place = call
            message += (
                f"\nLine {call.line} of {call.path.name} runs as the file is imported. If it is "
                'there to try things out, move it under `if __name__ == "__main__":`.'
            )
        if place is None and (place := self._stated_place(stage, message)):
            is_plain = True
        where, function = self._places.name(place.path, place.line) if place else ("", "")
        result = replace(result, message=shorten(message, _MESSAGE_LIMIT), where=where)
        result = replace(result, function=function, load_error=_load_error(error, frames))
        return result, not is_plain

    def _evidence(
        self, stage: Stage, error: BaseException, frames: list[TracebackLine], importing: bool
    ) -> Evidence:
        steps = list(traceback.walk_tb(error.__traceback__))
        served = (step for step in reversed(steps) if self._is_served(step[0].f_code.co_filename))
        frame, line = next(served, steps[-1] if steps else (None, 0))
        function = frames[-1].function if frames else "Your code"
        return Evidence(self._sources, stage, function, frame, line, importing, self._places.module)

    def _to_do(
        self, stage: Stage, task: Task, error: BaseException, frames: list[TracebackLine]
    ) -> tuple[str, Path, int] | None:
        """If a failure only means that something is not written yet, say what, and where."""
        found = self._definitions(self._sources[stage.name])
        if isinstance(error, ToDo):
            line = found[error.name].line if error.name in found else 1
            return str(error), self._sources[stage.name] / error.file, line
        names = required(task)
        unwritten = [name for name in names if name in found and found[name].unwritten]
        text = messages.text_of(error)
        stub = isinstance(error, NotImplementedError) and bool(frames)
        if stub and not text:
            return None  # The student's own `raise`, not a stub's.
        if stub and text in found and not found[text].unwritten:
            message = (
                f"{text} still reaches the stub's `raise NotImplementedError`. "
                "Delete that line: your code takes its place."
            )
            return message, frames[-1].path, frames[-1].line
        begun = (name for name in names if name in found and found[name].unfinished)
        if stub and text not in task.writes and not unwritten and (name := next(begun, "")):
            message = f"{name} is not finished yet. This task also needs {text} to be written."
            return message, found[name].path, found[name].line
        if stub and (text in task.writes or not unwritten):
            if not frames[-1].path.is_relative_to(self._sources[stage.name]):
                text += ", which this stage needs from an earlier one,"
            return f"{text} is not written yet.", frames[-1].path, frames[-1].line
        if unwritten and (stub or unwritten == names):
            name = unwritten[0]
            return f"{name} is not written yet.", found[name].path, found[name].line
        return self._empty_class(stage, task, text)

    def _innermost_own(self, frames: list[TracebackLine]) -> TracebackLine | None:
        """Return the last line of a traceback that the student wrote."""
        stages = self._course.assignments
        own = [f for f in frames if any(self._places.is_students(f.path, s) for s in stages)]
        return (own or frames)[-1] if frames else None

    def _frames(self, error: BaseException | None) -> list[TracebackLine]:
        """Return the traceback's frames in exercise files and the student's own modules."""
        if error is None:
            return []
        steps = list(traceback.walk_tb(error.__traceback__))
        if isinstance(error, EndlessLoop) and error.loop:
            steps = _down_to_loop(steps, *error.loop)
        lines = [(f.f_code.co_filename, line, f.f_code.co_qualname) for f, line in steps]
        if isinstance(error, SyntaxError) and error.filename:
            lines.append((error.filename, error.lineno or 1, ""))
        return [
            TracebackLine(Path(file), line, name)
            for file, line, name in dict.fromkeys(lines)
            if self._is_served(file)
        ]

    def _show(self, frames: Iterable[TracebackLine]) -> str:
        lines = []
        for frame in list(frames)[-_FRAME_LIMIT:]:
            place, function = f"{self._places.served_as(frame.path)}:{frame.line}", frame.function
            lines.append(f"{place}, in {function}" if function.isidentifier() else place)
            if place.startswith("stages/"):  # Feedback must not quote the reference.
                lines.append(f"    {shorten(frame.code, 160)}")
        return "\n".join(lines)

    def _empty_class(self, stage: Stage, task: Task, text: str) -> tuple[str, Path, int] | None:
        """Find a class that is the student's to design, is still bare, and is to blame."""
        for each in self._course.assignments:
            if each.position > stage.position or each.name not in self._sources:
                continue
            for name in (name for t in each.tasks for name in t.designs):
                if (each is stage and name in task.designs) or re.search(rf"\b{name}\b", text):
                    found = self._definitions(self._sources[each.name]).get(name)
                    if found and found.unwritten:
                        return f"{name} is not written yet.", found.path, found.line
        return None

    def _stated_place(self, stage: Stage, message: str) -> TracebackLine | None:
        """Return the `FILE:LINE` that a suite's message gives, as one that runs tests can."""
        for file in stage.exercises:
            if place := re.search(rf"\b{re.escape(file)}(?::(\d+))?", message):
                return TracebackLine(self._sources[stage.name] / file, int(place[1] or 1), "")
        return None


def _down_to_loop(
    steps: list[tuple[FrameType, int]], module: str, line: int
) -> list[tuple[FrameType, int]]:
    """End a traceback at a loop's own line, leaving out whatever it was calling just then."""
    for depth, (frame, _) in reversed(list(enumerate(steps))):
        lines = {number for *_, number in frame.f_code.co_lines()}
        if frame.f_globals.get("__name__") == module and line in lines:
            return [*steps[:depth], (frame, line)]
    return steps


def _load_error(error: BaseException, frames: list[TracebackLine]) -> LoadError:
    if isinstance(error, SyntaxError):
        return "syntax"
    if not frames or frames[0].qualified != "<module>":
        return ""
    return "import" if isinstance(error, ImportError) else "other"


def _call_at_import(frames: list[TracebackLine]) -> TracebackLine | None:
    """Return the line outside any function that called the one which failed."""
    loose = [frame for frame in frames if frame.qualified == "<module>"]
    is_call = loose and frames[-1].function.isidentifier()
    return loose[-1] if is_call and not loose[-1].code.startswith("class ") else None
