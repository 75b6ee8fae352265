"""Chooses whose classes run the game. Call `load` before importing anything that uses `stages`."""

import traceback
from pathlib import Path

from casino.errors import CasinoError
from coursekit import loader, workspace
from coursekit.course import Course, find_root, load_course
from coursekit.outline import unwritten

LAST_STAGE = "s12_strategy"
_NOT_NEEDED = ("s05_game", "s06_testing")


def load(mine: bool) -> Course | None:
    """Serve the reference or the student's stages. Return the student's course, if it is theirs.

    A student's release has no complete reference, so there the game is always theirs.
    """
    root = find_root(Path.cwd())
    reference = loader.folders_in((root or loader.installed_root()) / "solutions")
    if not mine and LAST_STAGE in reference:
        loader.serve(reference)
        return None
    if root is None and mine:
        raise CasinoError("--mine plays your own stages, so run it inside your course folder.")
    course = load_course(root or loader.installed_root())
    for problem in missing(course):
        raise CasinoError(problem)
    loader.serve(workspace.student_sources(course))
    return course


def missing(course: Course) -> list[str]:
    """Say, stage by stage, what keeps the student's own classes from running the game."""
    sources = workspace.student_sources(course)
    if LAST_STAGE not in sources:
        return [
            "The casino runs on your stages 7 to 12, which are not all released yet. "
            "Once stage 5 is done, `course demo 5` plays your classic game."
        ]
    problems = []
    for stage in course.stages:
        if stage.name in _NOT_NEEDED or stage.name > LAST_STAGE:
            continue
        for name in unwritten(stage.tasks, sources[stage.name])[:1]:
            problems.append(
                f"{stage.heading} ({stage.name}) is unfinished: {name} is not written yet. "
                f"Run `course check {stage.number}`."
            )
    return problems


def describe_failure(course: Course, error: Exception) -> str:
    """Report an error in the student's engine, with its stage and method if it came from one."""
    places = [(f.filename, f.lineno, f.name) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, "the file"))
    for filename, line, function in reversed(places):
        for stage in course.stages:
            if Path(filename).is_relative_to(stage.work):
                return (
                    f"{stage.heading} failed in {function}, at {course.show_path(Path(filename))}:"
                    f"{line}, with {type(error).__name__}: {error}. "
                    f"Run `course check {stage.number}`."
                )
    return f"Your stages failed with {type(error).__name__}: {error}. Run `course check`."
