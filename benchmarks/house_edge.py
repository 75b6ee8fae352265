"""Does the simulator find the known house edges, and does counting beat flat betting?

The exact figures are for the first round of a fresh shoe. They were computed with Eric Farmer's
blackjack analyser 7.6 (github.com/possibly-wrong/blackjack); the classic one by exact recursion
over its dealer probabilities.
"""

import json
import math
import subprocess
import sys

from measuring import script

ROUNDS = 3_000_000
EXACT = {
    "--strategy basic": 0.333,
    "--strategy basic --h17": 0.530,
    "--strategy basic --no-surrender": 0.406,
    "--strategy stand": 15.975,
    "--strategy dealer": 5.676,
    "--strategy dealer --rules classic": 8.361,
}


def simulate(options: str) -> tuple[float, float]:
    """Return the edge and its standard error. This script's own arguments are passed on."""
    command = f"simulate --json --seed 1 --rounds {ROUNDS} {options}".split()
    found = json.loads(subprocess.check_output([script("blackjack"), *command, *sys.argv[1:]]))
    return found["house_edge_percent"], found["standard_error_percent"]


def main() -> int:
    """Print a row for each case. Return 1 if any is more than three standard errors out."""
    sound = True
    for options, exact in EXACT.items():
        edge, error = simulate(f"--penetration 0 {options}")
        off = (edge - exact) / error
        print(f"{options:<36} exact {exact:6.3f}  found {edge:6.3f} ± {error:.3f}  {off:+.1f} SE")
        sound = sound and abs(off) <= 3
    (flat, flat_error), (hilo, hilo_error) = map(simulate, ("--strategy basic", "--strategy hilo"))
    lead = (flat - hilo) / math.hypot(flat_error, hilo_error)
    print(f"Dealt down: basic {flat:.3f} ± {flat_error:.3f}, hilo {hilo:.3f} ± {hilo_error:.3f}")
    print(f"Hi-Lo is ahead by {lead:.1f} SE")
    return 0 if sound and lead > 3 else 1


if __name__ == "__main__":
    sys.exit(main())
