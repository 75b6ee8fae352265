"""Records a case as it runs: each line of the test and of the student's files, with the objects."""

import ast
import dis
import sys
from dataclasses import dataclass
from functools import cache
from inspect import CO_GENERATOR
from pathlib import Path
from time import process_time
from types import FrameType
from typing import Any

from coursekit.feedback.places import Places
from coursekit.feedback.replay.objects import Describer
from coursekit.feedback.replay.recording import Box, Frame, Owner, Recording, Step
from coursekit.feedback.trace import only_words_a_failure
from coursekit.feedback.tracer import TraceFull, Tracer
from coursekit.loader import Sources
from coursekit.model.course import INSTRUCTOR, Course, Stage
from coursekit.model.files import read_text

_MOST_STEPS = 2_000
_MOST_COUNTED = 150_000
_MOST_FRAMES = 8
_MOST_VARIABLES = 14


@dataclass
class _Open:
    """A call that has not ended. `raised` names the error that it last met."""

    number: int
    owner: Owner
    raised: str = ""
    statement: ast.stmt | None = None


class Camera(Tracer):
    """Counts every step of a case, and keeps as many as fit after the first `skip`."""

    def __init__(
        self, course: Course, stage: Stage, sources: Sources, skip: int, *, follows_suite: bool
    ) -> None:
        super().__init__()
        self._follows_suite = follows_suite
        self._course, self._stage, self._places = course, stage, Places(course, sources)
        self._owner = cache(self._owner_of)
        self._shown_as = cache(self._show_file)
        self._describer = Describer(cache(self._is_students))
        self._open: dict[FrameType, _Open] = {}
        self._frames: dict[Frame, int] = {}
        self._boxes: dict[Box, int] = {}
        self._recording = Recording(skipped=skip)
        # The guard charges the camera's time to the test, so most of it must be left.
        self._seconds_left = course.test_seconds / 3

    def recording(self) -> Recording:
        """Return what has been kept."""
        self._recording.frames, self._recording.boxes = list(self._frames), list(self._boxes)
        return self._recording

    def _owner_of(self, file: str) -> Owner | None:
        path = Path(file)
        if path.is_relative_to(self._stage.suite):
            is_hidden = INSTRUCTOR in path.relative_to(self._stage.suite).parts
            return "test" if self._follows_suite and not is_hidden else None
        if self._places.is_students(path, self._stage):
            return "student"
        return "other" if self._places.served_as(path) else None

    def _is_students(self, module: str) -> bool:
        return self._owner(getattr(sys.modules.get(module), "__file__", None) or "") == "student"

    def _show_file(self, file: str) -> str:
        name = self._places.served_as(Path(file)) or self._course.show_path(Path(file))
        self._recording.files[name] = read_text(Path(file))
        return name

    def follows(self, frame: FrameType) -> bool:
        code = frame.f_code
        owner = self._owner(code.co_filename)
        # A comprehension or a lambda is a part of the line that it is on.
        if owner is None or code.co_name.startswith("<"):
            return False
        caller = next(reversed(self._open), None)
        if owner == "other":
            direct = caller and self._open[caller].owner == "student" and self._made(caller, frame)
            if not direct or code.co_name.startswith("__") or code.co_flags & CO_GENERATOR:
                return False
            frame.f_trace_lines = False
        if only_words_a_failure(frame, caller, self._places.module):
            return False
        self._open[frame] = _Open(self._recording.total, owner)
        if owner != "test":
            self._step("call")
        return True

    def _made(self, caller: FrameType, frame: FrameType) -> bool:
        """Whether no code of an earlier stage, such as its `__init__`, is between two calls."""
        between = frame.f_back
        while between and between is not caller:
            if self._owner(between.f_code.co_filename) == "other":
                return False
            between = between.f_back
        return True

    def on_line(self, frame: FrameType) -> None:
        call = self._open[frame]
        if call.owner != "test" or not self._is_in_the_same_assert(frame, call):
            self._step("line")

    def on_error(self, frame: FrameType, kind: type[BaseException]) -> None:
        self._open[frame].raised = kind.__name__

    def on_return(self, frame: FrameType, value: object) -> None:
        call = self._open[frame]
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if call.raised and not instruction.startswith(("RETURN", "YIELD")):
            self._step("raise", call.raised)
        elif call.owner != "test":
            self._step("return", value)
        del self._open[frame]

    def _is_in_the_same_assert(self, frame: FrameType, call: _Open) -> bool:
        """Python goes up and down the lines of a long `assert`, but it is one step."""
        statement = self._places.module(frame.f_code.co_filename).statement_at(frame.f_lineno)
        before, call.statement = call.statement, statement.node if statement else None
        return before is call.statement and isinstance(before, ast.Assert)

    def _step(self, event: Any, result: object = None) -> None:
        recording = self._recording
        recording.total += 1
        if recording.total > _MOST_COUNTED or len(self._open) > 10 * _MOST_FRAMES:
            recording.stopped = True
            raise TraceFull
        has_room = len(recording.steps) < _MOST_STEPS and self._seconds_left > 0
        if has_room and recording.total > recording.skipped:
            began = process_time()
            self._keep(event, result)
            self._seconds_left -= process_time() - began

    def _keep(self, event: Any, result: object) -> None:
        live = list(self._open)
        frames = [self._frame(each) for each in [live[0], *live[1:][1 - _MOST_FRAMES :]]]
        value = str(result) if event == "raise" else self._describer.value(result)
        roots = [value, *(v for each in reversed(frames) for _, v in each.rows)]
        boxes = self._describer.boxes(roots)
        self._recording.steps.append(
            Step(
                event,
                tuple(self._frames.setdefault(each, len(self._frames)) for each in frames),
                tuple(self._boxes.setdefault(each, len(self._boxes)) for each in boxes),
                value,
            )
        )

    def _frame(self, frame: FrameType) -> Frame:
        call, code, variables = self._open[frame], frame.f_code, dict(frame.f_locals)
        names = [name for name in variables if name.isidentifier() and name[:2] != "__"]
        if call.owner == "other":  # Its other variables would tell how it is written.
            arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            names = [name for name in names if name in arguments]
        rows = [(n, self._describer.value(variables[n])) for n in names[:_MOST_VARIABLES]]
        for name in code.co_names if call.owner == "student" else ():
            is_variable = name.isidentifier() and not name.isupper()
            if is_variable and type(frame.f_globals.get(name)) in (list, dict, set):
                rows.append((f"{name} (global)", self._describer.value(frame.f_globals[name])))
        kinds = type(variables.get("self")).__mro__
        member = next((vars(k)[code.co_name] for k in kinds if code.co_name in vars(k)), None)
        file = "" if call.owner == "other" else self._shown_as(code.co_filename)
        return Frame(
            call.number,
            call.owner,
            code.co_qualname.rpartition("<locals>.")[2],
            file,
            (frame.f_lineno or code.co_firstlineno) if file else 0,
            tuple(rows),
            type(member) is property,
        )
