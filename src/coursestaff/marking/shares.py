"""Who marks whom."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from coursekit.model.errors import CourseError
from coursestaff.ledger.grades import Grade
from coursestaff.marking.markbook import MarkBook
from coursestaff.marking.marks import REFEREE
from coursestaff.marking.work import names_of, student_id

_MOST_GRADERS, _LONGEST_NAME = 100, 60


def read_graders(typed: str, known: Sequence[str]) -> list[str]:
    """Read --graders. A name that is `known` keeps its spelling, and so its saved marks."""
    spelling = {name.casefold(): name for name in known}
    parts = (
        " ".join(part.split()) for part in re.split("[,;]", unicodedata.normalize("NFC", typed))
    )
    names = [spelling.get(part.casefold(), part) for part in parts if part]
    if not 0 < len(names) <= _MOST_GRADERS:
        raise CourseError(f"--graders takes from 1 to {_MOST_GRADERS} names, such as A,B.")
    pages = Counter(map(file_name, names))
    for name in names:
        if not file_name(name) or len(name) > _LONGEST_NAME or not name.isprintable():
            raise CourseError(
                f"--graders cannot take {name[:80]!r}. A name needs a letter or a digit, and has "
                f"{_LONGEST_NAME} characters at most."
            )
        if file_name(name) == REFEREE:
            raise CourseError(f"--graders: {name} is the name of another page. Choose another.")
        if pages[file_name(name)] > 1:
            raise CourseError(f"--graders has two names like {name}. Make them differ more.")
    return names


def file_name(grader: str) -> str:
    """Return a grader's name as part of the name of a file."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in grader.casefold())
    return "-".join("".join(kept).split())


def page_ids(book: MarkBook, grades: Sequence[Grade]) -> dict[str, str]:
    """Return each student's id by their key. One whose key has changed keeps the id they had."""
    holders = Counter(name for grade in grades for name in names_of(grade))
    found = {}
    for grade in grades:
        key, *others = names_of(grade)
        own = [key, *(name for name in others if holders[name] == 1)]
        ids = [student_id(book.class_id, name) for name in own]
        found[key] = next((each for each in ids if each in book.shares), ids[0])
    return found


def varied(findings: Mapping[str, Sequence[str]]) -> list[str]:
    """Choose students for every grader: with the fewest findings, the median and the most."""
    ranked = sorted(findings, key=lambda student: (len(findings[student]), student))
    middle = len(ranked) // 2
    return sorted({*ranked[:1], *ranked[middle : middle + 1], *ranked[-1:]})


def share_out(
    findings: Mapping[str, Sequence[str]],
    graders: Sequence[str],
    earlier: Mapping[str, str],
    *,
    rebalance: bool = False,
    marked: Collection[str] = (),
) -> dict[str, str]:
    """Give each student a grader, in equal numbers, with the same findings side by side.

    `findings` has the kinds of finding of each student. A student keeps their `earlier` grader.
    To `rebalance`, a grader with too many gives up some, though none that is `marked`.
    """
    count = Counter(kind for kinds in findings.values() for kind in set(kinds))

    def commonest_first(student: str) -> tuple[list[tuple[int, str]], str]:
        return sorted((-count[kind], kind) for kind in set(findings[student])), student

    students = sorted(findings, key=commonest_first)
    shares = {grader: [s for s in students if earlier.get(s) == grader] for grader in graders}
    if rebalance:
        even, extra = divmod(len(students), len(graders))
        for place, share in enumerate(sorted(shares.values(), key=len, reverse=True)):
            share.sort(key=lambda student: student not in marked)
            size = even + 1 if place < extra else even
            share[:] = [s for n, s in enumerate(share) if n < size or s in marked]
    placed = {student for share in shares.values() for student in share}
    waiting = [student for student in students if student not in placed]
    sizes = {grader: len(share) for grader, share in shares.items()}
    for _ in waiting:
        sizes[min(sizes, key=sizes.__getitem__)] += 1
    for grader, share in shares.items():
        room = sizes[grader] - len(share)
        share += waiting[:room]
        del waiting[:room]
    # Someone who is missing from this grading may be back in the next.
    return {**earlier, **{student: grader for grader, share in shares.items() for student in share}}
