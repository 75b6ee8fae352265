"""Finds the line to blame when a game on the student's own stages fails.

A traceback shows where a wrong value was used, which is often not where it was made. So the
stages' suites are run. A stage is said to have failed only if one of its tests does, and a test
that may have nothing to do with the error never hides where the game stopped.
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
from coursekit.model.scoring import CaseResult, StageScore


@dataclass(frozen=True)
class _Place:
    stage: Stage
    where: str
    function: str

    def __str__(self) -> str:
        return f"in {self.function}, at {self.where}" if self.function else f"at {self.where}"


@dataclass(frozen=True)
class _Failure:
    """What `course check` names. `is_the_same` if a test of the stage stops where the game did."""

    place: _Place
    rule: str
    is_the_same: bool

    def __str__(self) -> str:
        return f'{self.place.stage.heading} failed {self.place}, by its test "{self.rule}"'


def describe_failure(course: Course, error: BaseException) -> Problem:
    """Say in one line what stopped the game, where to look, and what to run. It takes seconds.

    In a browser the suites need pytest. Without it, the traceback alone gives the place.
    """
    is_plugins = isinstance(error, PluginError)
    cause = error.__cause__ if is_plugins else error
    trail = [] if cause is None else _trail(course, cause)
    if cause is None or (is_plugins and not trail):
        return Problem(str(error))
    what = error_in_words(cause)
    failures = [] if isinstance(cause, SyntaxError) and trail else _failures(course, trail)
    failure = _likeliest(failures, trail)
    if failure and (not is_plugins or _is_on(trail, failure)):
        return _by_a_test(failure, trail, what)
    if is_plugins and trail[0].where.rpartition(":")[0] in workspace.stubs(course.root):
        return Problem(str(error))  # It may have called a sound stage with a wrong value.
    return _by_the_trail(trail, what)


def _likeliest(failures: list[_Failure], trail: list[_Place]) -> _Failure | None:
    """Prefer a test that stops the same way, then the nearest stage, then the earliest."""
    same = [failure for failure in failures if failure.is_the_same]
    nearest = [each for place in trail for each in failures if each.place.stage == place.stage]
    return next(iter([*same, *nearest, *failures]), None)


def _is_on(trail: list[_Place], failure: _Failure) -> bool:
    return any(place.stage == failure.place.stage for place in trail)


def _by_a_test(failure: _Failure, trail: list[_Place], what: str) -> Problem:
    stage = failure.place.stage
    if failure.is_the_same or not trail or trail[0].stage == stage:
        return Problem(f"{failure}. The game stopped with {what}.", stage.key)
    seen = _by_the_trail(trail, what)
    nearest = _later_caller(trail) or trail[0]
    if stage.name < nearest.stage.name:
        return Problem(f"{seen.text} Also, {failure}, which may be the cause.", seen.check)
    # An earlier stage only passed the wrong value on.
    return Problem(f"{failure}. The game stopped with {what}.", stage.key)


def _by_the_trail(trail: list[_Place], what: str) -> Problem:
    if not trail:
        return Problem(f"Your stages failed with {what}.", check="")
    stopped = f"The game stopped {trail[0]}, with {what}."
    if caller := _later_caller(trail):
        return Problem(f"{stopped} That was called {caller}.", check="")
    return Problem(stopped, trail[0].stage.key)


def _later_caller(trail: list[_Place]) -> _Place | None:
    """Return the line that called the stage with the error, if it is in a later stage."""
    caller = next((place for place in trail if place.stage != trail[0].stage), None)
    return caller if caller and caller.stage.name > trail[0].stage.name else None


def _failures(course: Course, trail: list[_Place]) -> list[_Failure]:
    """Return a failing test of each stage, as far as the first that stops where the game did."""
    if find_spec("pytest") is None:
        return []
    lent, failures = workspace.borrowed(course), []
    for stage in needed_stages(course):
        if stage.name in lent:
            continue
        try:
            score = _check(course, stage)
        except CourseError:
            break
        if (task := score.first_unfinished) and (case := task.first_problem) and case.where:
            ends = {_last_place(result) for each in score.tasks for result in each.results}
            is_the_same = bool(trail) and trail[0].where in ends
            place = _Place(stage, case.where, case.function)
            failures.append(_Failure(place, case.sentence, is_the_same))
            if is_the_same:
                break
    return failures


def _last_place(case: CaseResult) -> str:
    """Return the `FILE:LINE` at which a test's traceback ends, if it has one."""
    places = [line for line in case.frames.splitlines() if not line.startswith(" ")]
    return places[-1].partition(",")[0] if places else ""


def _check(course: Course, stage: Stage) -> StageScore:
    from coursekit.student.checking import check

    if sys.platform != "emscripten":
        return check(course, stage)
    from coursekit.browser.runner import run_job

    with _keeping_the_engine():
        return check(course, stage, runner=run_job)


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


def _trail(course: Course, error: BaseException) -> list[_Place]:
    """Return the student's own lines in the traceback, from the last or one that calls itself."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    if isinstance(error, RecursionError):
        times = Counter(places)
        places.sort(key=lambda place: times[place] > 2)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1, ""))
    given, trail = workspace.given(course.root), []
    for filename, line, function in reversed(places):
        file = Path(filename)
        stage = next((stage for stage in course.stages if file.is_relative_to(stage.work)), None)
        if stage and (path := course.show_path(file)) not in given:
            trail.append(_Place(stage, f"{path}:{line}", "" if function[:1] == "<" else function))
    return trail
