"""A simulation's results, as text or as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise

from rich.cells import cell_len

from casino.settings import Settings
from casino.simulation.comparing import Difference, differences, ranked, threshold
from casino.simulation.tally import StrategyResults

_ALL_PAIRS_UP_TO = 4


def as_json(
    runs: Sequence[StrategyResults], settings: Settings, failures: Sequence[str]
) -> dict[str, object]:
    """Describe the runs in the order they were asked for. The first is also at the top level."""
    ranks = _ranks(runs)
    rows = [
        {
            "strategy": run.strategy,
            "rounds": run.tally.rounds,
            "house_edge_percent": run.tally.house_edge_percent,
            "standard_error_percent": run.tally.standard_error_percent,
            "rounds_per_second": run.rounds_per_second,
        }
        for run in runs
    ]
    return {
        "version": 1,
        "rules": settings.rules,
        "seed": settings.seed,
        **(rows[0] if rows else {"rounds": 0}),
        "results": [
            {**row, "rank": ranks[run.strategy], "compiled": run.compiled}
            for row, run in zip(rows, runs, strict=True)
        ],
        "ranking": [run.strategy for run in ranked(runs)],
        "differences": [asdict(each) for each in differences(runs)],
        "failures": list(failures),
    }


def as_text(runs: Sequence[StrategyResults], settings: Settings) -> Iterator[str]:
    """Yield the table of results and, if there are several, how they compare."""
    ranks = _ranks(runs)
    width = max([9, *(cell_len(run.strategy) + 1 for run in runs)])
    heading = f"{'Rounds':>14}{'House edge':>13}{'Standard error':>17}{'Rounds/s':>11}"
    yield ("Rank  " if len(runs) > 1 else "") + _padded("Strategy", width) + heading
    for run in ranked(runs):
        tally, rank = run.tally, f"{ranks[run.strategy]:>4}  " if len(runs) > 1 else ""
        yield (
            f"{rank}{_padded(run.strategy, width)}{tally.rounds:>14,}"
            f"{tally.house_edge_percent:>12.3f}%{tally.standard_error_percent:>16.3f}%"
            f"{run.rounds_per_second:>11,}"
        )
    rules = settings.rules.title()
    yield f"{rules} rules, seed {settings.seed}. A negative edge favours the player."
    if len(runs) > 1:
        for run in runs:
            if run.own_moves:
                yield f"{run.strategy} also had its own file's moves: {', '.join(run.own_moves)}."
        yield ""
        yield from _comparison(runs)


def _ranks(runs: Sequence[StrategyResults]) -> dict[str, int]:
    """Number the runs from 1. Equal edges share a rank."""
    edges = sorted(run.tally.house_edge_percent for run in runs)
    return {run.strategy: edges.index(run.tally.house_edge_percent) + 1 for run in runs}


def _comparison(runs: Sequence[StrategyResults]) -> Iterator[str]:
    names = [run.strategy for run in ranked(runs)]
    pairs = {(each.better, each.worse): each for each in differences(runs)}
    shown = list(pairs) if len(runs) <= _ALL_PAIRS_UP_TO else list(pairwise(names))
    labels = [f"{better} over {worse}" for better, worse in shown]
    width = max(map(cell_len, labels))
    yield f"{_padded('Difference', width)}{'Lead':>10}{'Standard error':>16}"
    for label, pair in zip(labels, shown, strict=True):
        each = pairs[pair]
        yield (
            f"{_padded(label, width)}{each.difference_percent:>9.3f}%"
            f"{each.standard_error_percent:>15.3f}%  {_verdict(each)}"
        )
    yield f"A lead is clear when it is more than {threshold(len(runs)):.1f} standard errors."
    rivals = [name for name in names[1:] if not pairs[names[0], name].clear]
    if not rivals:
        yield f"{names[0]} is clearly the best."
    else:
        more = f" and {len(rivals) - 5} more" if len(rivals) > 5 else ""
        yield f"The rounds are too few to tell {names[0]} from {', '.join(rivals[:5])}{more}."


def _verdict(difference: Difference) -> str:
    if difference.clear:
        return "clear"
    if difference.rounds_needed is None:
        return "too few rounds to tell" if difference.standard_error_percent else "the same results"
    return f"too few rounds to tell: needs about {difference.rounds_needed:,}"


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))
