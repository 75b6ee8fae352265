"""Does the simulator find the known house edges, and does counting beat flat betting?

It also checks the standard error of a difference against the scatter of repeated runs.
The exact figures are for the first round of a fresh shoe. They were computed with Eric Farmer's
blackjack analyser 7.6 (github.com/possibly-wrong/blackjack); the classic one by exact recursion
over its dealer probabilities.
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from typing import Any

from measuring import script

ROUNDS = 3_000_000
REPEATS, REPEATED_ROUNDS = 200, 10_000
EXACT = {
    "--strategy basic": 0.333,
    "--strategy basic --h17": 0.530,
    "--strategy basic --no-surrender": 0.406,
    "--strategy stand": 15.975,
    "--strategy dealer": 5.676,
    "--strategy dealer --rules classic": 8.361,
}


def simulate(options: str, seed: int = 1, rounds: int = ROUNDS) -> Any:
    """Return what `simulate --json` prints. This script's own arguments are passed on."""
    command = f"simulate --json --seed {seed} --rounds {rounds} {options}".split()
    return json.loads(subprocess.check_output([script("blackjack"), *command, *sys.argv[1:]]))


def errors_are_calibrated() -> bool:
    """Print how each difference scatters from seed to seed, beside the error that was stated."""
    gaps, errors = defaultdict(list), defaultdict(list)
    for seed in range(REPEATS):
        for each in simulate("--strategy basic,hilo,dealer", seed, REPEATED_ROUNDS)["differences"]:
            pair = tuple(sorted((each["better"], each["worse"])))
            gaps[pair].append(each["difference_percent"] * (1 if pair[0] == each["better"] else -1))
            errors[pair].append(each["standard_error_percent"])
    sound = True
    for pair in gaps:
        scatter, stated = statistics.stdev(gaps[pair]), statistics.mean(errors[pair])
        print(f"{' and '.join(pair):<20} scatter {scatter:.3f}  stated error {stated:.3f}")
        sound = sound and abs(scatter / stated - 1) < 3 / (2 * REPEATS) ** 0.5
    return sound


def main() -> int:
    """Print a row for each case. Return 1 if any is more than three standard errors out."""
    sound = True
    for options, exact in EXACT.items():
        found = simulate(f"--penetration 0 {options}")
        edge, error = found["house_edge_percent"], found["standard_error_percent"]
        off = (edge - exact) / error
        print(f"{options:<36} exact {exact:6.3f}  found {edge:6.3f} ± {error:.3f}  {off:+.1f} SE")
        sound = sound and abs(off) <= 3
    found = simulate("--strategy basic,hilo")
    for row in found["results"]:
        edge, error = row["house_edge_percent"], row["standard_error_percent"]
        print(f"Dealt down: {row['strategy']} {edge:.3f} ± {error:.3f}")
    [gap] = found["differences"]
    lead = gap["difference_percent"] / gap["standard_error_percent"]
    print(f"{gap['better']} is ahead by {lead:.1f} SE")
    return 0 if errors_are_calibrated() and sound and gap["better"] == "hilo" and lead > 3 else 1


if __name__ == "__main__":
    sys.exit(main())
