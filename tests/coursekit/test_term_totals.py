"""A student's total, what it drops, and who is falling behind."""

import random
from itertools import combinations
from pathlib import Path

import pytest

from coursestaff.ledger.standings import Standing
from coursestaff.term.settings import AssignmentSettings, Term
from coursestaff.term.totals import line_of

MISSING, EXCUSED = Standing(0, 100, absent=True), Standing(0, 100, excused=True)


def line(scores, weights=None, drop=0, fixed=()):
    """Assignments are named a, b, c and so on. A number is a percentage."""
    standings = {
        name: score if isinstance(score, Standing) else Standing(score, 100)
        for name, score in zip("abcdefg", scores, strict=False)
    }
    assignments = {
        name: AssignmentSettings(weight=weight, can_drop=name not in fixed)
        for name, weight in zip(standings, weights or [1] * len(scores), strict=True)
    }
    return line_of(Term(Path(), assignments, drop_lowest=drop), "Ada", standings)


@pytest.mark.parametrize(
    ("found", "total", "dropped"),
    [
        (line([100, Standing(20, 40)], [1, 3]), 62.5, ""),
        (line([80, EXCUSED, MISSING]), 40, ""),
        (line([80, 0], [1, 0], drop=1), 80, ""),
        (line([EXCUSED, 50], [1, 0]), None, ""),
        (line([80, MISSING, 60], drop=1), 70, "b"),
        (line([50, 60, 100], [1, 10, 10], drop=1), 95.45, "b"),
        (line([30, 40, 50], drop=9), 50, "ab"),
        (line([30, 100], drop=1, fixed="b"), 65, ""),
        (line([80, 90, 10], drop=1, fixed="c"), 60, ""),
        (line([70, 70, 70], [0.1, 0.2, 0.7], drop=1), 70, ""),
    ],
)
def test_a_total_is_the_weighted_mean_of_what_counts(found, total, dropped):
    assert (found.total, found.dropped) == (total, set(dropped))


def test_no_other_choice_of_drops_is_better_and_a_higher_score_never_costs():
    rng = random.Random(20)
    for _ in range(300):
        names = "abcdefg"[: rng.randint(1, 7)]
        scores = [rng.choice([0, 100, rng.uniform(0, 110), rng.uniform(40, 90)]) for _ in names]
        weights = [rng.choice([0.1, 1, 5, 30]) for _ in names]
        drop, fixed = rng.randint(0, 4), [name for name in names if rng.random() < 0.3]
        free = [name for name in names if name not in fixed]
        means = {}
        for count in range(min(drop, max(len(free) - 1, 0)) + 1):
            for gone in combinations(free, count):
                kept = [n for n, name in enumerate(names) if name not in gone]
                weighted = sum(scores[n] * weights[n] for n in kept)
                means[frozenset(gone)] = weighted / sum(weights[n] for n in kept)
        found = line(scores, weights, drop, fixed)
        assert found.total == pytest.approx(max(means.values()), abs=0.0051)
        assert means[found.dropped] == pytest.approx(max(means.values()))
        assert line(scores[::-1], weights[::-1], drop).total == line(scores, weights, drop).total
        scores[rng.randrange(len(names))] += rng.uniform(0, 30)
        assert line(scores, weights, drop, fixed).total >= found.total


@pytest.mark.parametrize(
    ("scores", "why"),
    [
        ([60, 60], []),
        ([MISSING, 100, 100], []),
        ([100, 100, 59], []),
        ([59], ["total of 59%"]),
        ([100, 100, MISSING, 100, EXCUSED], ["nothing for c"]),
        ([100, 50, 59], ["under 60% in b and c"]),
        ([100, 50, Standing(59, 100, pending=True)], []),
        ([100, 100, Standing(70, 100, absent=True)], []),
    ],
)
def test_who_is_falling_behind(scores, why):
    assert line(scores).behind == why
