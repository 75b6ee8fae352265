"""`course submit`: scoring and saving the work that a student hands in."""

import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, folders_in
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.scoring import StageScore
from coursekit.model.submission_zip import LABEL, pack
from coursekit.student.checking import Runner, check


def score(course: Course, taken: Mapping[str, bytes], runner: Runner) -> list[StageScore]:
    """Score just what the grader would take, on the given files as they were handed out."""
    texts = workspace.stubs(course.root) | workspace.given(course.root)
    files = {path: text.encode("utf-8") for path, text in texts.items()}
    files |= {f"stages/{path}": content for path, content in taken.items()}
    lent, started = workspace.borrowed(course), workspace.started(course)
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        root = Path(folder).resolve()
        for path, content in files.items():
            write(root / path, content)
        own = folders_in(root / "stages")
        sources = own | {s.name: s.reference for s in course.assignments if s.name in lent}
        return [
            check(course, stage, sources=sources | {stage.name: own[stage.name]}, runner=runner)
            for stage in course.written
            if stage in started or any(path.startswith(f"{stage.name}/") for path in taken)
        ]


def save(files: Mapping[str, bytes], path: Path) -> None:
    """Write the zip. The only thing that it will replace is an earlier submission."""
    if path.exists():
        ours = path.is_file() and zipfile.is_zipfile(path)
        if ours:
            with zipfile.ZipFile(path) as archive:
                ours = LABEL in archive.namelist()
        if not ours:
            raise CourseError(f"{path} exists and is not a submission. Give --out another name.")
    write(path, pack(files))
