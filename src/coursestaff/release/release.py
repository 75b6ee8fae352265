"""`course release` and `course init`: writing a student's copy of the course."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.loader import installed_root
from coursekit.model import workspace
from coursekit.model.corrections import ORIGIN, origin_mark
from coursekit.model.course import Course, load_course
from coursekit.model.deadlines import Deadlines
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, decode, prune
from coursekit.model.handouts import Handouts
from coursekit.model.manifest import MANIFEST, Manifest, fingerprint, read_manifest
from coursekit.model.settings import read_stage_settings
from coursekit.site.deadlines import with_deadlines
from coursestaff.release import freezing, transaction
from coursestaff.release.contents import Scope, contents
from coursestaff.release.packing import packed_tools

_PARTS = ("docs", "src", "tests", "solutions", "stages")


@dataclass(frozen=True)
class Released:
    """The stubs that a release corrected, and the files that it moved to the folder `backup`."""

    corrected: list[str]
    moved: list[str]
    backup: Path | None


def init(folder: Path) -> None:
    """Give a self-learner everything that is needed to score 100, and the reference."""
    transaction.undo(folder)
    if not _is_empty(folder):
        raise CourseError(f"{folder} is not an empty folder. Name a new one; nothing was changed.")
    course = load_course(installed_root())
    last = course.stages[-1].number
    release(course, folder, Scope(last, course.assignments[-1].position, hidden_tests=True))


def references_in(course: Course, folder: Path) -> float:
    """Return the position of the last reference that an earlier release put here, or 0."""
    held = {path.split("/")[1] for path in _earlier(folder).files if path.startswith("solutions/")}
    return max((each.position for each in course.assignments if each.name in held), default=0)


def held_back_in(course: Course, folder: Path) -> frozenset[str]:
    """Return the names of the labs whose second part an earlier release here held back."""
    released = _earlier(folder).files
    settings = {s.name: f"tests/{s.name}/stage.toml" for s in course.written if s.second_part}
    return frozenset(
        name
        for name, path in settings.items()
        if path in released
        and course.show_path(course.stage(name).change_tests[0]) not in released
        and _says_held_back(folder / path)
    )


def _says_held_back(settings: Path) -> bool:
    """A release from before the lab had two parts has no tests of a second one either."""
    return not settings.is_file() or any(t.held_back for t in read_stage_settings(settings).task)


def release(
    course: Course, folder: Path, scope: Scope, deadlines: Deadlines | None = None
) -> Released:
    """Write a release, or extend an earlier one, as a whole or not at all."""
    check_request(course, folder, scope)
    earlier = _earlier(folder)
    if earlier.through > scope.through:
        raise CourseError(
            f"{folder} already goes through stage {earlier.through}, and students may have "
            "work there. Release at least that far, or name a new folder."
        )
    files = with_deadlines(contents(course, scope), deadlines) | packed_tools(course)
    before = freezing.released(folder, earlier)
    handouts = freezing.freeze(files, folder, earlier, before)
    unlisted = [path for path in _files_in(folder) if path not in earlier.files]
    strays = [path for path in unlisted if _is_withheld(path, course, scope, handouts)]
    touched = [*earlier.files, *strays, *(path for path in unlisted if path in files)]
    unknown = {
        path: content
        for path in touched
        if (content := contents_of(folder / path)) is not None
        and fingerprint(content) != earlier.files.get(path)
        and content not in (files.get(path), contents_of(course.root / path))
        and not handouts.is_untouched(path.removesuffix(".new"), decode(content))
        and "__pycache__" not in path
    }
    if edited := sorted(unknown.keys() & earlier.files.keys()):
        raise CourseError(
            f"{folder / edited[0]} was edited after it was released. Nothing was changed. Move "
            "that edit into the course, or delete the file, and release again."
        )
    backup = workspace.back_up(course.root, "release", unknown)
    freezing.tell_the_grader(course, handouts)

    changes: dict[str, bytes | None] = {path: None for path in touched if path not in files}
    changes |= files
    changes[ORIGIN] = origin_mark(folder) if handouts.corrected or handouts.retired else None
    listing = {path: fingerprint(content) for path, content in files.items()}
    changes[MANIFEST] = Manifest(scope.through, listing).encode()
    transaction.apply(folder, changes)
    for reference in list(folder.glob("solutions/*/")):
        prune(reference, folder)  # Even an empty one would be offered to `course borrow`.
    return Released(_changed(before.stubs, handouts.stubs, earlier), sorted(unknown), backup)


def check_request(course: Course, folder: Path, scope: Scope) -> None:
    """Refuse stages that the course does not have, and a folder that is a part of it."""
    numbers = [stage.number for stage in course.stages]
    if not numbers:
        raise CourseError(f"There is no stage in {course.root / 'tests'}. Restore that folder.")
    if scope.through not in numbers:
        raise CourseError(f"--through takes a stage from {numbers[0]} to {numbers[-1]}.")
    if not 0 <= scope.solutions_through < scope.through + 1:
        raise CourseError(f"--solutions-through takes a stage from 0 to {scope.through}.")
    for stage in map(course.stage, sorted(scope.held_back)):
        if not stage.second_part or stage.name in course.skip:
            raise CourseError(f"There is no second part to hold back in {stage.noun}.")
        if stage.number > scope.through:
            raise CourseError(
                f"This release does not reach {stage.noun}. Give --hold-back to the one that does."
            )
    if folder.resolve() == course.root.resolve():
        raise CourseError(f"{folder} is the course itself. Name another folder.")
    if inside := [part for part in _PARTS if folder.resolve().is_relative_to(course.root / part)]:
        raise CourseError(f"{folder} is inside the course's {inside[0]}/. Name another folder.")


def _earlier(folder: Path) -> Manifest:
    """Return the last release that was finished in this folder, and go back to it."""
    transaction.undo(folder)
    manifest = read_manifest(folder)
    if manifest is None and not _is_empty(folder):
        raise CourseError(
            f"{folder} is not empty, and has no {MANIFEST} from an earlier release. Name a new "
            "folder, or get that file back with `git restore .course`."
        )
    return manifest or Manifest(0, {})


def _is_empty(folder: Path) -> bool:
    if not folder.is_dir():
        return not folder.exists()
    names = {path.name for path in folder.iterdir()}
    return names <= {".git", ".course"} and not any(_files_in(folder))


def _files_in(folder: Path) -> Iterator[str]:
    """Yield every file, hidden or not, in the places where a release writes."""
    yield from (path.name for path in folder.glob("*") if path.is_file() and path.name != ".git")
    for part in (*_PARTS, ".course", ".github", ".vscode"):
        for parent, _, names in os.walk(folder / part):
            yield from (Path(parent, name).relative_to(folder).as_posix() for name in names)


def _is_withheld(path: str, course: Course, scope: Scope, handouts: Handouts) -> bool:
    """Whether a file that no manifest lists must go, for the folder to hold just this release."""
    if path.endswith(".new") and path[:-4] in handouts.first:
        return True
    if path.startswith("src/") and "__pycache__" in path:
        return True
    top, *names = (part.partition(".")[0] for part in path.split("/"))
    last = scope.solutions_through if top == "solutions" else scope.through + 0.5
    later = (page.stem for s in course.assignments if s.position > last for page in s.pages)
    return top in _PARTS and any(name in names for name in later)


def _changed(before: Mapping[str, str], now: Mapping[str, str], earlier: Manifest) -> list[str]:
    return [p for p, text in now.items() if p in earlier.files and before.get(p, text) != text]
