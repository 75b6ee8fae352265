"""The class diagrams of a marking page, which take most of the time that it takes to write."""

import multiprocessing
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import repeat

from coursekit.diagram.model import diagram_of
from coursekit.diagram.picture import picture
from coursekit.diagram.sources import Surroundings, gather
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.run.pool import cores
from coursekit.syntax.edits import Edit

FEWEST_FOR_A_PROCESS = 25  # Starting a process costs about as much as drawing this many.
_MOST_MEMBERS = 300  # Working out their types takes time that grows with the square of this.
_MEMBER = re.compile(r"(?:\bdef +|\bself\.|^ {1,4}(?=\w+ *[:=]))(\w+)", re.M)
_TOO_LARGE = "This code is too large to draw."

Subject = tuple[Stage, Mapping[str, str], Sequence[Edit]]
Drawing = tuple[str, list[str]]
"""The SVG, if there can be one, and what a grader should know about it."""


def draw_all(course: Course, subjects: Sequence[Subject]) -> list[Drawing]:
    """Draw each stage's code, on every core if there is enough of it."""
    count = min(cores(), len(subjects) // FEWEST_FOR_A_PROCESS, 60)  # Windows allows no more.
    if count < 2:
        return _draw_each(course, subjects)
    shares = [subjects[n::count] for n in range(count)]
    # Not fork, since the terminal's spinner is a thread.
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn")) as pool:
        drawn = list(pool.map(_draw_each, repeat(course), shares))
    return [drawn[n % count][n // count] for n in range(len(subjects))]


def _draw_each(course: Course, subjects: Sequence[Subject]) -> list[Drawing]:
    stages = {stage.name: stage for stage, _, _ in subjects}
    around = {name: Surroundings(course, stage) for name, stage in stages.items()}
    return [_draw(around[stage.name], code, edits) for stage, code, edits in subjects]


def _draw(around: Surroundings, code: Mapping[str, str], edits: Sequence[Edit]) -> Drawing:
    if len({name for text in code.values() for name in _MEMBER.findall(text)}) > _MOST_MEMBERS:
        return "", [_TOO_LARGE]
    try:
        found = gather(around, {f"stages/{path}": text for path, text in code.items()})
        diagram = diagram_of(around.stage, found, edits)
        if not diagram.boxes:
            return "", list(diagram.problems) or ["There are no classes to draw."]
        return picture(replace(diagram, title="Class diagram"), "classes"), list(diagram.problems)
    except CourseError:
        return "", [_TOO_LARGE]
    except Exception as error:  # One student's odd code must not cost a class its pages.
        return "", [f"The diagram could not be drawn ({type(error).__name__})."]
