"""What a student has done so far: the stages started, and the stages borrowed."""

import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from coursekit.model import copies, corrections
from coursekit.model.course import Course, Stage, folders_in
from coursekit.model.errors import CourseError
from coursekit.model.files import make_folder, walk, write
from coursekit.model.handouts import STUBS, Handouts, digest, read_handouts
from coursekit.model.manifest import RESTORE
from coursekit.model.records import Invalid, read_record, structure, versioned

BORROWED = Path(".course", "borrowed.json")
LOCAL = Path(".course", "local")
NOT_WORK = ("conftest.py", "start.py", "setup.py", "sitecustomize.py", "usercustomize.py")


@dataclass(frozen=True)
class _Borrowed:
    stages: list[str]


def stubs(root: Path) -> dict[str, str]:
    """Return the newest stub of each exercise file, by its path in the course."""
    return read_handouts(root).stubs


def given(root: Path) -> dict[str, str]:
    """Return each given file as it was handed out, by its path in the course."""
    return dict(read_handouts(root).given)


def handouts(course: Course) -> Handouts:
    """Return what was handed out, once sure that no exercise is missing from the record."""
    found = read_handouts(course.root)
    for path in (f"stages/{s.name}/{name}" for s in course.assignments for name in s.exercises):
        if path not in found.first:
            raise CourseError(
                f"{course.root / STUBS} has no stub for {path}. {RESTORE} In the full course, "
                "run `course build`."
            )
    return found


def same_text(first: str, second: str) -> bool:
    """Compare two files, ignoring what editors do to the ends of lines."""
    return digest(first) == digest(second)


def started(course: Course) -> list[Stage]:
    """Return the stages in which an exercise file has been changed, renamed or removed."""
    handed_out = handouts(course)

    def edited(path: Path) -> bool:
        text = corrections.text_of(path)
        return text is None or not handed_out.is_untouched(course.show_path(path), text)

    return [s for s in course.written if any(edited(s.work / name) for name in s.exercises)]


def in_progress(course: Course) -> list[Stage]:
    """Return what is started, without a lab that the student has left for a later stage."""
    begun = started(course)
    latest = max((each.position for each in begun if not each.is_lab), default=0)
    return [each for each in begun if not each.is_lab or each.position > latest]


def borrowed(course: Course) -> list[str]:
    """Return the names of the stages that the reference is standing in for."""
    remedy = "Delete it, and `course borrow` again any stage that you had borrowed."
    record = read_record(course.root / BORROWED, _Borrowed, remedy)
    names = record.stages if record else []
    return [s.name for s in course.assignments if s.name in names and s.reference.is_dir()]


def student_sources(course: Course) -> dict[str, Path]:
    """Serve the student's folders, except where a stage is borrowed."""
    lent = borrowed(course)
    return {s.name: s.reference if s.name in lent else s.work for s in course.assignments}


def reference_sources(course: Course) -> dict[str, Path]:
    """Serve the reference, as far as it has been released."""
    return folders_in(course.root / "solutions")


def own_files(course: Course, stage: Stage) -> list[Path]:
    """Return a stage's exercise files, and any modules that the student has added beside them."""
    not_theirs = {*given(course.root), *copies_in(course)}
    modules = (p for p in walk(stage.work) if p.suffix == ".py" and p.name not in NOT_WORK)
    return [path for path in modules if course.show_path(path) not in not_theirs]


def copies_in(course: Course) -> dict[str, str]:
    """Return each conflict copy of a student's file, and its original, by their paths."""
    files = (*sorted(course.root.glob("*.py")), *walk(course.root / "stages"))
    paths = [course.show_path(path) for path in files if copies.is_python(path.name)]
    plain = {path: "/".join(map(copies.unmarked, path.split("/"))) for path in paths}
    marked = {path: original for path, original in plain.items() if path != original}
    if not marked:
        return {}
    texts = {path: corrections.text_of(course.root / path) or "" for path in paths}
    code = [text for path, text in texts.items() if path not in marked]
    first = stubs(course.root)
    return {
        path: original
        for path, original in marked.items()
        if copies.is_copy(
            path.removeprefix(f"{original.rpartition('/')[0]}/"),
            texts[path],
            f"{first.get(original, '')}\n{texts.get(original, '')}",
            code,
        )
    }


def work_in_copies(course: Course) -> dict[str, str]:
    """Return those of the copies that hold work which the original lacks."""
    found = {}
    for path, original in copies_in(course).items():
        handed_out = handouts(course)
        text, used = (corrections.text_of(course.root / each) or "" for each in (path, original))
        is_work = original not in handed_out.given and not handed_out.is_untouched(original, text)
        if is_work and not same_text(text, used):
            found[path] = original
    return found


def sync_notices(course: Course) -> list[str]:
    """Say where a sync service or a browser has put work out of the tests' sight."""
    lines = []
    for path, original in work_in_copies(course).items():
        used = corrections.text_of(course.root / original)
        start = f"{path} looks like a copy made by a sync service or a browser."
        if used is None or handouts(course).is_untouched(original, used):
            lines.append(
                f"{start} It has your work, but `course check` runs only {original}, which is "
                f"{'missing' if used is None else 'still the stub'}. Rename the copy to that."
            )
        else:
            lines.append(
                f"{start} It differs from {original}, which is the one that is checked and "
                "graded. Put your newest work in that file, then move the copy out of the course."
            )
    for file in (stage.work / name for stage in course.written for name in stage.exercises):
        path = course.show_path(file)
        if not file.exists() and file.with_name(f".{file.name}.icloud").exists():
            lines.append(f"{path} is only in iCloud. In Finder, choose Download Now on it.")
    return lines


def recall(course: Course, topic: str) -> dict[str, Any]:
    """Return a note that the tools keep for convenience. A damaged one is simply forgotten."""
    try:
        note = read_record(course.root / LOCAL / f"{topic}.json", dict[str, Any], remedy="") or {}
        return structure(note.get(topic, {}), dict[str, Any])
    except (CourseError, Invalid, OSError):
        return {}


def remember(course: Course, topic: str, note: dict[str, Any]) -> None:
    """Keep such a note, if the folder can be written."""
    with suppress(OSError):
        write(course.root / LOCAL / f"{topic}.json", versioned({topic: note}))


def back_up(root: Path, label: str, files: Mapping[str, bytes]) -> Path | None:
    """Keep files that are about to be replaced. Return their new folder, if there were any."""
    if not files:
        return None
    parent = root / LOCAL / "backups"
    make_folder(parent)
    folder = Path(tempfile.mkdtemp(prefix=f"{label}-{datetime.now():%Y%m%d-%H%M%S}-", dir=parent))
    for path, content in files.items():
        write(folder / path, content)
    return folder


def _borrowing_notice(course: Course) -> list[str]:
    """Name all the borrowed stages in one line, if there are any."""
    stages = [course.stage(name) for name in borrowed(course)]
    if not stages:
        return []
    *others, last = stages
    undo = f"`course unborrow {last.key}` goes back to yours"
    if not others:
        return [f"{last.heading} is borrowed from the reference and earns nothing. {undo}."]
    names = f"{', '.join(stage.noun for stage in others)} and {last.noun}"
    return [
        f"{names.capitalize()} are borrowed from the reference and earn nothing. "
        f"For {last.noun}, {undo}."
    ]


def notices(course: Course) -> list[str]:
    """Return what every report should say about this workspace. Some things are said once."""
    handed_out = handouts(course)
    lines = [*_borrowing_notice(course), *corrections.news(course), *sync_notices(course)]
    for name, text in handed_out.given.items():
        mine = corrections.text_of(course.root / name)
        if "/__" not in name and (mine is None or not same_text(mine, text)):
            lines.append(
                f"{name} is a given file, and it has been changed or removed. Grading uses the "
                "original, so keep your code in your own files. To get it back, run "
                f"`course reset {name.split('/')[1]} --given`."
            )
    for path in (*course.root.glob("*.py"), *walk(course.root / "stages")):
        if path.name.endswith(".py.new") and course.show_path(path)[:-4] not in handed_out.in_git:
            lines.append(
                f"Your instructor has changed {path.stem}. Compare yours with "
                f"{course.show_path(path)}, bring the changes over, and delete the .new file."
            )
        if path.suffix == ".py" and path.stem in sys.stdlib_module_names:
            lines.append(
                f"Your file {course.show_path(path)} has the name of Python's own `{path.stem}` "
                "module, and hides it from any program run in that folder. Rename your file, "
                "and change any line that imports it."
            )
    return lines
