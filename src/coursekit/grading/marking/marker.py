"""One marking: from a student's cleaned sources to a stored result."""

from pathlib import Path

from coursekit.files import walk
from coursekit.grading.marking.cache import store
from coursekit.grading.marking.stage_grader import StageGrader
from coursekit.grading.marking.tampering import tampering


def mark_and_store(grader: StageGrader, sources: Path, result: Path) -> None:
    """Mark one stage of the cleaned sources, and write the result at once."""
    name = grader.stage.name
    paths = {path.relative_to(sources).as_posix(): path for path in walk(sources)}
    files = {p: f.read_text(encoding="utf-8") for p, f in paths.items() if p.split("/")[0] <= name}
    grade = grader.run(files)
    ran = {p: text for p, text in files.items() if grade.on_own_stages or p.startswith(f"{name}/")}
    store(result, grade, [flag for path, text in ran.items() for flag in tampering(path, text)])
