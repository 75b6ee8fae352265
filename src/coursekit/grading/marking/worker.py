"""What each process of the grading pool does. Importing this makes it ready to fork."""

import sys
from pathlib import Path

from coursekit.files import walk
from coursekit.grading import isolation
from coursekit.grading.marking.cache import store
from coursekit.grading.marking.stage_grader import StageGrader
from coursekit.grading.marking.tampering import tampering


def start() -> None:
    """Load the isolation libraries once, so that no child has to."""
    isolation.die_with_parent()
    isolation.why_not()
    sys.dont_write_bytecode = False  # Or pytest compiles the tests again for every student.


def mark_and_store(grader: StageGrader, sources: Path, result: Path) -> None:
    """Mark one stage of the cleaned sources, and write the result at once."""
    name = grader.stage.name
    paths = {path.relative_to(sources).as_posix(): path for path in walk(sources)}
    files = {p: f.read_text(encoding="utf-8") for p, f in paths.items() if p.split("/")[0] <= name}
    grade = grader.run(files)
    ran = {p: text for p, text in files.items() if grade.on_own_stages or p.startswith(f"{name}/")}
    store(result, grade, [flag for path, text in ran.items() for flag in tampering(path, text)])
