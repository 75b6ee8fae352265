"""`blackjack simulate`: many rounds for each strategy, on every core."""

import json
import secrets
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from casino.errors import CasinoError, Crash
from casino.output import say, warn
from casino.session.plugin_errors import PluginError
from casino.settings import Settings
from casino.simulation import chart, compiled, report
from casino.simulation.entries import Contestant, enter
from casino.simulation.tally import RoundBatch, StrategyResults, Tally
from casino.simulation.tournament import Tournament, open_tournament
from casino.simulation.workers import Play, Workers
from coursekit.model.course import Course
from coursekit.model.files import printable

BATCH = 10_000
"""Rounds in one piece of work. It is fixed, so that `--jobs` cannot change a result."""

_FEWEST_STEPS = 200


def simulate(options: Namespace, settings: Settings) -> None:
    """Play and report. If a plugin fails, the others still play, and the exit status is 2."""
    if options.chart:
        chart.check(options.chart)
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(10**9))
    paths = options.entries or ()
    folders = [path for path in paths if path.is_dir()]
    if options.sandbox and not folders:
        raise CasinoError(
            "--sandbox is for a folder. Put the files in one, and give --plugin FOLDER."
        )
    with ExitStack() as stack:
        # What a student's code prints must not get into the JSON.
        stack.enter_context(redirect_stdout(sys.stderr))
        tournament = None
        if folders:
            kind = options.sandbox or "auto"
            tournament = stack.enter_context(open_tournament(folders, kind, options.jobs))
        entries, failures = enter(paths, options.strategy or (), tournament)
        for line in failures:
            warn(line)
        simulation = Simulation(
            settings,
            options.rounds,
            options.jobs,
            options.course,
            options.compile,
            failures,
            tournament,
        )
        runs = simulation.play(entries) if entries else []
    if failures and not runs:
        sys.exit(2)
    if options.json:
        say(json.dumps(report.as_json(runs, settings, failures)))
    else:
        for line in report.as_text(runs, settings):
            say(printable(line))
    if options.chart and runs:
        chart.draw(runs, settings, options.chart)
    if failures:
        sys.exit(2)


@dataclass
class Simulation:
    """How to play every entry.

    Attributes:
        course: The student's course, if the engine is theirs.
        failures: A line for each entry that failed, and so has no result.
        tournament: What runs the entries that came from a folder.
    """

    settings: Settings
    rounds: int
    jobs: int = 1
    course: Course | None = None
    compiling: bool = False
    failures: list[str] = field(default_factory=list)
    tournament: Tournament | None = None

    def play(self, entries: Sequence[Contestant]) -> list[StrategyResults]:
        """Play each entry in turn. After Ctrl-C, return what there is."""
        runs: list[StrategyResults] = []
        jobs, mine = min(self.jobs, -(-self.rounds // BATCH)), self.course is not None
        try:
            with ExitStack() as stack:
                plain = stack.enter_context(closing(Workers(jobs, mine=mine)))
                fast = (
                    compiled.start(self.settings, jobs, stack, mine=mine)
                    if self.compiling
                    else None
                )
                console = Console(stderr=True, quiet=not sys.stderr.isatty())
                bar = stack.enter_context(Progress(console=console, transient=True))
                task = bar.add_task("", total=self.rounds * len(entries))
                for place, entry in enumerate(entries):
                    runs.append(run := StrategyResults(entry.name, entry.own_moves))
                    try:
                        for _ in self._play_entry(entry, run, plain, fast):
                            done = place * self.rounds + run.tally.rounds
                            name = escape(printable(entry.name))
                            bar.update(task, description=name, completed=done)
                    except (PluginError, Crash) as error:
                        runs.pop()
                        self._fail(entry, error)
        except KeyboardInterrupt:
            warn("Stopped early. These are the rounds played so far.")
        return [run for run in runs if run.tally.rounds]

    def _play_entry(
        self, entry: Contestant, run: StrategyResults, plain: Workers, fast: Workers | None
    ) -> Iterator[None]:
        """Add batch after batch to `run`. The plain engine goes on where the compiled one fails."""
        settings = replace(self.settings, plugins=entry.plugins)
        yield
        why_not, play_plain = None, self._play_on(plain, entry)
        if fast is not None:
            try:
                play_fast = self._play_on(fast, entry)
                compiled.try_out(play_fast, play_plain, settings, entry.strategy)
                run.compiled = True
                batches = self._batches(settings, entry.strategy, 0)
                yield from _collect(play_fast(batches), run)
            except Crash as failure:
                run.compiled, why_not = False, str(failure).rstrip(".")
        batches = self._batches(settings, entry.strategy, run.tally.rounds)
        for _ in _collect(play_plain(batches), run):
            if why_not:  # Only now is it known that compiling was the cause.
                compiled.give_up(f"{entry.name} cannot use the compiled engine ({why_not})")
                why_not = None
            yield

    def _play_on(self, workers: Workers, entry: Contestant) -> Play:
        if entry.confined is None:
            return workers.play
        assert self.tournament is not None
        return partial(self.tournament.play, entry.confined, workers)

    def _batches(self, settings: Settings, strategy: str, played: int) -> Iterator[RoundBatch]:
        steps = (1000, 100, 10)
        step = next((each for each in steps if self.rounds >= _FEWEST_STEPS * each), 1)
        for done in range(played, self.rounds, BATCH):
            yield RoundBatch(
                settings, strategy, done // BATCH, min(BATCH, self.rounds - done), step
            )

    def _fail(self, entry: Contestant, error: Exception) -> None:
        line = f"{entry.name} failed: {error}" if isinstance(error, Crash) else str(error)
        if self.course is not None and isinstance(error, PluginError):
            from casino.session.faults import describe_failure

            line = str(describe_failure(self.course, error))  # Their engine may be the cause.
        if line not in self.failures:
            self.failures.append(line)
            warn(line)


def _collect(results: Iterator[list[Tally]], run: StrategyResults) -> Iterator[None]:
    started = time.perf_counter() - run.seconds
    for steps in results:
        run.seconds = time.perf_counter() - started
        run.add(steps)
        yield
