"""`course release` and `course init`: writing a student's copy of the course."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from coursekit.course import Course, load_course
from coursekit.errors import CourseError
from coursekit.files import read_versioned, versioned, write
from coursekit.loader import installed_root
from coursekit.manifest import MANIFEST, fingerprint, with_stubs
from coursekit.publishing.contents import Scope, contents
from coursekit.workspace import STUBS


def init(folder: Path) -> None:
    """Give a self-learner everything that is needed to score 100, and the reference."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not an empty folder. Name a new one; nothing was changed.")
    course = load_course(installed_root())
    last = course.stages[-1].number
    release(course, folder, Scope(last, last, hidden_tests=True))


def references_in(folder: Path) -> int:
    """Return the last stage whose reference an earlier release put in this folder, or 0."""
    paths = read_versioned(folder / MANIFEST).get("files", {})
    found = (re.match(r"solutions/s(\d\d)_", path) for path in paths)
    return max((int(match[1]) for match in found if match), default=0)


def release(course: Course, folder: Path, scope: Scope) -> list[str]:
    """Write a release, or extend an earlier one. Return the stubs that were left as they were."""
    numbers = [stage.number for stage in course.stages]
    if scope.through not in numbers:
        raise CourseError(f"--through takes a stage from {numbers[0]} to {numbers[-1]}.")
    if not 0 <= scope.solutions_through <= scope.through:
        raise CourseError(f"--solutions-through takes a stage from 0 to {scope.through}.")
    for part in ("docs", "src", "tests", "solutions", "stages"):
        if folder.resolve().is_relative_to(course.root / part):
            raise CourseError(f"{folder} is inside the course's {part}/. Name another folder.")
    earlier = read_versioned(folder / MANIFEST)
    if not earlier and folder.exists() and any(p.name != ".git" for p in folder.iterdir()):
        raise CourseError(f"{folder} is neither empty nor an earlier release. Name a new folder.")
    if earlier.get("through", 0) > scope.through:
        raise CourseError(
            f"{folder} already goes through stage {earlier['through']}, and students may have "
            "work there. Release at least that far, or name a new folder."
        )

    files = contents(course, scope)
    kept = _keep_released_stubs(folder, files)
    before: Mapping[str, str] = earlier.get("files", {})
    for path, known in before.items():
        file = folder / path
        current = file.read_bytes() if file.is_file() else None
        if current is not None and current != files.get(path) and fingerprint(current) != known:
            raise CourseError(
                f"{file} was edited after it was released. Nothing was changed. Move that edit "
                "into the course, or delete the file, and release again."
            )
    listing = {path: fingerprint(files[path]) for path in sorted(files)}
    if not earlier:  # Claim the folder first, so that an interrupted release can be run again.
        write(folder / MANIFEST, versioned({"through": 0, "files": {}}))
    for path, content in files.items():
        write(folder / path, content)
    for path in before.keys() - files.keys():
        (folder / path).unlink(missing_ok=True)
    for reference in (folder / "solutions").glob("*/"):
        if f"solutions/{reference.name}/__init__.py" in before.keys() - files.keys():
            shutil.rmtree(reference)
    write(folder / MANIFEST, versioned({"through": scope.through, "files": listing}))
    return kept


def _keep_released_stubs(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Never change a file that students edit, or `git pull` would conflict with their work.

    A stub that has changed goes beside the old one, as NAME.py.new.
    """
    released = read_versioned(folder / STUBS).get("files", {})
    kept = []
    for path in json.loads(files[STUBS.as_posix()])["files"]:
        if path in released and (old := "\n".join(released[path]).encode("utf-8")) != files[path]:
            files[f"{path}.new"], files[path] = files[path], old
            kept.append(path)
    files |= with_stubs(files)
    return kept
