"""The words for a likeness. They say what is alike, and never why."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from coursestaff.ledger.notes import LIKENESS
from coursestaff.likeness.comparison import Comparison
from coursestaff.likeness.matching import Circles, Match
from coursestaff.likeness.material import REFERENCE

BY_CHANCE = 100
"""The highest percentage that two separately written short answers share in the benchmark."""
CAUTION = f"separately written answers this short have shared up to {BY_CHANCE}%"


def public_title(name: str) -> str:
    if name == REFERENCE:
        return "the reference"
    return f"the public answer {name.partition('/')[2]}"


def amount(match: Match) -> str:
    """Say how much is shared."""
    code = "same code" if match.same else f"{int(match.share * 100)}%"
    return code + f" of {match.file}" * bool(match.file) + ", and wording" * match.wording


def flags(comparisons: Sequence[Comparison], names: Mapping[str, str]) -> dict[str, str]:
    """Return one flag for each slug that has any, however many stages and pairs it is about."""
    places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    small: dict[str, list[str]] = defaultdict(list)
    for comparison in comparisons:
        noun = comparison.stage.noun
        circles = Circles(comparison.matches)
        closest: dict[str, Match] = {}
        for match in filter(lambda match: match.flagged, comparison.matches):
            for slug in (match.student,) if match.public else (match.student, match.other):
                closest.setdefault(slug, match)
        for slug, match in closest.items():
            if match.public:
                other = public_title(match.other)
            else:
                other = _classmates(slug, match, len(circles.of(slug)), names)
            places[slug][other].append(f"{noun} ({amount(match)})")
            if match.small:
                small[slug].append(noun)
    return {slug: _flag(found, small[slug]) for slug, found in places.items()}


def _classmates(slug: str, match: Match, circle: int, names: Mapping[str, str]) -> str:
    closest = names[match.other if match.student == slug else match.student]
    more = circle - 2
    return f"the work of {closest}" + f" and {more} other{'s' * (more > 1)}" * (more > 0)


def _flag(places: Mapping[str, list[str]], small: list[str]) -> str:
    likes = "; ".join(f"{other} in {_listed(stages)}" for other, stages in places.items())
    where = "here" if len(small) == sum(map(len, places.values())) else f"in {_listed(small)}"
    caution = f" Code alone is weak evidence {where}: {CAUTION}." if small else ""
    return f"{LIKENESS}resembles {likes}.{caution}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
