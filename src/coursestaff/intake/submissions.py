"""Works out whose files are whose, in a folder of submissions or a download from an LMS."""

import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from coursekit.handin.archives import MAX_ARCHIVE_MB, MAX_ENTRIES, require_room
from coursekit.handin.filenames import (
    is_archive,
    kind_of,
    module_names,
    without_archive_suffix,
)
from coursekit.handin.formats import (
    DAMAGE,
    MEGABYTE,
    Refused,
    SubmittedFile,
    archive_entries,
    folder_entries,
    is_clutter,
    split_path,
)
from coursekit.handin.notes import Note
from coursekit.model.errors import CourseError
from coursekit.model.files import decode, printable
from coursekit.model.restrictions import COURSE_FOLDERS
from coursekit.model.settings import STAGE_NAME
from coursekit.model.submission_zip import LABEL
from coursestaff.intake.attempts import Files, Labelled, attempts_in
from coursestaff.ledger.grades import GRADING_MARKER, Student
from coursestaff.ledger.names import Naming, key_for
from coursestaff.ledger.notes import GradeNote
from coursestaff.lms.protocol import Item, Label
from coursestaff.lms.systems import labels

_NOT_SUBMISSIONS = {"scores.csv", "index.html", "thumbs.db", "desktop.ini"}
_MAX_CLASS_FILES, _MAX_CLASS_TAR_MB = 2_000_000, 4_000
_MAX_FOLDERS_AROUND = 10


@dataclass
class Submission:
    """The items of one student's attempt. Nothing has been read from them yet."""

    student: Student
    items: list[tuple[Files, tuple[str, ...]]]
    labels: list[Label] = field(default_factory=list)
    flags: list[Note] = field(default_factory=list)

    def entries(self) -> Iterator[SubmittedFile]:
        for files, parts in self.items:
            yield from files(parts)


@dataclass(frozen=True)
class _Item:
    """A file or a folder at the top of the class. Only a folder has `children`."""

    name: str
    files: Files
    children: Callable[[], list["_Item"]] | None = None

    @property
    def is_bundle(self) -> bool:
        return self.children is not None or is_archive(self.name)

    def text(self, most_mb: int) -> str:
        """Return what a file says. One that is too large or cannot be read says nothing."""
        with suppress(*DAMAGE):
            for entry in () if self.is_bundle else self.files((self.name,)):
                if not entry.problem and entry.size <= most_mb * MEGABYTE:
                    return unicodedata.normalize("NFC", decode(entry.read()))
        return ""


def find_submissions(
    source: Path,
    exercises: Collection[str],
    leave_out: Collection[Path],
    stack: ExitStack,
    ids: Collection[str] = (),
) -> list[Submission]:
    """List the class in a fixed order. `stack` keeps any download open.

    `ids` are as in `Lms.labels`.
    """
    if not source.exists():
        raise CourseError(f"There is no {source}. Name the folder or zip of submissions.")
    source = source.resolve()
    is_bundle = source.is_dir() or is_archive(source.name)
    is_from_a_download = bool(labels({source.name: Item(is_bundle)}, ids))
    if is_from_a_download and not is_bundle:
        return one_submission(source, ids)
    if source.is_dir():
        items = _folder_items(source, leave_out, stack)
    else:
        try:
            items = _archive_items(source, stack)
        except Refused as error:
            raise CourseError(f"{error} Unpack it, and name the folder.") from error
        except DAMAGE as error:
            require_room(error)
            if kind := kind_of(source.name) if not is_archive(source.name) else None:
                raise CourseError(f"{source} is {kind}. Name a folder, zip or tar.") from error
            if source.suffix.lower() == ".py":
                raise CourseError(
                    f"{source} does not show whose it is. Add --student, with the student's name, "
                    "login or id."
                ) from error
            raise CourseError(
                f"{source} is not a readable zip or tar archive. Download it again."
            ) from error
    if not items:
        raise CourseError(f"{source} is empty. Put a folder or a zip for each student in it.")
    if _is_one_students_work(items, exercises):
        return one_submission(source, ids)
    inner = items
    for _ in range(_MAX_FOLDERS_AROUND):  # The class may have come with folders around it.
        if len(inner) == 1 and inner[0].children and not _labels(inner):
            inner = inner[0].children()
    is_wrapped = inner is not items and _is_class(inner, exercises)
    if is_from_a_download and not is_wrapped and not _is_class(items, exercises):
        return one_submission(source, ids)
    return _group(inner if is_wrapped else items, ids)


def one_submission(source: Path, ids: Collection[str] = (), sender: str = "") -> list[Submission]:
    """Take all that is in a folder or a file as one student's: `sender`'s, if that is given."""
    if not source.exists():
        raise CourseError(f"There is no {source}. Name the student's folder or file.")
    children = list if source.is_dir() else None
    item = _Item(source.name, partial(folder_entries, source, source), children)
    if sender:
        return [replace(_plain(item), student=Student(printable(sender), "", printable(sender)))]
    return _group([item], ids)


def _folder_items(folder: Path, leave_out: Collection[Path], stack: ExitStack) -> list[_Item]:
    items = []
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or path.name.lower() in _NOT_SUBMISSIONS or path in leave_out:
            continue
        if any(path.glob(GRADING_MARKER)):  # The results of an earlier grading.
            continue
        is_folder = path.is_dir() and not path.is_symlink()
        children = partial(_folder_items, path, leave_out, stack) if is_folder else None
        item = _Item("/".join(split_path(path.name)), partial(folder_entries, path, path), children)
        if not item.is_bundle or _labels([item]) or not _is_download(path):
            items.append(item)
        elif children:
            items += children()
        else:
            items += _archive_items(path, stack)
    return items


def _is_download(path: Path) -> bool:
    """Whether a zip or a folder among the submissions is itself an LMS's download of the class."""
    names: dict[str, Label] = {}
    with suppress(Refused, CourseError, *DAMAGE), ExitStack() as stack:
        if path.is_symlink():
            return False
        if path.is_dir():
            names = labels({p.name: Item(p.is_dir() or is_archive(p.name)) for p in path.iterdir()})
        else:
            names = _labels(_archive_items(path, stack, MAX_ENTRIES, MAX_ARCHIVE_MB))
    # One student's `screen_1_1_a.png` and `screen_2_1_b.png` have two numbers, but one name.
    people = {n.owner if n.certain else n.name for n in names.values()}
    return len(people) > 1


def _archive_items(
    path: Path,
    stack: ExitStack,
    most_files: int = _MAX_CLASS_FILES,
    most_mb: int = _MAX_CLASS_TAR_MB,
) -> list[_Item]:
    archive = SubmittedFile((path.name,), path.stat().st_size, lambda: path.open("rb"))
    return _items(archive_entries(archive, stack, most_files=most_files, most_tar_mb=most_mb))


def _items(entries: list[SubmittedFile]) -> list[_Item]:
    groups: dict[str, list[SubmittedFile]] = {}
    for entry in entries:
        if entry.parts and entry.parts[0] and entry.parts[0].lower() not in _NOT_SUBMISSIONS:
            groups.setdefault(entry.parts[0], []).append(entry)
    return [
        _Item(name, partial(_moved, group), partial(_below, group) if group[0].parts[1:] else None)
        for name, group in sorted(groups.items())
    ]


def _moved(group: list[SubmittedFile], parts: tuple[str, ...]) -> Iterator[SubmittedFile]:
    return (replace(entry, parts=(*parts, *entry.parts[1:])) for entry in group)


def _below(group: list[SubmittedFile]) -> list[_Item]:
    return _items(list(_moved(group, ())))


def _labels(items: list[_Item], ids: Collection[str] = ()) -> dict[str, Label]:
    return labels({item.name: Item(item.is_bundle, item.text) for item in items}, ids)


def _is_one_students_work(items: list[_Item], exercises: Collection[str]) -> bool:
    names = {item.name.lower() for item in items}
    if not any(item.is_bundle for item in items) and names & set(exercises):
        return True
    is_marked = any(name in ("stages", LABEL) or STAGE_NAME.fullmatch(name) for name in names)
    return is_marked and not _is_class(items, exercises)


def _is_class(items: list[_Item], exercises: Collection[str]) -> bool:
    """Whether an LMS named these items, or two of them could hold the same exercise."""
    if {"stages", "pyproject.toml"} <= {item.name for item in items}:
        return False
    if _labels(items):
        return True
    seen: set[str] = set()
    for item in items:
        if not item.is_bundle or item.name in COURSE_FOLDERS or STAGE_NAME.fullmatch(item.name):
            continue
        held: set[str] = set()
        with suppress(*DAMAGE):
            for entry in islice(item.files((item.name,)), MAX_ENTRIES):
                names = (f"{name.lower()}.py" for name in module_names(entry.parts[-1]))
                held.update(exercises if entry.is_archive else names)
        if held & seen:
            return True
        seen |= held.intersection(exercises)
    return False


def _group(items: list[_Item], ids: Collection[str]) -> list[Submission]:
    labelled = _labels(items, ids)
    by_owner: dict[object, list[_Item]] = {}
    for position, item in enumerate(items):
        label = labelled.get(item.name)
        if label and label.is_receipt and not (label.name or label.id):
            continue
        by_owner.setdefault(label.owner if label else position, []).append(item)
    submissions, naming = [], Naming()
    for own in by_owner.values():
        attempts = _from_an_lms(own, labelled) if own[0].name in labelled else [_plain(own[0])]
        wanted = printable(attempts[-1].student.key).replace("\n", " ")
        unique = naming.unique(attempts[-1].student)
        for attempt in attempts:
            attempt.student = replace(attempt.student, key=unique.key, name=unique.name)
            if unique.key != wanted:
                attempt.flags.append(Note(GradeNote.SAME_NAME, detail=wanted))
        submissions += attempts
    return submissions


def _plain(item: _Item) -> Submission:
    name, parts = without_archive_suffix(item.name), () if item.children else (item.name,)
    return Submission(Student(name, "", name), [(item.files, parts)])


def _from_an_lms(items: list[_Item], labelled: dict[str, Label]) -> list[Submission]:
    own = [
        Labelled(label, item.files, () if item.children else (label.file,))
        for item in items
        for label in [labelled[item.name]]
    ]
    submissions = []
    for attempt in attempts_in(own):
        named = [each.label for each in attempt]
        last = max(named, key=lambda label: label.handed_in_at)
        key, late = key_for(last.name, last.id), any(label.late for label in named)
        student = Student(
            key, "", last.name, last.lms, last.id, late, last.handed_in_at, last.download_name
        )
        work = [(each.files, each.parts) for each in attempt if not each.label.is_receipt]
        submissions.append(Submission(student, work, named))
    return submissions
