"""Ranks strategies, and says which differences are more than luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

from casino.simulation.tally import StrategyResults

FEWEST_ROUNDS = 200
"""With fewer, the standard error is itself too uncertain to call any difference clear."""

_FALSE_ALARMS = 0.05
_POWER = 0.8


@dataclass(frozen=True)
class Difference:
    """How much lower one strategy's house edge is than another's.

    Attributes:
        clear: Whether luck is too small to explain it.
        rounds_needed: If it is not clear, about how many rounds would show a true difference of
            this size, four times in five. None if it is clear, or zero.
    """

    better: str
    worse: str
    difference_percent: float
    standard_error_percent: float
    clear: bool
    rounds_needed: int | None


def ranked(runs: Sequence[StrategyResults]) -> list[StrategyResults]:
    """Return the runs, the best for the player first."""
    return sorted(runs, key=lambda run: run.tally.house_edge_percent)


def threshold(strategies: int) -> float:
    """Return how many standard errors make a difference clear.

    Among many pairs, some differ by luck. So the 1 in 20 chance of a false alarm is shared between
    them (Bonferroni's correction).
    """
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / max(1, math.comb(strategies, 2)))


def differences(runs: Sequence[StrategyResults]) -> list[Difference]:
    """Compare every pair, in the order of the ranking."""
    needed = threshold(len(runs))
    found = []
    for (better, ours), (worse, theirs) in combinations([(r, _luck(r)) for r in ranked(runs)], 2):
        gap = worse.tally.house_edge_percent - better.tally.house_edge_percent
        rounds = min(better.tally.rounds, worse.tally.rounds)
        if better.tally.rounds == worse.tally.rounds:
            # They were dealt from the same seeds, so some luck is shared. Taking one block from
            # the other cancels it, which adding the two variances would not.
            error = math.dist(ours, theirs) * math.sqrt(len(ours) / max(1, len(ours) - 1))
        else:  # Ctrl-C cut one short.
            error = math.hypot(*(run.tally.standard_error_percent for run in (better, worse)))
        clear = rounds >= FEWEST_ROUNDS and gap > needed * error
        more = None
        if gap and not clear:
            factor = ((needed + NormalDist().inv_cdf(_POWER)) * error / gap) ** 2
            more = _rounded_up(max(FEWEST_ROUNDS, rounds * factor))
        found.append(Difference(better.strategy, worse.strategy, gap, error, clear, more))
    return found


def _luck(run: StrategyResults) -> list[float]:
    """Return what each block adds to the error of the edge. It allows for bets of any size."""
    ratio = run.tally.net / run.tally.bet
    return [100 * (block.net - ratio * block.bet) / run.tally.bet for block in run.blocks]


def _rounded_up(number: float) -> int:
    """Keep two digits, since it is only an estimate."""
    unit: int = 10 ** (int(math.log10(number)) - 1)
    return math.ceil(number / unit) * unit
