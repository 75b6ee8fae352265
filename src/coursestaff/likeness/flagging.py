"""Which matches become flags, judged over all the stages, and which are only listed.

A stage has few natural answers, so two students may write much the same by chance. But chance
seldom picks the same partner again and again, so several close stages together can be a flag.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from statistics import fmean

from coursestaff.likeness.matching import ALL, Answers, Match

_STAGES = 3
_WEIGHT, _MUCH_WEIGHT = 40, 300
_CLOSEST = 10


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


def find_matches(stages: Mapping[str, Answers]) -> dict[str, list[Match]]:
    """Return each stage's flagged matches and then the rest, the weightiest first."""
    found = _compared(stages)
    close = defaultdict(list)
    for match in (match for matches in found.values() for match in matches if match.close):
        close[_sides(match)].append(match)
    flagged = {sides for sides, matches in close.items() if _is_enough(matches)}
    return {
        name: _listed(replace(m, flagged=m.close and _sides(m) in flagged) for m in matches)
        for name, matches in found.items()
    }


def _sides(match: Match) -> tuple[str, str, bool]:
    return match.student, match.other, match.public


def _compared(stages: Mapping[str, Answers]) -> dict[str, list[Match]]:
    """Compare the nearest in each stage. A pair that is close in one is compared in all."""
    pairs = {name: {p: each.pair(*p) for p in each.near_pairs()} for name, each in stages.items()}
    close = {pair for found in pairs.values() for pair, match in found.items() if match.close}
    found = {}
    for name, answers in stages.items():
        more = (pair for pair in close - pairs[name].keys() if answers.students.keys() >= {*pair})
        public = (match for match in answers.with_public() if match.close)
        found[name] = [*public, *pairs[name].values(), *(answers.pair(*pair) for pair in more)]
    return found


def _is_enough(close: list[Match]) -> bool:
    """Judge the stages in which one student is close to one other, or to one public answer."""
    weight = sum(match.weight for match in close)
    if any(match.flagged for match in close) or weight >= _MUCH_WEIGHT:
        return True
    closest = sorted((match.share for match in close), reverse=True)[:_STAGES]
    return len(close) >= _STAGES and fmean(closest) >= ALL and weight >= _WEIGHT


def _listed(matches: Iterable[Match]) -> list[Match]:
    """Keep the matches that tell something new.

    Whoever is flagged for a public answer is in no pair: that answer explains the likeness. Ten
    who are alike give the nine closest pairs that connect them, and not all 45.
    """
    ranked = sorted(matches, key=_rank)
    public: dict[str, Match] = {}
    for match in ranked:
        if match.public:
            public.setdefault(match.student, match)
    explained = {slug for slug, match in public.items() if match.flagged}
    pairs = [
        m for m in ranked if not m.public and m.weight and not explained & {m.student, m.other}
    ]
    circles = Circles()
    close = [match for match in pairs if match.close and circles.join(match)]
    others = (m for m in pairs if circles.of(m.student) is not circles.of(m.other))
    kept = [*public.values(), *close, *islice(others, _CLOSEST)]
    return sorted(kept, key=lambda match: not match.flagged)


def _rank(match: Match) -> tuple[bool, float, float, str, str]:
    return not match.flagged, -match.weight, -match.share - match.same, match.student, match.other
