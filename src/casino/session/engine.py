"""Chooses whose classes run the game. Call `load` before importing anything that uses `stages`."""

from dataclasses import replace
from pathlib import Path

from casino.errors import CasinoError, Problem
from casino.settings import Settings
from coursekit import loader
from coursekit.model import workspace
from coursekit.model.course import Course, Stage, find_root, folders_in, load_course
from coursekit.model.outline import unwritten
from coursekit.model.recordings import RECORDINGS

LAST_STAGE = "s12_strategy"
_NOT_NEEDED = ("s05_game", "s06_testing")
_served: dict[str, Path] = {}


class Unfinished(CasinoError):
    """The student's stages cannot run the game yet. The message is the first of the `problems`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(problems[0])
        self.problems = problems


def load(mine: bool) -> Course | None:
    """Serve the reference or the student's stages. Return the student's course, if it is theirs.

    A student's release has no complete reference, so there the game is always theirs.
    """
    reference = folders_in(course_root() / "solutions")
    if not mine and LAST_STAGE in reference:
        _serve(reference)
        return None
    if mine and find_root(Path.cwd()) is None:
        raise CasinoError("--mine plays your own stages, so run it inside your course folder.")
    course = load_course(course_root())
    sources = workspace.student_sources(course)
    if LAST_STAGE not in sources:
        raise Unfinished(
            Problem(
                "The casino runs on your stages 7 to 12, which are not all released yet. "
                "Once stage 5 is done, `course demo 5` plays your classic game."
            )
        )
    if problems := missing(course, needed_stages(course)):
        raise Unfinished(*problems)
    _serve(sources)
    return course


def served() -> loader.Sources:
    """Return the folders that `load` chose."""
    return _served


def course_root() -> Path:
    """Return the course that the player is in, or else the one that came with the game."""
    return find_root(Path.cwd()) or loader.installed_root()


def recorded(settings: Settings) -> Settings | None:
    """Return this game on recorded deals, unless it asks for something that needs an engine."""
    path = course_root() / RECORDINGS / "classic.json"
    if settings != Settings(settings.rules, stack=settings.stack, seed=settings.seed):
        return None
    return replace(settings, rules="classic", recording=path) if path.is_file() else None


def missing(course: Course, stages: list[Stage]) -> list[Problem]:
    """Say what the student has yet to write in each of these stages."""
    sources = workspace.student_sources(course)
    return [
        Problem(
            f"{stage.heading} ({stage.name}) is unfinished: {names[0]} is not written yet.",
            stage.key,
        )
        for stage in stages
        if (names := unwritten(stage.tasks, sources[stage.name]))
    ]


def needed_stages(course: Course) -> list[Stage]:
    """Return the stages whose exercises the game runs on."""
    return [s for s in course.stages if s.name not in _NOT_NEEDED and s.name <= LAST_STAGE]


def _serve(sources: loader.Sources) -> None:
    """Serving again would give a plugin new classes, while the game kept the first ones."""
    if sources != _served:
        loader.serve(sources)
        _served.clear()
        _served.update(sources)
