"""What each process of the grading pool does. Importing this makes it ready to fork."""

import sys
from pathlib import Path

from coursekit.files import walk
from coursekit.grading import isolation
from coursekit.grading.batch import store
from coursekit.grading.exam import Exam, mark
from coursekit.grading.tampering import tampering


def start() -> None:
    """Load the isolation libraries once, so that no child has to."""
    isolation.die_with_parent()
    isolation.why_not()
    sys.dont_write_bytecode = False  # Or pytest compiles the tests again for every student.


def mark_and_store(exam: Exam, sources: Path, result: Path) -> None:
    """Mark one stage of the cleaned sources, and write the result at once."""
    name = exam.stage.name
    paths = {path.relative_to(sources).as_posix(): path for path in walk(sources)}
    files = {p: f.read_text(encoding="utf-8") for p, f in paths.items() if p.split("/")[0] <= name}
    grade = mark(exam, files)
    ran = {p: text for p, text in files.items() if grade.on_own_stages or p.startswith(f"{name}/")}
    store(result, grade, [flag for path, text in ran.items() for flag in tampering(path, text)])
