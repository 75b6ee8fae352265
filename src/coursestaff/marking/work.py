"""What there is to mark: each stage that a student wrote, if the stage has criteria."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Criterion, Finding
from coursekit.model.manifest import fingerprint
from coursekit.review.cost import Change
from coursestaff.intake.change_cost import graded_change
from coursestaff.intake.stage_code import code_of
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, StageGrade, Student

_PARTICULARS = re.compile(r"`[^`]*`|\d+")

Code = Mapping[str, str]


@dataclass(frozen=True)
class WorkToMark:
    """One student's code for one stage, by paths such as `s03_hand/hand.py`."""

    grade: Grade
    stage: Stage
    criteria: tuple[Criterion, ...]
    code: Code
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()
    cost: Change | None = None

    @property
    def student(self) -> Student:
        return self.grade.student

    @cached_property
    def digest(self) -> str:
        return code_digest(self.code)


def work_to_mark(course: Course, graded: Graded) -> list[WorkToMark]:
    """Leave out partners, what was not handed in, and stubs that gained only comments."""
    stubs = workspace.stubs(course.root)
    stages = {stage.name: (stage, stage.criteria) for stage in graded.stages}
    found = []
    for grade in (each for each in graded.grades if each.has_own_submission):
        everything = graded.code(grade)
        for result in grade.stages:
            stage, criteria = stages[result.stage]
            code = code_of(stage, everything)
            is_stub = not result.score and all(
                _statements(text) == _statements(stubs.get(f"stages/{path}", ""))
                for path, text in code.items()
            )
            if criteria and result.handed_in and not is_stub:
                names = {criterion.name for criterion in criteria}
                findings = result.review.findings if result.review else ()
                current = tuple(each for each in findings if each.rule in names)
                notes = tuple(_cautions(result, criteria))
                sources = graded.folder / "sources" / grade.student.slug
                cost = graded_change(stage, result, sources, grade.files)
                found.append(WorkToMark(grade, stage, criteria, code, current, notes, cost))
    return found


def _cautions(result: StageGrade, criteria: Iterable[Criterion]) -> Iterator[str]:
    """Yield why having no suggestions may not mean that the design is good."""
    if tasks := sorted({each.task for each in result.failures if each.status == "todo"}):
        listed = ", ".join(map(str, tasks))
        yield f"Tasks that are not written, or that need one which is not: {listed}."
    if any(each.check for each in criteria) and (not result.review or result.review.problem):
        yield "The automatic review did not read this code, so it has no suggestions."


def class_id(course: Course, works: Iterable[WorkToMark]) -> str:
    """Name a class by its work, so that the same download in a new folder is the same class."""
    return digest([course.title, sorted((work.student.key, work.digest) for work in works)])


def code_digest(code: Code) -> str:
    return digest(sorted(code.items()))


def file_id(path: str) -> str:
    """Return what pages and marks files call a file whose path has a name in it."""
    return digest(path)


def names_of(grade: Grade) -> list[str]:
    """Return all that a student is or was called, with their key first."""
    student = grade.student
    names = (student.key, student.name, student.lms_id, *sorted(grade.aliases))
    return [name for name in dict.fromkeys(names) if name]


def student_id(class_: str, key: str) -> str:
    """Return what pages and marks files call a student. It says nothing of their name."""
    return digest([class_, key])[:12]


def label(student: str) -> str:
    """Return a student's id as a page shows it."""
    return student[:6].upper()


def kind_of(finding: Finding) -> str:
    """Return what findings share when they differ only in names and numbers."""
    return f"{finding.rule}: {_PARTICULARS.sub('', finding.message)}"


def digest(value: object) -> str:
    return fingerprint(json.dumps(value).encode())


def _statements(text: str) -> list[str]:
    lines = (line.strip() for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
