"""The simulator on one core, plain and compiled, beside blackjack-gui 1.8.1.

Times are processor time of whole commands, their child processes included. Windows does not
report that, so run this on Linux or macOS.
"""

import cProfile
import json
import os
import pstats
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from measuring import run, script

from casino.session import engine
from casino.settings import Settings
from casino.simulation.tally import RoundBatch

ROUNDS = 300_000
REPEATS = 5
OVER_PLAIN, OVER_THEIRS = 3, 2.5


def seconds(command: Sequence[object], folder: Path) -> float:
    """Return the processor time of a command, with all its output thrown away."""
    before = os.times()
    run(command, folder)
    after = os.times()
    return (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )


def ours(*options: object) -> list[str]:
    """Return a command that simulates on one core."""
    return [script("blackjack"), "simulate", "--jobs", "1", "--seed", "1", *map(str, options)]


def check_that_compiling_changes_no_result() -> None:
    """Stop unless the compiled engine really runs, and gives the plain engine's figures."""
    options = ("--json", "--strategy", "all", "--rounds", 20_000)
    plain, compiled = (
        json.loads(subprocess.check_output(ours(*options, *more))) for more in ((), ("--compile",))
    )
    if not all(row["compiled"] for row in compiled["results"]):
        raise SystemExit("The engine was not compiled.")
    if plain["differences"] != compiled["differences"]:
        raise SystemExit("The compiled engine gives other results.")


def main() -> int:
    """Time the commands in turn. Return 1 if the compiled engine misses either aim."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["BLACKJACK_CACHE_DIR"] = name
        run([sys.executable, "-m", "pip", "install", "--target", folder, "blackjack-gui==1.8.1"])
        if not (folder / "blackjack_gui").is_dir():
            raise SystemExit("pip could not install blackjack-gui 1.8.1.")
        print(f"The build: {seconds(ours('--compile', '--rounds', 1), folder):.0f} s")
        check_that_compiling_changes_no_result()
        theirs = [sys.executable, "-m", "blackjack_gui.blackjack", "--cli", "--ai"]
        theirs += ["--n-games", str(ROUNDS), "--stack", "10000000"]
        commands = {
            "compiled": ours("--rounds", ROUNDS, "--compile"),
            "plain": ours("--rounds", ROUNDS),
            # By default it logs every card, which takes most of its time.
            "blackjack-gui, log off": [*theirs, "--loglevel", "INFO"],
            "hilo, compiled": ours("--rounds", ROUNDS, "--strategy", "hilo", "--compile"),
            "hilo, plain": ours("--rounds", ROUNDS, "--strategy", "hilo"),
        }
        turns = [[seconds(each, folder) for each in commands.values()] for _ in range(REPEATS)]
    medians = map(statistics.median, zip(*turns, strict=True))
    speed = {label: ROUNDS / median for label, median in zip(commands, medians, strict=True)}
    for label, each in speed.items():
        print(f"{label:<24}{each:>9,.0f} rounds a second")
    over_plain = speed["compiled"] / speed["plain"]
    over_theirs = speed["compiled"] / speed["blackjack-gui, log off"]
    print(f"Compiled: {over_plain:.2f} times plain, and {over_theirs:.2f} times blackjack-gui")
    print(f"With hilo: {speed['hilo, compiled'] / speed['hilo, plain']:.2f} times plain")
    for rounds in (100_000, 1_000_000):
        cost = run([script("blackjack"), "simulate", "--rounds", rounds], memory=True)
        print(f"Largest process over {rounds:,} rounds: {cost.largest_process:.0f} MB")

    engine.load(mine=False)
    from casino.simulation.batch import play_batch

    with cProfile.Profile() as profile:
        play_batch(RoundBatch(Settings(seed=1), "basic", 0, 20_000, 1000))
    pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(10)
    return 0 if over_plain >= OVER_PLAIN and over_theirs >= OVER_THEIRS else 1


if __name__ == "__main__":
    sys.exit(main())
