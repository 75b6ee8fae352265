"""Which of a student's attempts is graded, where a download holds them all."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from coursekit.handin.archives import Unpacker
from coursekit.handin.filenames import module_names
from coursekit.handin.formats import DAMAGE, Refused, SubmittedFile
from coursekit.handin.notes import Note
from coursestaff.ledger.notes import GradeNote
from coursestaff.lms.protocol import Label

Files = Callable[[tuple[str, ...]], Iterator[SubmittedFile]]
"""Lists the files of one item of a download, with these parts in front of their paths."""


@dataclass(frozen=True)
class Labelled:
    """An item that an LMS named. `parts` is its path as the student had it."""

    label: Label
    files: Files
    parts: tuple[str, ...]


@dataclass
class Attempt:
    """The items to grade, with what the student and the instructor should know of the choice."""

    items: list[Labelled] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    flags: list[Note] = field(default_factory=list)


def latest_attempt(items: Sequence[Labelled], exercises: Collection[str]) -> Attempt:
    """Take the latest attempt at each assignment. Files from two attempts are never mixed."""
    assignments: dict[str, dict[str, list[Labelled]]] = defaultdict(lambda: defaultdict(list))
    for item in items:
        assignments[item.label.assignment][item.label.handed_in_at].append(item)
    chosen = Attempt()
    for attempts in assignments.values():
        if len(attempts) == 1 or "" in attempts:  # Without every time, there is no order.
            chosen.items += (item for attempt in attempts.values() for item in attempt)
        else:
            _choose(chosen, attempts, exercises)
    return chosen


def _choose(
    chosen: Attempt, attempts: dict[str, list[Labelled]], exercises: Collection[str]
) -> None:
    held = {time: _python_files(items) for time, items in attempts.items()}
    # A comment or a PDF that is sent afterwards does not take back the code.
    time = max(attempts, key=lambda time: (held[time] != set(), time))
    chosen.items += attempts[time]
    when = time.replace("T", " ")[:16]
    kind = GradeNote.LATEST_ATTEMPT if time == max(attempts) else GradeNote.LATEST_WITH_CODE
    chosen.notes.append(Note(kind, count=len(attempts), detail=when))
    earlier = {name for names in held.values() for name in names or () if name in exercises}
    if lost := tuple(sorted(earlier - (held[time] or set()))):
        chosen.notes.append(Note(GradeNote.ONLY_EARLIER, lost))
        chosen.flags.append(Note(GradeNote.LATEST_LACKS, lost))


def _python_files(items: list[Labelled]) -> set[str] | None:
    """Return the plain names of an attempt's Python files, or None if damage may hide some."""
    unpacker = Unpacker()
    entries = (entry for item in items for entry in item.files(item.parts))
    with suppress(Refused, *DAMAGE):
        stems = (module_names(entry.parts[-1])[-1:] for entry in unpacker.files(entries))
        names = {f"{stem.lower()}.py" for found in stems for stem in found}
        return None if unpacker.unread and not names else names
    return None
