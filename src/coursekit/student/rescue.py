"""Ways out for a student who is stuck: borrow a stage, or start it again."""

import tempfile
from datetime import datetime
from pathlib import Path

from coursekit import workspace
from coursekit.course import Course, Stage
from coursekit.errors import CourseError
from coursekit.files import versioned, write


def set_borrowed(course: Course, stage: Stage, borrowed: bool) -> None:
    """Serve a stage from the reference, or from the student's files again. Neither is touched."""
    if borrowed and not stage.reference.is_dir():
        raise CourseError(
            f"The reference for stage {stage.number} has not been released, so it cannot be "
            f"borrowed. Try `course hint {stage.number}`, or ask your instructor."
        )
    names = set(workspace.borrowed(course)) - {stage.name}
    names |= {stage.name} if borrowed else set()
    write(course.root / workspace.BORROWED, versioned({"stages": sorted(names)}))


def reset(course: Course, stage: Stage, *, only_given: bool = False) -> Path | None:
    """Put back what a stage began with. Return the folder that holds what it replaced, if any."""
    stubs = workspace.given(course.root) | ({} if only_given else workspace.stubs(course.root))
    paths = [course.root / p for p in stubs if p.startswith(f"stages/{stage.name}/")]
    if not paths:
        raise CourseError(f"{workspace.STUBS} has no stubs for {stage.name}. Restore that file.")
    wanted = {path: stubs[course.show_path(path)].encode("utf-8") for path in paths}
    edited = [path for path in paths if path.is_file() and path.read_bytes() != wanted[path]]
    backup = None
    if edited:
        folder = course.root / workspace.LOCAL / "backups"
        folder.mkdir(parents=True, exist_ok=True)
        prefix = f"{stage.name}-{datetime.now():%Y%m%d-%H%M%S}-"
        backup = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
        for path in edited:
            write(backup / path.relative_to(stage.work), path.read_bytes())
    for path in paths:
        write(path, wanted[path])
    return backup
