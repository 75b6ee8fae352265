"""Which files of a stage's reference are given to students, and which are its answer."""

from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk

GIVEN_LIST = "given.txt"
"""A reference that has this file hands out only the files that it names, one to a line."""
ALTERNATIVES = "alternatives"
"""The folder of other right answers that go out with a reference."""


def given_names(stage: Stage) -> list[str]:
    """Return the files that are handed out whole."""
    others = [name for name in _names(stage) if name not in stage.exercises]
    listing = stage.reference / GIVEN_LIST
    if not listing.is_file():
        return others
    listed = {line.strip() for line in read_text(listing).splitlines()} - {""}
    if unknown := listed - set(others):
        raise CourseError(
            f"{listing} names {min(unknown)}, which is missing or is an exercise. "
            "Correct that line."
        )
    return [name for name in others if name in listed]


def answer_names(stage: Stage) -> list[str]:
    """Return what a student writes: the exercises, and then the modules that are not given."""
    handed_out = {*stage.exercises, *given_names(stage)}
    own = (name for name in _names(stage) if name.endswith(".py") and name not in handed_out)
    return [*stage.exercises, *own]


def sources_for(course: Course, stage: Stage, answer: Path) -> dict[str, Path]:
    """Return where each stage is imported from, to try an answer on the references before it."""
    earlier = {each.name for each in course.before(stage)}
    references = workspace.reference_sources(course)
    return {name: references[name] for name in references if name in earlier} | {stage.name: answer}


def _names(stage: Stage) -> list[str]:
    names = (path.relative_to(stage.reference).as_posix() for path in walk(stage.reference))
    return [name for name in names if not (stage.is_lab and name.startswith(f"{ALTERNATIVES}/"))]
