"""What there is to mark: each stage that a student wrote, if the stage has criteria."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from coursekit import workspace
from coursekit.course import Course, Stage
from coursekit.criteria import Criterion, Finding, criteria_of
from coursekit.grading.graded import Graded
from coursekit.grading.results import Student
from coursekit.manifest import fingerprint

_PARTICULARS = re.compile(r"`[^`]*`|\d+")


@dataclass(frozen=True)
class Work:
    """One student's code for one stage, by paths such as `s03_hand/hand.py`."""

    student: Student
    stage: Stage
    criteria: tuple[Criterion, ...]
    code: Mapping[str, str]
    findings: tuple[Finding, ...]

    @property
    def digest(self) -> str:
        return digest(sorted(self.code.items()))


def work_to_mark(course: Course, graded: Graded) -> list[Work]:
    """Leave out partners, what was not handed in, and stubs that gained only comments."""
    stubs = workspace.stubs(course.root)
    stages = {stage.name: (stage, criteria_of(stage)) for stage in graded.stages}
    found = []
    for grade in (each for each in graded.grades if each.has_own_submission):
        everything = graded.code(grade)
        for result in grade.stages:
            stage, criteria = stages[result.stage]
            code = {p: text for p, text in everything.items() if p.startswith(f"{stage.name}/")}
            is_stub = not result.score and all(
                _statements(text) == _statements(stubs.get(f"stages/{path}", ""))
                for path, text in code.items()
            )
            if criteria and result.handed_in and not is_stub:
                names = {criterion.name for criterion in criteria}
                findings = result.review.findings if result.review else ()
                current = tuple(each for each in findings if each.rule in names)
                found.append(Work(grade.student, stage, criteria, code, current))
    return found


def class_id(course: Course, works: Iterable[Work]) -> str:
    """Name a class by its work, so that the same download in a new folder is the same class."""
    return digest([course.title, sorted((work.student.key, work.digest) for work in works)])


def student_id(class_: str, student: Student) -> str:
    """Return what pages and marks files call a student. It says nothing of their name."""
    return digest([class_, student.key])[:12]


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
