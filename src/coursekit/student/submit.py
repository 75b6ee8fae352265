"""`course submit`: gathering, scoring and saving the work that a student hands in."""

import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from coursekit import workspace
from coursekit.course import Course
from coursekit.errors import CourseError
from coursekit.files import write
from coursekit.loader import folders_in
from coursekit.scoring import StageScore
from coursekit.student import checking
from coursekit.submission_zip import LABEL, pack


def work_of(course: Course) -> dict[str, bytes]:
    """Return the student's own files, from the stages that they have started."""
    paths = [path for s in workspace.started(course) for path in workspace.own_files(course, s)]
    if not paths:
        raise CourseError("There is nothing to hand in yet: no file in stages/ has been edited.")
    paths += [p for p in sorted(course.root.glob("*.py")) if p.name not in workspace.NOT_WORK]
    return {course.show_path(path): path.read_bytes() for path in paths}


def score(course: Course, files: Mapping[str, bytes]) -> list[StageScore]:
    """Score just these files, on the given ones as they were handed out."""
    texts = workspace.stubs(course.root) | workspace.given(course.root)
    handed_out = {path: text.encode("utf-8") for path, text in texts.items()}
    lent = workspace.borrowed(course)
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        root = Path(folder).resolve()
        for path, content in {**handed_out, **files}.items():
            write(root / path, content)
        own = folders_in(root / "stages")
        sources = own | {s.name: s.reference for s in course.stages if s.name in lent}
        return [
            checking.check(course, stage, sources=sources | {stage.name: own[stage.name]})
            for stage in workspace.started(course)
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
