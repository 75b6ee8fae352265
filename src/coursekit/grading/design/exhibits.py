"""One student's stage as the data that a marking page shows. No student's code is run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from coursekit import workspace
from coursekit.course import Course, Stage
from coursekit.criteria import Finding
from coursekit.errors import CourseError
from coursekit.files import printable
from coursekit.grading.design.anonymity import Disguise
from coursekit.grading.design.work import Work, digest, kind_of, label
from coursekit.review.diagram.model import diagram_of
from coursekit.review.diagram.picture import picture
from coursekit.review.diagram.sources import Surroundings, gather

MOST_CHARACTERS, MOST_LINES = 100_000, 3_000
_MOST_MEMBERS = 300  # Working out their types takes time that grows with the square of this.
_MEMBER = re.compile(r"(?:\bdef +|\bself\.|^ {1,4}(?=\w+ *[:=]))(\w+)", re.M)
_TOO_LARGE = "This code is too large to draw."
_DOCSTRING = re.compile(r'^ *""".*?"""$', re.M | re.S)


class Exhibits:
    """Prepares a class's work for its pages."""

    def __init__(self, course: Course, stages: Iterable[Stage], *, names: bool) -> None:
        self._around = {stage.name: Surroundings(course, stage) for stage in stages}
        self._stubs = workspace.stubs(course.root)
        handed_out = [*self._stubs.values(), *workspace.given(course.root).values()]
        self._disguise = None if names else Disguise(handed_out)
        self._drawn: dict[str, tuple[str, list[str]]] = {}

    def of(self, work: Work, student: str, disputes: Mapping[str, str]) -> dict[str, Any]:
        """With `disputes`, only those criteria are to be marked."""
        code, notes = _within_limits(work)
        if self._disguise:
            code = {path: self._disguise.code(text, work.student) for path, text in code.items()}
        if (key := digest(code)) not in self._drawn:
            self._drawn[key] = _draw(self._around[work.stage.name], code)
        diagram, problems = self._drawn[key]
        files = [
            {
                "path": path,
                "title": self._shown(path.partition("/")[2], work),
                "text": printable(text.rstrip("\n")),
                "given": self._given_lines(path, text),
            }
            for path, text in code.items()
        ]
        return {
            "student": student,
            "label": label(student) if self._disguise else printable(work.student.key),
            "stage": work.stage.name,
            "code": work.digest,
            "files": files,
            "diagram": diagram,
            "notes": [self._shown(note, work) for note in (*notes, *problems)],
            "findings": [] if disputes else [self._finding(each, work) for each in work.findings],
            "disputes": dict(disputes) or None,
        }

    def _shown(self, text: str, work: Work) -> str:
        return printable(self._disguise.words(text, work.student) if self._disguise else text)

    def _finding(self, finding: Finding, work: Work) -> dict[str, Any]:
        return {
            "id": digest([finding.rule, finding.file, finding.line, finding.message])[:8],
            "kind": digest([work.stage.name, kind_of(finding)])[:8],
            "criterion": finding.rule,
            "file": finding.file.removeprefix("stages/"),
            "line": finding.line,
            "message": self._shown(finding.message, work),
        }

    def _given_lines(self, path: str, text: str) -> list[int]:
        """Return the lines of the stub's docstrings, which a grader need not read again."""
        lines: list[int] = []
        for docstring in set(_DOCSTRING.findall(self._stubs.get(f"stages/{path}", ""))):
            for found in re.finditer(f"^{re.escape(docstring)}$", text, re.M):
                first = text.count("\n", 0, found.start()) + 1
                lines += range(first, first + docstring.count("\n") + 1)
        return sorted(lines)


def _within_limits(work: Work) -> tuple[dict[str, str], list[str]]:
    """Return as much as a page shows, with the exercises first, and a note if that is not all."""
    exercises = [f"{work.stage.name}/{name}" for name in work.stage.exercises]
    code, characters, lines = {}, MOST_CHARACTERS, MOST_LINES
    for path in sorted(work.code, key=lambda path: (path not in exercises, path)):
        if characters > 0 and lines > 0:
            code[path] = text = "\n".join(work.code[path][:characters].split("\n")[:lines])
            characters, lines = characters - len(text), lines - text.count("\n") - 1
    cut = (
        f"Only the first {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters are shown. "
        "The rest is in the graded folder, in sources/."
    )
    return code, [] if code == work.code else [cut]


def _draw(around: Surroundings, code: Mapping[str, str]) -> tuple[str, list[str]]:
    """Return the SVG, if there can be one, and what a grader should know about it."""
    if len({name for text in code.values() for name in _MEMBER.findall(text)}) > _MOST_MEMBERS:
        return "", [_TOO_LARGE]
    try:
        found = gather(around, {f"stages/{path}": text for path, text in code.items()})
        diagram = diagram_of(around.stage, found)
        if not diagram.boxes:
            return "", list(diagram.problems) or ["There are no classes to draw."]
        return picture(replace(diagram, title="Class diagram"), "classes"), list(diagram.problems)
    except CourseError:
        return "", [_TOO_LARGE]
    except Exception as error:  # One student's odd code must not cost a class its pages.
        return "", [f"The diagram could not be drawn ({type(error).__name__})."]
