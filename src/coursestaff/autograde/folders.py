"""The folders that the tests run in: a copy of a suite, and a student's stage."""

import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.loader import Sources
from coursekit.model import workspace
from coursekit.model.course import Course, Stage, folders_in
from coursekit.model.files import walk, write
from coursekit.model.handouts import STUBS
from coursekit.model.outline import earlier_tests, public_files, suite_files
from coursekit.model.records import versioned
from coursestaff.authoring.reference import given_names
from coursestaff.authoring.twins import write_twins


@dataclass(frozen=True)
class SuiteCopy:
    """Some of a stage's tests, in a course of their own with only the earlier references."""

    course: Course
    stage: Stage
    cases: tuple[str, ...] = ()

    def sources(self, answer: Sources) -> Sources:
        """Serve `answer`, and the earlier references for the rest."""
        return {**folders_in(self.course.root / "solutions"), **answer}


def copy_suite(course: Course, stage: Stage, root: Path, tests: Collection[Path]) -> SuiteCopy:
    """Copy out these test files, with what they need. The twins go with the hidden tests."""
    files = [course.root / "pyproject.toml", *public_files(stage), *earlier_tests(course, stage)]
    files += (path for s in course.before(stage) for path in walk(s.reference))
    if any(path.parent == stage.instructor for path in tests):
        files += stage.instructor.glob("*.py")
        write_twins(stage, replace(stage, root=root).instructor)
    for path in set(files) - (set(suite_files(stage)) - set(tests)):
        target = root / path.relative_to(course.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    given = {path: [""] for path in workspace.given(course.root)}  # Their names are enough.
    write(root / STUBS, versioned({"given": given, "files": {}}))
    moved = tuple(replace(each, root=root) for each in (*course.before(stage), stage))
    stages, labs = (moved[:-1], moved[-1:]) if stage.is_lab else (moved, ())
    return SuiteCopy(replace(course, root=root, stages=stages, labs=labs), moved[-1])


def as_text(content: bytes) -> str:
    """Hold any file as text, in a way that `assemble` can undo byte for byte."""
    return content.decode("utf-8", "surrogateescape")


def assemble(
    stubs: Mapping[str, str], stage: Stage, files: Mapping[str, str], parent: Path
) -> Path:
    """Write a stage's folder: the student's files, the course's given ones, stubs for the rest."""
    folder = parent / stage.name
    for name in stage.exercises:
        write(folder / name, stubs[f"stages/{stage.name}/{name}"])
    for path, text in files.items():
        if path.startswith(f"{stage.name}/"):
            write(parent / path, text.encode("utf-8", "surrogateescape"))
    for name in given_names(stage):
        write(folder / name, (stage.reference / name).read_bytes())
    return folder
