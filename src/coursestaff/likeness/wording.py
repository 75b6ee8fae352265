"""The words for a likeness. They say what is alike, and never why."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from coursekit.handin.notes import Note
from coursekit.model.course import Stage
from coursestaff.ledger.notes import GradeNote
from coursestaff.likeness.comparison import Comparison
from coursestaff.likeness.flagging import Circles
from coursestaff.likeness.matching import Match
from coursestaff.likeness.material import REFERENCE


def public_title(name: str) -> str:
    if name == REFERENCE:
        return "the reference"
    return f"the public answer {name.partition('/')[2]}"


def amount(match: Match) -> str:
    """Say how much is shared."""
    code = "same code" if match.same else f"{int(match.share * 100)}%"
    if match.file:
        code += f" of {match.file}"
    return f"{code}, and wording" if match.wording else code


def flags(
    comparisons: Sequence[tuple[Stage, Comparison]], names: Mapping[str, str]
) -> dict[str, Note]:
    """Return one flag for each slug that has any, however many stages and pairs it is about."""
    places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for stage, comparison in comparisons:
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
            places[slug][other].append(f"{stage.noun} ({amount(match)})")
    return {slug: _flag(found) for slug, found in places.items()}


def _classmates(slug: str, match: Match, circle: int, names: Mapping[str, str]) -> str:
    closest = names[match.other if match.student == slug else match.student]
    more = circle - 2
    if more < 1:
        return f"the work of {closest}"
    return f"the work of {closest} and {more} {'other' if more == 1 else 'others'}"


def _flag(places: Mapping[str, list[str]]) -> Note:
    likes = "; ".join(f"{other} in {_listed(stages)}" for other, stages in places.items())
    return Note(GradeNote.LIKENESS, detail=f"resembles {likes}.")


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
