"""Each student's line through a term: their total, and whether they are falling behind."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from coursestaff.ledger.standings import Standing
from coursestaff.term.settings import Term

LOW = 60
RULE = (
    f"A student is falling behind if their total is under {LOW}%, if they handed in nothing for "
    f"one of their last two assignments, or if both of those are final and under {LOW}%."
)


@dataclass(frozen=True)
class Line:
    """A student's standings by assignment, their total in percent, and why they are behind."""

    student: str
    standings: Mapping[str, Standing]
    total: float | None
    dropped: frozenset[str]
    behind: list[str]

    @property
    def slip_days(self) -> int:
        return sum(standing.slip_days for standing in self.standings.values())

    @property
    def pending(self) -> list[str]:
        """The assignments whose grades are not final."""
        return [name for name, each in self.standings.items() if each.pending and not each.excused]


def is_missing(standing: Standing) -> bool:
    """Whether nothing was handed in, and nothing was decided in its place."""
    return standing.absent and not standing.excused and not standing.total


def lines_of(term: Term, graded: Mapping[str, Mapping[str, Standing]]) -> list[Line]:
    """Return a line for everyone in any assignment. One that does not list them is missing."""
    students = sorted({key for each in graded.values() for key in each})
    absent = Standing(0, 100, absent=True)
    return [
        line_of(term, key, {name: each.get(key, absent) for name, each in graded.items()})
        for key in sorted(students, key=str.casefold)
    ]


def line_of(term: Term, student: str, standings: Mapping[str, Standing]) -> Line:
    """Work out one student's line from their standings, which are in the order of the deadlines."""
    counted = {n: s for n, s in standings.items() if term.assignments[n].weight and not s.excused}
    if not counted:
        return Line(student, standings, None, frozenset(), [])
    total, dropped = _best_total(term, counted)
    total = round(total, 2)
    return Line(student, standings, total, dropped, _why_behind(total, counted))


def _best_total(term: Term, counted: Mapping[str, Standing]) -> tuple[float, frozenset[str]]:
    """Return the highest weighted mean that dropping can give, and what it drops.

    The lowest percentage is not always the one to drop: a heavier one may cost more. So drop those
    that pull the mean down most, and choose again by the new mean until it stops rising.
    """
    percent = {name: Fraction(standing.percent) for name, standing in counted.items()}
    weight = {name: Fraction(term.assignments[name].weight) for name in counted}
    droppable = [name for name in counted if term.assignments[name].can_drop]
    most = min(term.drop_lowest, len(droppable) - 1)

    def mean_without(dropped: frozenset[str]) -> Fraction:
        kept = counted.keys() - dropped
        return Fraction(sum(weight[n] * percent[n] for n in kept), sum(weight[n] for n in kept))

    dropped = frozenset[str]()
    while True:
        mean = mean_without(dropped)
        pull = {n: weight[n] * (percent[n] - mean) for n in droppable if percent[n] < mean}
        worst = frozenset(sorted(pull, key=pull.__getitem__)[:most])
        if mean_without(worst) <= mean:
            return float(mean), dropped
        dropped = worst


def _why_behind(total: float, counted: Mapping[str, Standing]) -> list[str]:
    last = dict(list(counted.items())[-2:])
    reasons = [f"total of {total:g}%"] if total < LOW else []
    if missing := [name for name, standing in last.items() if is_missing(standing)]:
        reasons.append(f"nothing for {' or '.join(missing)}")
    elif len(last) == 2 and all(each.percent < LOW and not each.pending for each in last.values()):
        reasons.append(f"under {LOW}% in {' and '.join(last)}")
    return reasons
