"""Tells a student's attempts apart, where a download holds them all."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from coursekit.handin.archives import Unpacker
from coursekit.handin.filenames import module_names
from coursekit.handin.formats import DAMAGE, Refused, SubmittedFile
from coursestaff.lms.protocol import Label

Files = Callable[[tuple[str, ...]], Iterator[SubmittedFile]]
"""Lists the files of one item of a download, with these parts in front of their paths."""


@dataclass(frozen=True)
class Labelled:
    """An item that an LMS named. `parts` is its path as the student had it."""

    label: Label
    files: Files
    parts: tuple[str, ...]


def attempts_in(items: Sequence[Labelled]) -> Iterator[list[Labelled]]:
    """Yield each attempt's items, the oldest first. Files from two attempts are never mixed.

    A download may be of several assignments. An attempt then has the latest at each of the others.
    """
    by_time: dict[tuple[str, str], list[Labelled]] = defaultdict(list)
    for item in items:
        by_time[item.label.handed_in_at, item.label.assignment].append(item)
    if len(by_time) == 1 or not all(time for time, _ in by_time):  # Then there is no order.
        yield list(items)
        return
    latest: dict[str, list[Labelled]] = {}
    for (_, assignment), attempt in sorted(by_time.items()):
        if _has_python(attempt):
            latest[assignment] = attempt
            yield [item for each in latest.values() for item in each]
        else:
            yield attempt


def _has_python(items: list[Labelled]) -> bool:
    entries = (entry for item in items for entry in item.files(item.parts))
    with suppress(Refused, *DAMAGE):
        return any(module_names(entry.parts[-1]) for entry in Unpacker().files(entries))
    return False
