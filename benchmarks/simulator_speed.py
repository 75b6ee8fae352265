"""The simulator on one core beside blackjack-gui 1.8.1, and where its time goes."""

import cProfile
import pstats
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import run, script

from casino.session import engine
from casino.settings import Settings

ROUNDS = 100_000
REPEATS = 5


def main() -> None:
    """Time the whole commands in turn, with all output thrown away."""
    ours = [script("blackjack"), "simulate", "--jobs", 1, "--rounds", ROUNDS]
    with tempfile.TemporaryDirectory() as folder:
        run([sys.executable, "-m", "pip", "install", "--target", folder, "blackjack-gui==1.8.1"])
        if not Path(folder, "blackjack_gui").is_dir():
            raise SystemExit("pip could not install blackjack-gui 1.8.1.")
        theirs = [sys.executable, "-m", "blackjack_gui.blackjack", "--cli", "--ai"]
        theirs += ["--n-games", str(ROUNDS), "--stack", "10000000"]
        # By default it logs every card, which takes most of its time. So measure it both ways.
        commands = [ours, theirs, [*theirs, "--loglevel", "INFO"]]
        turns = [[run(each, Path(folder)).seconds for each in commands] for _ in range(REPEATS)]
    mine, *others = (ROUNDS / statistics.median(times) for times in zip(*turns, strict=True))
    print(f"blackjack simulate: {mine:,.0f} rounds a second")
    for how, other in zip(("as it comes", "with its log off"), others, strict=True):
        print(f"blackjack-gui {how}: {other:,.0f}, so a ratio of {mine / other:.2f}")
    for rounds in (ROUNDS, 10 * ROUNDS):
        cost = run([script("blackjack"), "simulate", "--rounds", rounds], memory=True)
        print(f"Largest process over {rounds:,} rounds: {cost.largest_process:.0f} MB")

    engine.load(mine=False)
    from casino.simulation.batch import play_batch

    with cProfile.Profile() as profile:
        play_batch(Settings(seed=1), "basic", 0, 20_000)
    pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(10)


if __name__ == "__main__":
    main()
