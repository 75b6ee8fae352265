"""Turns whatever a test raised into a Result that points at the student's own line."""

import linecache
import re
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from coursekit.course import Course, Stage, Task
from coursekit.files import shorten
from coursekit.loader import Sources
from coursekit.outline import Definition, definitions
from coursekit.scoring import Result
from coursekit.testing import accidents
from coursekit.testing.standins import BrokenImport

_MESSAGE_LIMIT = 1_500
_FRAME_LIMIT = 5


class _Frame(NamedTuple):
    path: Path
    line: int
    function: str


class Explainer:
    """Explains failures in the code that `sources` serves."""

    def __init__(self, course: Course, sources: Sources) -> None:
        self._course = course
        self._sources = sources
        self._definitions = cache(definitions)

    def explain(
        self, test_id: str, stage: Stage, task: Task, error: BaseException, output: str
    ) -> Result:
        """Say what went wrong in one test, and where."""
        importing = isinstance(error, BrokenImport)
        if importing and error.__cause__:
            error = error.__cause__
        frames = self._frames(error)
        asserted = isinstance(error, AssertionError | pytest.fail.Exception)
        text = accidents.text_of(error)

        if isinstance(error, NotImplementedError) and frames:
            name = text or frames[-1].function
            if name not in task.writes and (own := self._first_unwritten(stage, task)):
                return self._to_do(test_id, *own)
            where = self._place(frames[-1].path, frames[-1].line)
            if not frames[-1].path.is_relative_to(self._sources[stage.name]):
                name += ", which this stage needs from an earlier one,"
            return Result(test_id, "todo", f"{name} is not written yet.", where)
        if not importing and (unwritten := self._empty_class(stage, task, text)):
            return self._to_do(test_id, *unwritten)

        if asserted:
            # pytest appends its own reading of the assert to the suite's sentence.
            message = re.split(r"\nassert ", text)[0]
            message += accidents.advice_on_value(text)
            if output and "None" in text:
                message += "\nYour code printed. The caller sees only what you `return`."
            frames = frames or self._frames(error.__cause__)
        elif isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            message = "The test was skipped, and a skipped test earns nothing."
        else:
            function = frames[-1].function if frames else "A method"
            message = accidents.describe(error, self._sources, function, importing)
        where = self._place(*frames[-1][:2]) if frames else self._likely_place(stage, task, text)
        return Result(
            test_id, "failed", shorten(message, _MESSAGE_LIMIT), where, self._show(frames), output
        )

    def _to_do(self, test_id: str, name: str, found: Definition) -> Result:
        where = self._place(found.path, found.line)
        return Result(test_id, "todo", f"{name} is not written yet.", where)

    def _first_unwritten(self, stage: Stage, task: Task) -> tuple[str, Definition] | None:
        found = self._definitions(self._sources[stage.name])
        names = (name for name in (*task.designs, *task.writes) if name in found)
        # A private helper is a suggestion, so leaving it unwritten holds nothing up.
        public = (name for name in names if not re.search(r"(^|\.)_[^_]", name))
        return next(((name, found[name]) for name in public if found[name].unwritten), None)

    def _frames(self, error: BaseException | None) -> list[_Frame]:
        """Return the traceback's frames in exercise files and the student's own modules."""
        if error is None:
            return []
        frames = [
            _Frame(Path(frame.f_code.co_filename), line, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append(_Frame(Path(error.filename), error.lineno or 1, ""))
        return [frame for frame in dict.fromkeys(frames) if self._served_as(frame.path)]

    def _served_as(self, path: Path) -> str | None:
        for name, folder in self._sources.items():
            if path.is_relative_to(folder):
                top = "solutions" if folder == self._course.root / "solutions" / name else "stages"
                return f"{top}/{name}/{path.relative_to(folder).as_posix()}"
        return None

    def _place(self, path: Path, line: int) -> str:
        return f"{self._served_as(path)}:{line}"

    def _show(self, frames: Iterable[_Frame]) -> str:
        lines = []
        for path, line, function in list(frames)[-_FRAME_LIMIT:]:
            place = self._place(path, line)
            lines.append(f"{place}, in {function}" if function.isidentifier() else place)
            if place.startswith("stages/"):  # Feedback must not quote the reference.
                lines.append(f"    {shorten(linecache.getline(str(path), line).strip(), 160)}")
        return "\n".join(lines)

    def _empty_class(self, stage: Stage, task: Task, text: str) -> tuple[str, Definition] | None:
        """Find a class that is the student's to design, is still bare, and is to blame."""
        for each in self._course.stages:
            if each.number > stage.number or each.name not in self._sources:
                continue
            for name in (name for t in each.tasks for name in t.designs):
                if (each is stage and name in task.designs) or re.search(rf"\b{name}\b", text):
                    found = self._definitions(self._sources[each.name]).get(name)
                    if found and found.unwritten:
                        return name, found
        return None

    def _likely_place(self, stage: Stage, task: Task, text: str) -> str:
        """With no frame to go by, point at the task's method that the message mentions."""
        found = self._definitions(self._sources[stage.name])
        names = [name for name in (*task.writes, *task.designs) if name in found]
        mentioned = [n for n in names if re.search(rf"\b{n.rpartition('.')[2].strip('_')}", text)]
        for name in mentioned or sorted(names, key=lambda name: name.endswith("__init__")):
            return self._place(found[name].path, found[name].line)
        return ""
