"""Works out whose files are whose, in a folder of submissions or a download from an LMS."""

import hashlib
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.files import printable
from coursekit.grading.archives import (
    DAMAGE,
    Entry,
    folder_entries,
    is_clutter,
    split_path,
    zip_entries,
)
from coursekit.grading.results import Student

_CANVAS = re.compile(
    r"(?:(?P<name>[^.]*?)_)??(?:(?P<late>LATE|late)_)?(?P<id>[0-9]+|anon_[0-9A-Za-z]+)_"
    r"(?:[0-9]+_(?P<file>.+\..+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_NOT_SUBMISSIONS = {"scores.csv", "index.html", "thumbs.db", "desktop.ini"}
_WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?")

Files = Callable[[tuple[str, ...]], Iterator[Entry]]
"""Lists the files of one item of a download, with these parts in front of their paths."""


@dataclass
class Submission:
    """One student's items. Nothing has been read from them yet."""

    student: Student
    items: list[tuple[Files, tuple[str, ...]]] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def entries(self) -> Iterator[Entry]:
        for files, parts in self.items:
            yield from files(parts)


@dataclass(frozen=True)
class _Item:
    name: str
    is_folder: bool
    files: Files


def find_submissions(
    source: Path, exercises: Collection[str], leave_out: Collection[Path], stack: ExitStack
) -> list[Submission]:
    """List the class in a fixed order. `stack` keeps any download open."""
    if not source.exists():
        raise CourseError(f"There is no {source}. Name the folder or zip of submissions.")
    source = source.resolve()
    if source.is_dir():
        items = list(_folder_items(source, leave_out, stack))
    else:
        try:
            items = _zip_items(stack.enter_context(zipfile.ZipFile(source)), exercises)
        except DAMAGE as error:
            raise CourseError(f"{source} is not a readable zip. Download it again.") from error
    if _is_one_students_work(items, exercises):
        items = [_Item(source.name, source.is_dir(), partial(folder_entries, source, source))]
    if not items:
        raise CourseError(f"{source} is empty. Put a folder or a zip for each student in it.")
    return _group(items)


def _folder_items(folder: Path, leave_out: Collection[Path], stack: ExitStack) -> Iterator[_Item]:
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or path.name.lower() in _NOT_SUBMISSIONS or path in leave_out:
            continue
        name = "/".join(split_path(path.name))
        if path.suffix.lower() == ".zip" and not _from_lms(name) and _is_download(path):
            yield from _zip_items(stack.enter_context(zipfile.ZipFile(path)), ())
        else:
            yield _Item(name, path.is_dir(), partial(folder_entries, path, path))


def _is_download(path: Path) -> bool:
    """Whether a zip in the folder is itself an LMS's download of the class."""
    with suppress(*DAMAGE), path.open("rb") as stream:
        end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
        if path.is_symlink() or not end or end[5] > 10_000_000:
            return False
        with zipfile.ZipFile(stream) as archive:
            items = _zip_items(archive, ())
        owners = {found[1:3] for item in items if (found := _from_lms(item.name))}
        return len(owners) > 1
    return False


def _zip_items(archive: zipfile.ZipFile, exercises: Collection[str]) -> list[_Item]:
    def items_of(entries: list[Entry]) -> list[_Item]:
        groups: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.parts[0] and entry.parts[0].lower() not in _NOT_SUBMISSIONS:
                groups.setdefault(entry.parts[0], []).append(entry)
        return [
            _Item(name, len(group[0].parts) > 1, partial(_moved, group))
            for name, group in sorted(groups.items())
        ]

    entries = list(zip_entries(archive))
    items = items_of(entries)
    if len(items) == 1 and items[0].is_folder and not _from_lms(items[0].name):
        inner = items_of(list(items[0].files(())))
        if items[0].name != "stages" and not _is_one_students_work(inner, exercises):
            return inner  # The class was zipped with the folder around it.
    return items


def _moved(group: list[Entry], parts: tuple[str, ...]) -> Iterator[Entry]:
    return (replace(entry, parts=(*parts, *entry.parts[1:])) for entry in group)


def _is_one_students_work(items: list[_Item], exercises: Collection[str]) -> bool:
    names = {item.name.lower() for item in items}
    loose = not any(item.is_folder or item.name.lower().endswith(".zip") for item in items)
    return bool(names & {"stages", "submission.json"} or (loose and names & set(exercises)))


def _from_lms(item: str) -> tuple[str, str, str, bool, str] | None:
    """Return the LMS, the name, the id, whether it was late, and the file's own name."""
    if found := _MOODLE.fullmatch(item):
        return "moodle", found["name"], found["id"] or "", False, found["file"] or ""
    if (found := _CANVAS.fullmatch(item)) and (found["name"] or "anon_" in found["id"]):
        name, late = found["name"] or "anonymous", bool(found["late"])
        if name in ("LATE", "late") and "anon_" in found["id"]:
            name, late = "anonymous", True
        return "canvas", name, found["id"], late, found["file"] or found["entry"]
    return None


def _group(items: list[_Item]) -> list[Submission]:
    by_owner: dict[object, Submission] = {}
    for item in items:
        if found := _from_lms(item.name):
            lms, name, lms_id, late, file = found
            student = Student(f"{name} ({lms_id})" if lms_id else name, "", name, lms, lms_id, late)
            owner: object = (lms, lms_id or name)
        else:
            name, file = re.sub(r"(?i)\.zip$", "", item.name), item.name
            student, owner = Student(name, "", name), len(by_owner)
        submission = by_owner.setdefault(owner, Submission(student))
        if student.late:
            submission.student = replace(submission.student, late=True)
        submission.items.append((item.files, () if item.is_folder else (file,)))

    keys: set[str] = set()
    slugs: set[str] = set()
    submissions = list(by_owner.values())
    for submission in submissions:
        wanted = printable(submission.student.key).replace("\n", " ")
        numbered = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
        key = next(key for key in numbered if key not in keys)
        if key != wanted:
            submission.flags.append(f"Another submission is also called {wanted}.")
        slug = re.sub(r"[^\w.-]+", "_", key).strip("._-")[:40]
        if not slug or slug.casefold() in slugs or _WINDOWS_DEVICES.fullmatch(slug):
            slug = f"{hashlib.sha256(key.encode()).hexdigest()[:8]}_{slug}"
        keys.add(key)
        slugs.add(slug.casefold())
        name = printable(submission.student.name)
        submission.student = replace(submission.student, key=key, slug=slug, name=name)
    return submissions
