"""How alike the answers to one stage are.

These limits were measured. Change them only on the answers that are set aside for tuning.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import fsum

from coursestaff.likeness.pieces import Answer, Pieces

SMALL = 150
"""Below this many pieces of code, answers are often alike by chance."""
ALL = 0.97
_MOST, _NEARLY_ALL = 0.8, 0.9
_FEWEST = 15
_FILE_PIECES = 50
_HALF, _PHRASES = 0.5, 12
_ENOUGH = 30
_SAMPLE = 20
_CROWD = 12
_CANDIDATES = 3

Weigh = Callable[[Pieces], float]


@dataclass(frozen=True)
class Match:
    """How like another answer a student's is.

    Attributes:
        other: A student's slug or, if `public`, the title of a public answer.
        flagged: Whether chance is too poor an explanation. `flagging.py` has the last word.
        close: Whether most of the code is shared, which in a short stage honest work often is.
        share: How much of the shorter answer's code the other has too, from 0 to 1.
        weight: The count of shared pieces. Between students, a common piece counts for less.
        same: Whether the two differ only in names, wording, layout and order.
        small: Whether they share so little code that it may be chance.
        wording: Whether they share many words of their messages or comments.
        file: The one file that `share` is for, if only that is alike.
    """

    student: str
    other: str
    public: bool
    flagged: bool
    close: bool
    share: float
    weight: float
    same: bool
    small: bool
    wording: bool
    file: str = ""


class Answers:
    """All the answers to one stage: the students' by slug, and the public ones by title."""

    def __init__(self, students: Mapping[str, Answer], public: Mapping[str, Answer]) -> None:
        self.students, self.public = students, public
        self._known = frozenset().union(*(answer.everything for answer in public.values()))
        # Rarity counts families, so that ten who share one answer do not make it common.
        self._family = _families(students, self._known)
        held: dict[str, set[int]] = defaultdict(set)
        for slug, answer in students.items():
            held[self._family[slug]] |= answer.everything - self._known
        self._holders = Counter(chain.from_iterable(held.values()))
        # In a small class, a piece that most people would write looks as rare as any other.
        self._knows_rarity = len(held) >= _SAMPLE

    def with_public(self) -> Iterator[Match]:
        """Compare each student with each public answer."""
        for slug, answer in self.students.items():
            for title, other in self.public.items():
                yield _compare(slug, answer, title, other, len, public=True)

    def pair(self, a: str, b: str) -> Match:
        """Compare two students."""
        weigh = partial(self._weigh, len({self._family[a], self._family[b]}))
        match = _compare(a, self.students[a], b, self.students[b], weigh, public=False)
        is_rare = self._knows_rarity and match.share >= ALL and match.weight >= _ENOUGH
        # The weight is that of the whole stage, so it says nothing of one file.
        return replace(match, flagged=True) if is_rare and match.close and not match.file else match

    def near_pairs(self) -> set[tuple[str, str]]:
        """Pair each student with the few who are nearest. A pair is in alphabetical order."""
        index, pairs = _Index(), set[tuple[str, str]]()
        twins: dict[object, str] = {}
        for b, answer in self.students.items():
            rare = [piece for piece in answer.everything if 0 < self._holders[piece] <= _CROWD]
            equal = twins.setdefault(answer, b), twins.setdefault(answer.outline, b)
            near = (*equal, self._family[b], *index.nearest(rare))
            pairs.update((min(a, b), max(a, b)) for a in near if a != b)
            if equal[0] == b:
                index.add(b, rare)
        return pairs

    def _weigh(self, ours: int, pieces: Pieces) -> float:
        return fsum(1 / (1 + self._holders[piece] - ours) for piece in pieces - self._known)


def _compare(
    student: str, one: Answer, name: str, other: Answer, weigh: Weigh, *, public: bool
) -> Match:
    """Compare two answers, and flag them if this stage alone is evidence enough."""
    code = one.code & other.code
    words = (one.strings & other.strings) | (one.comments & other.comments)
    weight, wording = weigh(code | words), weigh(words) >= _PHRASES
    same = one.outline == other.outline and bool(code)
    share = 1 if same else _part(len(code), min(len(one.code), len(other.code)))
    file = ""
    if share < _MOST and (found := max(_alike_files(one, other), default=None)):
        _, share, file, code = found
    close = share >= _MOST and len(code) >= _FEWEST
    small = len(code) < SMALL
    needed = _ENOUGH if share >= ALL else SMALL
    flagged = (close and not small and weigh(code) >= needed) or (share >= _HALF and wording)
    figures = round(share, 3), round(weight, 1), same, small, wording
    return Match(student, name, public, flagged, close or flagged, *figures, file)


def _alike_files(one: Answer, other: Answer) -> Iterator[tuple[int, float, str, Pieces]]:
    for name in one.files.keys() & other.files.keys():
        shared = one.files[name] & other.files[name]
        share = _part(len(shared), max(len(one.files[name]), len(other.files[name])))
        if share >= _NEARLY_ALL and len(shared) >= _FILE_PIECES:
            yield len(shared), share, name, shared


def _part(some: int, whole: int) -> float:
    return some / whole if whole else 0


class _Index:
    """Finds who shares most with an answer. It keeps few holders of a piece, so time is linear."""

    def __init__(self) -> None:
        self._holders: dict[int, list[str]] = defaultdict(list)

    def add(self, slug: str, pieces: Iterable[int]) -> None:
        for piece in pieces:
            if len(holders := self._holders[piece]) < _CROWD:
                holders.append(slug)

    def nearest(self, pieces: Iterable[int]) -> list[str]:
        counts = Counter(chain.from_iterable(filter(None, map(self._holders.get, pieces))))
        return sorted(counts, key=lambda slug: (-counts[slug], slug))[:_CANDIDATES]


def _families(answers: Mapping[str, Answer], public: Pieces) -> dict[str, str]:
    """Return, for each student, the first whose answer theirs is much like. It may be their own.

    The two must be nearly equal. Otherwise all who follow the hints would be one family,
    and what they share would look rare.
    """
    index, firsts = _Index(), {}
    own = {slug: answer.code - public for slug, answer in answers.items()}
    for slug, code in own.items():
        for first in index.nearest(code):
            if len(code & own[first]) >= _NEARLY_ALL * max(len(code), len(own[first])):
                break
        else:
            first = slug
            index.add(slug, code)
        firsts[slug] = first
    return firsts
