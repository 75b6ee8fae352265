"""One student's stage as the data that a marking page shows. No student's code is run."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, unified_diff
from typing import Any

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Finding
from coursekit.model.files import printable
from coursekit.syntax.edits import Edit
from coursestaff.ledger.folder import Graded
from coursestaff.marking.anonymity import Disguise
from coursestaff.marking.class_marks import ClassMarks, CodeMarks
from coursestaff.marking.drawing import Drawing, draw_all
from coursestaff.marking.marks import GivenMark
from coursestaff.marking.work import Code, WorkToMark, digest, file_id, kind_of, label, names_of

MOST_CHARACTERS, MOST_LINES = 100_000, 3_000
_DOCSTRING = re.compile(r'^ *""".*?"""$', re.M | re.S)
_CUT = (
    f"Only the first {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters are shown. "
    "The rest is in the graded folder, in sources/."
)


class Exhibit:
    """One student's stage, with its marks so far and how it differs from their other attempts."""

    def __init__(
        self,
        work: WorkToMark,
        marks: ClassMarks,
        stubs: Code,
        disguise: Disguise,
        authors: Sequence[str],
        *,
        names: bool,
    ) -> None:
        """`authors` has all that the student and their partners are called."""
        self.work, self._marks, self._stubs = work, marks, stubs
        self._disguise, self._authors, self._shows_names = disguise, authors, names
        self._attempts = marks.attempts(work.grade, work.stage.name)
        edits = work.cost.edits if work.cost else ()
        touched = {f"{work.stage.name}/{edit.file}": "" for edit in edits}  # Some may be gone.
        self._modules = disguise.modules([*self._attempts.values(), touched], authors)
        self._texts = self._shown_code(work.code)
        self.code = {self._title(path): text for path, text in self._texts.items()}
        self.edits = [self._shown_edit(edit) for edit in edits]
        self.drawing: Drawing = "", []

    def data(self, student: str, grader: str, *, is_own: bool) -> dict[str, Any]:
        """Only the student's own grader sees what others gave to earlier code."""
        work, (diagram, problems) = self.work, self.drawing
        cut = [] if _within_limits(work.stage, work.code) == work.code else [_CUT]
        files = [
            {
                "path": self._path(path),
                "title": printable(self._title(path).partition("/")[2]),
                "text": printable(text.rstrip("\n")),
                "given": self._given_lines(path, text),
            }
            for path, text in self._texts.items()
        ]
        own = self._marks.on(work).by_grader.get(grader.casefold())
        earlier = self._marks.earlier(work) if is_own else None
        others = {key: code for key, code in self._attempts.items() if key != work.digest}
        return {
            "student": student,
            "label": printable(work.student.key) if self._shows_names else label(student),
            "stage": work.stage.name,
            "code": work.digest,
            "files": files,
            "diagram": diagram,
            "notes": [self._shown(note) for note in (*work.notes, *cut, *problems)],
            "cost": [*map(self._shown_quotes, work.cost.paragraphs)] if work.cost else [],
            "findings": [self._finding(each) for each in work.findings],
            "disputes": None,
            "handedBack": self._handed_back(own, student) if own else None,
            "earlier": self._earlier(earlier) if earlier else None,
            "changes": {key: self._change(code) for key, code in others.items()},
        }

    def _handed_back(self, given: GivenMark, student: str) -> dict[str, Any]:
        comments = [each | {"file": self._path(each["file"])} for each in given.data["comments"]]
        return given.data | {"student": student, "comments": comments}

    def _earlier(self, marks: CodeMarks) -> dict[str, Any]:
        saved = max(given.file.saved_ms for given in marks.counted)
        comments = [vars(each) | {"file": self._path(each.file)} for each in marks.comments]
        return {"code": marks.code, "levels": marks.levels, "comments": comments, "changed": saved}

    def _change(self, code: Code) -> dict[str, Any]:
        """Return the difference from other code, and the runs of lines that are in both."""
        texts, diff, kept = self._shown_code(code), list[str](), {}
        for path in sorted(texts.keys() | self._texts.keys()):
            old, new = (each.get(path, "").split("\n") for each in (texts, self._texts))
            if lines := [*unified_diff(old, new, n=2, lineterm="")][2:]:
                diff += [self._title(path).partition("/")[2], *lines]
            kept[self._path(path)] = SequenceMatcher(None, old, new).get_matching_blocks()
        return {"diff": [*map(printable, diff)], "kept": kept}

    def _renamed(self, text: str) -> str:
        for module in sorted(self._modules, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(module)}(?!\w)", self._modules[module], text)
        return text

    def _path(self, path: str) -> str:
        """Return what marks call a file. It is the same with and without --names."""
        hidden = self._disguise.words(self._renamed(path), self._authors)
        return file_id(path) if "/" in path and hidden != path else path

    def _title(self, path: str) -> str:
        return path if self._shows_names else self._renamed(path)

    def _shown(self, text: str) -> str:
        if not self._shows_names:
            text = self._disguise.words(self._renamed(text), self._authors)
        return printable(text)

    def _shown_quotes(self, text: str) -> str:
        """Disguise only the code in a sentence of ours. To hide its "will" would name Will."""
        return re.sub(r"`[^`]*`", lambda code: self._shown(code[0]), text)

    def _shown_edit(self, edit: Edit) -> Edit:
        name, owner = self._shown(edit.name), self._shown(edit.owner)
        return replace(edit, name=name, owner=owner, file=self._title(edit.file))

    def _shown_code(self, code: Code) -> Mapping[str, str]:
        code = _within_limits(self.work.stage, code)
        if self._shows_names:
            return code
        renamed = {path: self._renamed(text) for path, text in code.items()}
        return {path: self._disguise.code(text, self._authors) for path, text in renamed.items()}

    def _finding(self, finding: Finding) -> dict[str, Any]:
        return {
            "id": digest([finding.rule, finding.file, finding.line, finding.message])[:8],
            "kind": digest([self.work.stage.name, kind_of(finding)])[:8],
            "criterion": finding.rule,
            "file": self._path(finding.file.removeprefix("stages/")),
            "line": finding.line,
            "message": self._shown(finding.message),
        }

    def _given_lines(self, path: str, text: str) -> list[int]:
        """Return the lines of the stub's docstrings, which a grader need not read again."""
        lines: list[int] = []
        for docstring in set(_DOCSTRING.findall(self._stubs.get(f"stages/{path}", ""))):
            for found in re.finditer(f"^{re.escape(docstring)}$", text, re.M):
                first = text.count("\n", 0, found.start()) + 1
                lines += range(first, first + docstring.count("\n") + 1)
        return sorted(lines)


def exhibits(
    course: Course, graded: Graded, works: Sequence[WorkToMark], marks: ClassMarks, *, names: bool
) -> list[Exhibit]:
    """Prepare a class's work for its pages. The same code is drawn once."""
    stubs = workspace.stubs(course.root)
    handed_out = workspace.given(course.root) | stubs
    disguise = Disguise(handed_out.values(), handed_out)
    authors: dict[str, list[str]] = defaultdict(list)
    for grade in graded.grades:
        # Of an address, only what comes before the @ is a name.
        called = [name.partition("@")[0] for name in names_of(grade)]
        authors[grade.partner or grade.student.key] += called
    found = [Exhibit(w, marks, stubs, disguise, authors[w.student.key], names=names) for w in works]
    keys = [digest([each.code, [*map(vars, each.edits)]]) for each in found]
    subjects = {key: (e.work.stage, e.code, e.edits) for key, e in zip(keys, found, strict=True)}
    drawn = dict(zip(subjects, draw_all(course, [*subjects.values()]), strict=True))
    for key, each in zip(keys, found, strict=True):
        each.drawing = drawn[key]
    return found


def _within_limits(stage: Stage, code: Code) -> dict[str, str]:
    """Return as much as a page shows, with the exercises first."""
    exercises = [f"{stage.name}/{name}" for name in stage.exercises]
    shown, characters, lines = {}, MOST_CHARACTERS, MOST_LINES
    for path in sorted(code, key=lambda path: (path not in exercises, path)):
        if characters > 0 and lines > 0:
            shown[path] = text = "\n".join(code[path][:characters].split("\n")[:lines])
            characters, lines = characters - len(text), lines - text.count("\n") - 1
    return shown
