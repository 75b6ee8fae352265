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
from coursestaff.sandbox.interface import Sandbox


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
        sandbox = replace(grader.sandbox, log=log)
        grade = _held_if_lacking(replace(grader, sandbox=sandbox).run(files), sandbox)
        broken = _rules_broken(log) if grade.failures else []
    notes = [Note(GradeNote.BROKE_A_RULE, stage=name, detail=rule.value) for rule in broken]
    flags = []
    for path, text in files.items():
        if path.endswith(".py") and (grade.on_own_stages or path.startswith(f"{name}/")):
            flags += tampering(path, text)
    sign = sign_of_newer(files, grade.failures, sandbox.python)
    found = CachedResult(grade, notes, flags, sandbox.kind, sandbox.python, sign)
    older = load(result)
    store(result, _better_of(older, found) if older else found)


def _held_if_lacking(grade: StageGrade, sandbox: Sandbox) -> StageGrade:
    errors = "\n".join(each.for_staff().message for each in grade.failures)
    if grade.failures and (names := sandbox.lacked(errors)):
        return replace(grade, held=(*grade.held, Note(GradeNote.SANDBOX_LACKS, tuple(names))))
    return grade


def _better_of(older: CachedResult, newer: CachedResult) -> CachedResult:
    """At the same score, the newer Python's messages are the ones about real mistakes."""
    best = newer
    if older.grade.score > newer.grade.score and not newer.grade.forged:
        held = tuple(dict.fromkeys((*older.grade.held, *newer.grade.held)))
        best = replace(older, grade=replace(older.grade, held=held))
    return replace(
        best, sandbox=older.sandbox, python=newer.python, sign_of_newer=newer.sign_of_newer
    )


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
