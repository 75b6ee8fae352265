"""`blackjack simulate`, from its options to its output."""

import json
import secrets
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from dataclasses import replace

from casino.output import say, warn
from casino.settings import Settings
from casino.simulation import chart, report
from casino.simulation.entries import enter
from casino.simulation.simulator import Simulation
from coursekit.model.files import printable


def simulate(options: Namespace, settings: Settings) -> None:
    """Play and report. If a plugin fails, the others still play, and the exit status is 2."""
    if options.chart:
        chart.check(options.chart)
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(10**9))
    with redirect_stdout(sys.stderr):  # What a student's code prints must not get into the JSON.
        entries, failures = enter(options.entries or (), options.strategy or ())
        for line in failures:
            warn(line)
        simulation = Simulation(
            settings, options.rounds, options.jobs, options.course, options.compile, failures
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
