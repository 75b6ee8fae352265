"""One stage of one submission: from a student's cleaned sources to a stored result."""

import tempfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from coursekit.handin.notes import Note
from coursekit.model.files import walk
from coursekit.model.restrictions import Restriction
from coursekit.run.witness import sightings
from coursestaff.autograde.cache import load, store
from coursestaff.autograde.folders import as_text
from coursestaff.autograde.stage_grader import StageGrader
from coursestaff.autograde.tampering import tampering
from coursestaff.autograde.versions import sign_of_newer
from coursestaff.ledger.grades import StageGrade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.stored import CachedResult


def grade_and_store(grader: StageGrader, sources: Path, result: Path) -> None:
    """Grade one stage of the cleaned sources, and write the result at once.

    If there is a result already, from an older Python, the better of the two is kept.
    """
    name = grader.stage.name
    used = {name, *(each.name for each in grader.course.before(grader.stage))}
    paths = {path.relative_to(sources).as_posix(): path for path in walk(sources)}
    files = {p: as_text(f.read_bytes()) for p, f in paths.items() if p.split("/")[0] in used}
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        grade = replace(grader, sandbox=replace(grader.sandbox, log=log)).run(files)
        broken = _rules_broken(log) if grade.failures else []
    notes = [Note(GradeNote.BROKE_A_RULE, stage=name, detail=rule.value) for rule in broken]
    flags = []
    for path, text in files.items():
        if path.endswith(".py") and (grade.on_own_stages or path.startswith(f"{name}/")):
            flags += tampering(path, text)
    python = grader.sandbox.python
    found = CachedResult(grade, notes, flags, python, sign_of_newer(files, grade.failures, python))
    if (older := load(result)) and _is_better(older.grade, grade):
        found = replace(older, python=python, sign_of_newer=found.sign_of_newer)
    store(result, found)


def _is_better(older: StageGrade, newer: StageGrade) -> bool:
    """At the same score, the newer Python's messages are the ones about real mistakes."""
    return older.score > newer.score and not (newer.held or newer.forged)


def _rules_broken(log: Path) -> list[Restriction]:
    """Keep only which rules: code that has seen the hidden tests could write the rest."""
    broken = {
        seen.rule
        for seen in sightings(log)
        if seen.rule is not Restriction.PACKAGE or not _is_installed(seen.detail)
    }
    return [rule for rule in Restriction if rule in broken - {Restriction.NOT_TAKEN}]


def _is_installed(name: str) -> bool:
    return name.isidentifier() and not name.startswith("__") and find_spec(name) is not None
