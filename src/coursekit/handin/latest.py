"""Which of two copies of a file is the later one, where that is plain."""

import re
from collections.abc import Sequence

from coursekit.handin.filenames import copy_marks
from coursekit.handin.formats import SubmittedFile

_DATE = re.compile(
    r"(?<![0-9])(20[0-9]{2})[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3][0-9])"
    r"(?:[-_ T]+([0-2][0-9])[-_.:]?([0-5][0-9])(?:[-_.:]?([0-5][0-9]))?)?(?![0-9])"
)
_ATTEMPT = re.compile(
    r"(?i)(?<![a-z])(?:attempt|try|version|ver|v|revision|rev|draft|(?:re)?submission)"
    r"[ _#-]*([0-9]{1,3}(?:\.[0-9]{1,3})*)(?![0-9])"
)
_CANVAS_LAST_NUMBER = 7  # After `-7`, Canvas marks a copy with a random id.
_PLAIN_GAP_SECONDS = 60  # Files that were copied or unpacked together are closer than this.
_MOST_COMPARED = 100


def latest(entries: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    """Leave out each file of which another is plainly a later attempt."""
    if len(entries) > _MOST_COMPARED:
        return list(entries)
    kept = [one for one in entries if not any(is_later(other, one) for other in entries)]
    return kept or list(entries)


def is_later(one: SubmittedFile, other: SubmittedFile) -> bool:
    """Judge by the first part in which two paths differ."""
    pairs = zip(one.parts, other.parts, strict=False)
    mine, theirs = next(((a, b) for a, b in pairs if a != b), ("", ""))
    for pattern in (_DATE, _ATTEMPT):
        first, second = _numbers(pattern, mine), _numbers(pattern, theirs)
        if first and second and first != second:
            return first > second
    (name, marks), (other_name, other_marks) = copy_marks(mine), copy_marks(theirs)
    if name.lower() != other_name.lower() or "copy" in (marks + other_marks).lower():
        return False  # `hand - Copy.py` is as likely to be a backup.
    if saved_later(one, other) or saved_later(other, one):
        return saved_later(one, other)
    return _copy_number(marks) > _copy_number(other_marks)


def saved_later(one: SubmittedFile, other: SubmittedFile) -> bool:
    """Whether an archive's own record says so. A folder's times only tell when it was copied."""
    if one.saved is None or other.saved is None or one.nesting != other.nesting:
        return False
    return one.saved - other.saved > _PLAIN_GAP_SECONDS


def _numbers(pattern: re.Pattern[str], name: str) -> list[int]:
    found = pattern.search(name)
    return [int(n) for group in found.groups("0") for n in group.split(".")] if found else []


def _copy_number(marks: str) -> list[int]:
    if re.search(r"(?i)-[0-9a-f-]{36}", marks):
        return [_CANVAS_LAST_NUMBER + 1]
    return [int(number) for number in re.findall(r"[0-9]+", marks)]
