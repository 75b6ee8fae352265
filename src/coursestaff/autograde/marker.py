"""One marking: from a student's cleaned sources to a stored result."""

import tempfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from coursekit.model.files import walk
from coursekit.model.restrictions import Restriction
from coursekit.run.witness import sightings
from coursestaff.autograde.cache import store
from coursestaff.autograde.folders import as_text
from coursestaff.autograde.stage_grader import StageGrader
from coursestaff.autograde.tampering import tampering


def mark_and_store(grader: StageGrader, sources: Path, result: Path) -> None:
    """Mark one stage of the cleaned sources, and write the result at once."""
    name = grader.stage.name
    used = {name, *(each.name for each in grader.course.before(grader.stage))}
    paths = {path.relative_to(sources).as_posix(): path for path in walk(sources)}
    files = {p: as_text(f.read_bytes()) for p, f in paths.items() if p.split("/")[0] in used}
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        grade = replace(grader, confinement=replace(grader.confinement, log=log)).run(files)
        remarks = _rules_broken(log) if grade.failures else []
    for path, text in files.items():
        if path.endswith(".py") and (grade.on_own_stages or path.startswith(f"{name}/")):
            remarks += tampering(path, text)
    store(result, grade, remarks)


def _rules_broken(log: Path) -> list[str]:
    """Keep only the rules' own words: code that has seen the hidden tests could write the rest."""
    broken = {
        seen.rule
        for seen in sightings(log)
        if seen.rule is not Restriction.PACKAGE or not _is_installed(seen.detail)
    }
    return [rule.value for rule in Restriction if rule in broken - {Restriction.NOT_TAKEN}]


def _is_installed(name: str) -> bool:
    return name.isidentifier() and not name.startswith("__") and find_spec(name) is not None
