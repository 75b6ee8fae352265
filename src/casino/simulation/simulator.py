"""`blackjack simulate`: many rounds on every core, and the house edge that they show."""

import json
import multiprocessing
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from casino.output import say
from casino.session import engine
from casino.settings import Settings
from casino.simulation.tally import Tally

BATCH = 10_000
"""Rounds in one piece of work. It is fixed, so that `--jobs` cannot change a result."""

_BatchArguments = tuple[Settings, str, int, int]


@dataclass
class StrategyTally:
    """What one strategy has come to so far."""

    strategy: str
    tally: Tally
    seconds: float = 0

    def to_json(self) -> dict[str, object]:
        return {
            "strategy": self.strategy,
            "rounds": self.tally.rounds,
            "house_edge_percent": self.tally.house_edge_percent,
            "standard_error_percent": self.tally.standard_error_percent,
            "rounds_per_second": round(self.tally.rounds / self.seconds),
        }


def simulate(
    settings: Settings, strategies: Sequence[str], rounds: int, jobs: int, *, mine: bool
) -> list[StrategyTally]:
    """Play `rounds` with each strategy in turn. After Ctrl-C, return what there is."""
    results = [StrategyTally(name, Tally()) for name in strategies]
    jobs = min(jobs, -(-rounds // BATCH))
    try:
        with ExitStack() as stack:
            pool = None
            if jobs > 1:
                context = multiprocessing.get_context("spawn")
                # Workers inherit this, so that Ctrl-C is heard here alone.
                handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
                pool = stack.enter_context(context.Pool(jobs, _start_worker, (mine,)))
                signal.signal(signal.SIGINT, handler)
            bar = None
            if sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            for result in results:
                task = bar.add_task(result.strategy, total=rounds) if bar else None
                started = time.perf_counter()
                batches = _batches(settings, result.strategy, rounds)
                for tally in pool.imap(_play, batches) if pool else map(_play, batches):
                    result.seconds = time.perf_counter() - started
                    result.tally += tally
                    if bar and task is not None:
                        bar.advance(task, tally.rounds)
    except KeyboardInterrupt:
        print("Stopped early. These are the rounds played so far.", file=sys.stderr)
    return [result for result in results if result.tally.rounds]


def show(results: Sequence[StrategyTally], settings: Settings, *, as_json: bool) -> None:
    """Print the results. In JSON, the first strategy's figures are also at the top level."""
    if as_json:
        rows = [result.to_json() for result in results]
        about = {"version": 1, "rules": settings.rules, "seed": settings.seed}
        print(json.dumps({**about, **(rows[0] if rows else {"rounds": 0}), "results": rows}))
        return
    say(f"{'Strategy':<9}{'Rounds':>14}{'House edge':>13}{'Standard error':>17}{'Rounds/s':>11}")
    for result in results:
        tally = result.tally
        say(
            f"{result.strategy:<9}{tally.rounds:>14,}{tally.house_edge_percent:>12.3f}%"
            f"{tally.standard_error_percent:>16.3f}%{tally.rounds / result.seconds:>11,.0f}"
        )
    say(
        f"{settings.rules.title()} rules, seed {settings.seed}. A negative edge favours the player."
    )


def _batches(settings: Settings, strategy: str, rounds: int) -> Iterator[_BatchArguments]:
    for number, done in enumerate(range(0, rounds, BATCH)):
        yield settings, strategy, number, min(BATCH, rounds - done)


def _start_worker(mine: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    engine.load(mine)


def _play(batch: _BatchArguments) -> Tally:
    from casino.simulation.batch import play_batch

    return play_batch(*batch)
