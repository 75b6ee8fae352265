"""Which answers to one stage are alike, and whether that is worth a flag.

These limits were measured. Change them only on the answers that are set aside for tuning.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from math import fsum

from coursestaff.likeness.pieces import Answer, Pieces

SMALL = 100
"""Below this many pieces of code, answers are often alike by chance."""
_MOST, _NEARLY_ALL, _ALL = 0.8, 0.9, 0.97
_FILE_PIECES = 50
_HALF, _PHRASES = 0.5, 12
_ENOUGH, _ENOUGH_IF_IDENTICAL = 15, 5
_FAMILY = 0.6
_CROWD = 12
_CANDIDATES = 3
_UNFLAGGED = 10

Weigh = Callable[[Pieces], float]


@dataclass(frozen=True)
class Match:
    """How like another answer a student's is.

    Attributes:
        other: A student's slug or, if `public`, the title of a public answer.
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
    share: float
    weight: float
    same: bool
    small: bool
    wording: bool
    file: str = ""


class Circles:
    """The sets of students whom flagged pairs connect."""

    def __init__(self, matches: Iterable[Match] = ()) -> None:
        self._circles: dict[str, list[str]] = {}
        for match in matches:
            if match.flagged and not match.public:
                self.join(match)

    def of(self, student: str) -> list[str]:
        return self._circles.setdefault(student, [student])

    def join(self, match: Match) -> bool:
        """Connect a pair. Return whether they were apart."""
        few, many = sorted((self.of(match.student), self.of(match.other)), key=len)
        if apart := few is not many:
            many += few
            self._circles.update(dict.fromkeys(few, many))
        return apart


def find_matches(answers: Mapping[str, Answer], public: Mapping[str, Answer]) -> list[Match]:
    """Return the flagged matches and the closest others, each kind with the weightiest first.

    Whoever is flagged for a public answer is in no pair: that answer explains the likeness. Ten
    who are alike give the nine closest pairs that connect them, and not all 45.
    """
    copies, rest = [], {}
    for student, answer in answers.items():
        found = (_compare(student, answer, *each, len, public=True) for each in public.items())
        if flagged := [match for match in found if match.flagged]:
            copies.append(max(flagged, key=lambda match: (match.same, match.weight)))
        elif answer.code:
            rest[student] = answer
    known = frozenset().union(*(answer.everything for answer in public.values()))
    pairs, circles = sorted(_near_pairs(rest, known), key=_rank), Circles()
    alike = [match for match in pairs if match.flagged and circles.join(match)]
    others = (m for m in pairs if m.weight and circles.of(m.student) is not circles.of(m.other))
    return [*sorted(copies, key=_rank), *alike, *islice(others, _UNFLAGGED)]


def _rank(match: Match) -> tuple[float, float, str, str]:
    return -match.weight, -match.share - match.same, match.student, match.other


def _compare(
    student: str, one: Answer, name: str, other: Answer, weigh: Weigh, *, public: bool
) -> Match:
    """Compare two answers. Students whose files are equal have one and the same Answer."""
    code, strings = one.code & other.code, one.strings & other.strings
    code_weight, wording = weigh(code), weigh(strings | (one.comments & other.comments))
    weight = code_weight + wording
    same = one.outline == other.outline and bool(one.lines)
    share = 1 if same else _part(len(code), min(len(one.code), len(other.code)))
    # Short answers must also agree in their messages, and neither may be a mere part of the other.
    sizes = [len(each.code) + len(each.strings) for each in ((other,) if public else (one, other))]
    overall = _part(len(code) + len(strings), max(sizes))
    is_long = len(code) >= SMALL
    flagged = (
        (same and (public or weight >= (_ENOUGH_IF_IDENTICAL if one is other else _ENOUGH)))
        or (overall >= (_MOST if public else _NEARLY_ALL) and weight >= _ENOUGH)
        or (share >= _MOST and is_long and code_weight >= 2 * _ENOUGH)
        or (share >= _ALL and not public and code_weight >= 2 * _ENOUGH)
        or (share >= _HALF and wording >= _PHRASES)
    )
    file = ""
    if not flagged and (found := max(_alike_files(one, other, weigh), default=None)):
        flagged, (_, share, file, code) = True, found
    figures = round(share, 3), round(weight, 1), same, len(code) < SMALL, wording >= _PHRASES
    return Match(student, name, public, flagged, *figures, file)


def _alike_files(
    one: Answer, other: Answer, weigh: Weigh
) -> Iterator[tuple[int, float, str, Pieces]]:
    for name in one.files.keys() & other.files.keys():
        shared = one.files[name] & other.files[name]
        share = _part(len(shared), max(len(one.files[name]), len(other.files[name])))
        if share >= _NEARLY_ALL and len(shared) >= _FILE_PIECES and weigh(shared) >= _ENOUGH:
            yield len(shared), share, name, shared


def _part(some: int, whole: int) -> float:
    return some / whole if whole else 0


class _Index:
    """Finds who shares most with an answer. It keeps few holders of a piece, so time is linear."""

    def __init__(self) -> None:
        self._holders: dict[int, list[int]] = defaultdict(list)

    def add(self, position: int, pieces: Iterable[int]) -> None:
        for piece in pieces:
            if len(holders := self._holders[piece]) < _CROWD:
                holders.append(position)

    def nearest(self, pieces: Iterable[int]) -> list[int]:
        counts = Counter(chain.from_iterable(filter(None, map(self._holders.get, pieces))))
        return sorted(counts, key=lambda position: (-counts[position], position))


def _families(answers: Sequence[Answer], public: Pieces) -> list[int]:
    """Return the position of the first answer that each is much like, which may be its own.

    Short answers must be nearly equal. Otherwise all who follow the hints would be one family,
    and what they share would look rare.
    """
    index, firsts = _Index(), []
    own = [answer.code - public for answer in answers]
    for position, code in enumerate(own):
        least = _FAMILY if len(code) >= SMALL else _NEARLY_ALL
        for first in index.nearest(code)[:_CANDIDATES]:
            if len(code & own[first]) >= least * max(len(code), len(own[first])):
                break
        else:
            first = position
            index.add(position, code)
        firsts.append(first)
    return firsts


def _near_pairs(by_student: Mapping[str, Answer], public: Pieces) -> Iterator[Match]:
    """Compare each student with the few who are nearest."""
    students, answers = list(by_student), list(by_student.values())
    # Rarity counts families, so that ten who share one answer do not make it common.
    family = _families(answers, public)
    own = [answer.everything - public for answer in answers]
    held: dict[int, set[int]] = defaultdict(set)
    for first, pieces in zip(family, own, strict=True):
        held[first] |= pieces
    holders = Counter(chain.from_iterable(held.values()))

    def weigh(ours: int, pieces: Pieces) -> float:
        return fsum(1 / (1 + holders[piece] - ours) for piece in pieces - public)

    index, pairs = _Index(), set[tuple[int, int]]()
    twins: dict[object, int] = {}
    for b, answer in enumerate(answers):
        rare = [piece for piece in own[b] if holders[piece] <= _CROWD]
        equal = twins.setdefault(answer, b), twins.setdefault(answer.outline, b)
        nearest = index.nearest(rare)[:_CANDIDATES] if equal[0] == b else []
        pairs.update((a, b) for a in (*equal, family[b], *nearest) if a != b)
        if equal[0] == b:
            index.add(b, rare)
    for a, b in pairs:
        rarity = partial(weigh, len({family[a], family[b]}))
        yield _compare(students[a], answers[a], students[b], answers[b], rarity, public=False)
