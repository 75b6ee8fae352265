"""Finds the line to blame when a game on the student's own stages fails.

A traceback shows where a wrong value was used, which is often not where it was made. So the
stages' suites are run, and the place is the one that `course check` gives.
"""

import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from casino.errors import Problem
from casino.session.engine import needed_stages
from casino.session.plugin_errors import PluginError, error_in_words
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError


@dataclass(frozen=True)
class _Place:
    stage: Stage
    where: str
    function: str

    def __str__(self) -> str:
        inside = f" in {self.function}," if self.function else ""
        return f"{self.stage.heading} failed{inside} at {self.where}"


def describe_failure(course: Course, error: BaseException) -> Problem:
    """Say in one line what stopped the game, where to look, and what to run. It takes seconds.

    In a browser the suites need pytest. Without it, the traceback alone gives the place.
    """
    cause = error.__cause__ if isinstance(error, PluginError) else error
    raised = None if cause is None else _raised_at(course, cause)
    if cause is None or (isinstance(error, PluginError) and raised is None):
        return Problem(str(error))
    what = error_in_words(cause)
    failing = None if isinstance(cause, SyntaxError) and raised else _first_failing(course)
    if failing:
        place, rule = failing
        # An earlier stage only passed the wrong value on. A later one may have a fault of its own.
        later = raised and raised.stage.name > place.stage.name
        is_theirs = raised and raised.where.rpartition(":")[0] not in workspace.given(course.root)
        at = f", at {raised.where}" if raised and later and is_theirs else ""
        text = f'{place}, by its test "{rule}". The game stopped with {what}{at}.'
        return Problem(text, place.stage.key)
    if isinstance(error, PluginError):
        return Problem(str(error))
    if raised:
        return Problem(f"{raised}, with {what}.", raised.stage.key)
    return Problem(f"Your stages failed with {what}.", check="")


def _first_failing(course: Course) -> tuple[_Place, str] | None:
    """Return the place that `course check` names in the first stage to fail, and its test."""
    if find_spec("pytest") is None:
        return None
    from coursekit.student.checking import check

    lent = workspace.borrowed(course)
    for stage in needed_stages(course):
        if stage.name in lent:
            continue
        try:
            if sys.platform == "emscripten":
                from coursekit.browser.runner import run_job

                with _keeping_the_engine():
                    score = check(course, stage, runner=run_job)
            else:
                score = check(course, stage)
        except CourseError:
            return None
        if (task := score.first_unfinished) and (case := task.first_problem):
            return (_Place(stage, case.where, case.function), case.sentence) if case.where else None
    return None


@contextmanager
def _keeping_the_engine() -> Iterator[None]:
    """A suite in this process imports the stages again, but the game holds the first classes."""
    finders = list(sys.meta_path)
    stages = {name: m for name, m in sys.modules.items() if name.partition(".")[0] == "stages"}
    try:
        yield
    finally:
        sys.meta_path[:] = finders
        for name in [name for name in sys.modules if name.partition(".")[0] == "stages"]:
            del sys.modules[name]
        sys.modules.update(stages)


def _raised_at(course: Course, error: BaseException) -> _Place | None:
    """Return the last line of a stage in the traceback, or the line that calls itself."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    if isinstance(error, RecursionError):
        times = Counter(places)
        places.sort(key=lambda place: times[place] > 2)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1, ""))
    for filename, line, function in reversed(places):
        for stage in course.stages:
            if Path(filename).is_relative_to(stage.work):
                where = f"{course.show_path(Path(filename))}:{line}"
                return _Place(stage, where, "" if function.startswith("<") else function)
    return None
