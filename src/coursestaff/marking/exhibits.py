"""One student's stage as the data that a marking page shows. No student's code is run."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.criteria import Finding
from coursekit.model.files import printable
from coursestaff.marking.anonymity import Disguise
from coursestaff.marking.drawing import draw_all
from coursestaff.marking.work import WorkToMark, digest, kind_of, label

MOST_CHARACTERS, MOST_LINES = 100_000, 3_000
_DOCSTRING = re.compile(r'^ *""".*?"""$', re.M | re.S)


class Exhibits:
    """Prepares a class's work for its pages."""

    def __init__(
        self,
        course: Course,
        works: Iterable[WorkToMark],
        hidden: Mapping[str, Sequence[str]] | None,
    ) -> None:
        """`hidden` has the names to hide for each student's key. With None, names are shown."""
        self._stubs = workspace.stubs(course.root)
        handed_out = [*self._stubs.values(), *workspace.given(course.root).values()]
        self._hidden = hidden or {}
        self._disguise = None if hidden is None else Disguise(handed_out)
        self._code: dict[tuple[str, str], tuple[dict[str, str], list[str]]] = {}
        subjects = {}
        for work in works:
            code, notes = _within_limits(work)
            if self._disguise:
                names = self._hidden[work.student.key]
                code = {path: self._disguise.code(text, names) for path, text in code.items()}
            self._code[work.student.key, work.stage.name] = code, notes
            subjects[digest(code)] = work.stage, code
        self._drawn = dict(zip(subjects, draw_all(course, [*subjects.values()]), strict=True))

    def of(self, work: WorkToMark, student: str, disputes: Mapping[str, str]) -> dict[str, Any]:
        """With `disputes`, only those criteria are to be marked."""
        code, notes = self._code[work.student.key, work.stage.name]
        diagram, problems = self._drawn[digest(code)]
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
            "notes": [self._shown(note, work) for note in (*work.notes, *notes, *problems)],
            "findings": [] if disputes else [self._finding(each, work) for each in work.findings],
            "disputes": dict(disputes) or None,
        }

    def _shown(self, text: str, work: WorkToMark) -> str:
        if self._disguise:
            text = self._disguise.words(text, self._hidden[work.student.key])
        return printable(text)

    def _finding(self, finding: Finding, work: WorkToMark) -> dict[str, Any]:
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


def _within_limits(work: WorkToMark) -> tuple[dict[str, str], list[str]]:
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
