"""Grades as JSON, in results.json and the cache.

`notes` and `flags` are words, for scripts. The tools read `typed_notes` and `staff_flags`.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.handin.notes import Note
from coursekit.model.pythons import NEWEST, Version
from coursekit.model.records import STORED, read_record
from coursestaff.ledger.grades import RESULTS_VERSION, Grade, StageGrade
from coursestaff.ledger.migration import with_kinds

_structure = STORED.get_structure_hook(Grade)
_unstructure = STORED.get_unstructure_hook(Grade)


@dataclass(frozen=True)
class _StageEntry:
    stage: str


@dataclass(frozen=True)
class ResultsFile:
    """What the tools read back from results.json."""

    stages: tuple[_StageEntry, ...]
    students: tuple[Grade, ...]


@dataclass(frozen=True)
class CachedResult:
    """One stage of one submission, as cache/ holds it.

    Attributes:
        sandbox: The kind that the work was first run in.
        python: The newest that the work was tried on.
        sign_of_newer: Why a still newer Python might give it more, if one might.
    """

    grade: StageGrade
    notes: list[Note]
    flags: list[Note]
    sandbox: str = ""
    python: Version = NEWEST
    sign_of_newer: str | None = None

    @property
    def wants_newest(self) -> bool:
        """Whether it has yet to be tried on the newest Python that grading can have."""
        return bool(self.sign_of_newer) and self.python < NEWEST


def read_results(path: Path) -> ResultsFile | None:
    return read_record(path, ResultsFile, "Run `course grade` again.", RESULTS_VERSION)


def grade_json(grade: Grade) -> dict[str, Any]:
    """Return a grade as it is stored."""
    data: dict[str, Any] = _unstructure(grade)
    data["typed_notes"], data["staff_flags"] = data["notes"], data["flags"]
    data["notes"], data["flags"] = list(map(str, grade.notes)), list(map(str, grade.flags))
    return data


def _read_grade(data: dict[str, Any], _: object) -> Any:
    if "typed_notes" not in data:
        data = with_kinds(data)
    return _structure(data | {"notes": data["typed_notes"], "flags": data["staff_flags"]}, Grade)


STORED.register_structure_hook(Grade, _read_grade)
STORED.register_unstructure_hook(Grade, grade_json)
