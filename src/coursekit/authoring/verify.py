"""`course verify`: proof that each stage can be solved, and that its suite is strict and fair."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from coursekit import workspace
from coursekit.authoring.answers import right_answers, wrong_answers
from coursekit.authoring.stubs import stage_files
from coursekit.course import Course, Stage
from coursekit.errors import CourseError
from coursekit.files import read_text, write
from coursekit.outline import rules
from coursekit.running.job import Job
from coursekit.running.pool import cores, workers
from coursekit.running.supervisor import supervise
from coursekit.scoring import score_stage

STAGE_POINTS = 100
CONSTANT_CEILING = 15
FEWEST_WRONG_ANSWERS = 8
HINTS = 3
_CONSTANTS = ("None", "True", "False", "0", '""', "()")
_ANYTHING = """

class _Anything:
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __hash__ = lambda self: 0
    __call__ = __getitem__ = lambda self, *args, **kwargs: self
    __iter__ = lambda self: iter([self])

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self
"""


@dataclass(frozen=True)
class Answer:
    """An answer to one stage, and how the suite must treat it."""

    course: Course
    stage: Stage
    name: str
    files: Mapping[str, str]
    must: Literal["score nothing", "score little", "lose visible points", "score in full"]


def verify(course: Course, stages: list[Stage]) -> Iterator[tuple[Stage, int, list[str]]]:
    """Yield each stage with the number of answers tried on it and the problems found."""
    with workers(cores()) as pool:
        yield from _verify(course, stages, pool)


def _verify(
    course: Course, stages: list[Stage], pool: Executor
) -> Iterator[tuple[Stage, int, list[str]]]:
    for stage in stages:
        answers = list(_answers(course, stage))
        problems = [*_structure(course, stage, answers), *_demo(course, stage)]
        try:
            wrong = list(_wrong_answers(course, stage))
        except CourseError as error:  # The other answers can still be tried.
            wrong = []
            problems.append(str(error))
        if len(wrong) < FEWEST_WRONG_ANSWERS:
            problems.append(f"instructor/wrong.toml needs {FEWEST_WRONG_ANSWERS} usable answers.")
        answers += wrong
        yield stage, len(answers), [*problems, *filter(None, pool.map(judge, answers))]


def judge(answer: Answer) -> str | None:
    """Try one answer on top of the earlier references alone. Return what is amiss, if anything."""
    stage = answer.stage
    earlier = {each.name for each in answer.course.before(stage)}
    released = workspace.reference_sources(answer.course)
    sources = {name: path for name, path in released.items() if name in earlier}
    wrong = answer.must == "lose visible points"
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        for name, text in answer.files.items():
            write(Path(folder, name), text)
        sources[stage.name] = Path(folder)
        run = supervise(Job(answer.course, stage, sources, stop_at_failure=wrong))
    score = score_stage(stage, run.complete(), missing=run.missing)
    failures = [result for result in run.results.values() if result.status != "passed"]
    if run.problem:
        return f"{answer.name}: {run.problem}"
    if wrong:
        caught = any(not result.hidden for result in failures)
        return None if caught else f"{answer.name} loses no points on the visible tests."
    if answer.must == "score in full":
        if score.score + score.withheld == stage.points:
            return None
        first = "".join(f" {result.id}: {result.message}" for result in failures[:1])
        return f"{answer.name} scores {score.score}, not {stage.points}.{first}"
    ceiling = 0 if answer.must == "score nothing" else CONSTANT_CEILING
    if score.score > ceiling:
        failed = {result.rule_id for result in failures}
        easy = (r.id.rpartition("::")[2] for r in rules(stage) if r.id not in failed)
        return f"{answer.name} score {score.score}, over {ceiling}. They pass {', '.join(easy)}."
    return None


def _answers(course: Course, stage: Stage) -> Iterator[Answer]:
    stubs = stage_files(stage)
    reference = {name: read_text(stage.reference / name) for name in stubs}
    yield Answer(course, stage, "The stubs", stubs, "score nothing")
    yield Answer(course, stage, "The reference", reference, "score in full")
    for constant in _CONSTANTS:
        lazy = {name: _returning(constant, stubs[name]) for name in stage.exercises}
        label = f"Methods that return {constant}"
        yield Answer(course, stage, label, stubs | lazy, "score little")
    lying = {name: _returning("_Anything()", stubs[name]) + _ANYTHING for name in stage.exercises}
    label = "Methods that return an object equal to everything"
    yield Answer(course, stage, label, stubs | lying, "score little")
    for name, files in right_answers(stage).items():
        yield Answer(course, stage, f"The right answer {name!r}", stubs | files, "score in full")


def _returning(value: str, stub: str) -> str:
    text = re.sub(r"raise NotImplementedError\(.*\)", f"return {value}", stub)
    # A constructor may return nothing but None.
    return re.sub(r"(?s)(def __init__\(.*?# TODO.*?)return [^\n]*", r"\1pass", text)


def _wrong_answers(course: Course, stage: Stage) -> Iterator[Answer]:
    reference = {name: read_text(stage.reference / name) for name in stage_files(stage)}
    for wrong in wrong_answers(stage):
        edited = {wrong.file: reference[wrong.file].replace(wrong.old, wrong.new)}
        label = f"The wrong answer {wrong.name!r}"
        yield Answer(course, stage, label, reference | edited, "lose visible points")


def _demo(course: Course, stage: Stage) -> Iterator[str]:
    arguments = ["demo", stage.name, "--solutions"]
    command = [sys.executable, "-P", "-m", "coursekit", *arguments]
    try:
        subprocess.run(
            command, cwd=course.root, input=b"", capture_output=True, timeout=120, check=True
        )
    except subprocess.SubprocessError:
        yield f"The demo, __main__.py, fails. `course {' '.join(arguments)}` shows how."


def _structure(course: Course, stage: Stage, answers: list[Answer]) -> Iterator[str]:
    if stage.points != STAGE_POINTS:
        yield f"The tasks add up to {stage.points} points, not {STAGE_POINTS}."
    page = read_text(stage.page) if stage.page.is_file() else ""
    listed = rules(stage)
    for rule in listed:
        if rule.task > len(stage.tasks):
            yield f"{rule.id} is marked for task {rule.task}, which stage.toml does not have."
    for task in stage.tasks:
        kinds = {rule.hidden for rule in listed if rule.task == task.number}
        if False not in kinds:
            yield f"Task {task.number} has no visible test."
        if (True in kinds) != bool(task.hidden_points):
            yield f"Task {task.number} needs both hidden tests and hidden_points, or neither."
        if len(task.hints) != HINTS:
            yield f"Task {task.number} has {len(task.hints)} hints, not {HINTS}."
        if not re.search(rf"(?m)^#+ Task {task.number}\b", page):
            yield f"Task {task.number} has no heading in {course.show_path(stage.page)}."
    for other in course.assignments:
        for name in set(other.exercises) & set(stage.exercises) if other is not stage else ():
            yield f"{name} is also an exercise of {other.name}. Rename one of them."
    if sum(answer.must == "score in full" for answer in answers) < 2:
        yield "instructor/right/ needs a right answer that is built differently."
