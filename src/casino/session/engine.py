"""Chooses whose classes run the game. Call `load` before importing anything that uses `stages`."""

from pathlib import Path

from casino.errors import CasinoError
from coursekit import loader
from coursekit.model import workspace
from coursekit.model.course import Course, Stage, find_root, folders_in, load_course
from coursekit.model.outline import unwritten

LAST_STAGE = "s12_strategy"
_NOT_NEEDED = ("s05_game", "s06_testing")
_served: dict[str, Path] = {}


def load(mine: bool) -> Course | None:
    """Serve the reference or the student's stages. Return the student's course, if it is theirs.

    A student's release has no complete reference, so there the game is always theirs.
    """
    root = find_root(Path.cwd())
    reference = folders_in((root or loader.installed_root()) / "solutions")
    if not mine and LAST_STAGE in reference:
        _serve(reference)
        return None
    if root is None and mine:
        raise CasinoError("--mine plays your own stages, so run it inside your course folder.")
    course = load_course(root or loader.installed_root())
    for problem in missing(course):
        raise CasinoError(problem)
    _serve(workspace.student_sources(course))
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
    for stage in needed_stages(course):
        for name in unwritten(stage.tasks, sources[stage.name])[:1]:
            problems.append(
                f"{stage.heading} ({stage.name}) is unfinished: {name} is not written yet. "
                f"Run `course check {stage.number}`."
            )
    return problems


def needed_stages(course: Course) -> list[Stage]:
    """Return the stages whose exercises the game runs on."""
    return [s for s in course.stages if s.name not in _NOT_NEEDED and s.name <= LAST_STAGE]


def _serve(sources: loader.Sources) -> None:
    """Serving again would give a plugin new classes, while the game kept the first ones."""
    if sources != _served:
        loader.serve(sources)
        _served.clear()
        _served.update(sources)
