"""Weighs the clues, to choose the function that a student should look at first."""

from collections.abc import Sequence
from math import exp

from coursekit.feedback.locating.clues import Suspect

WEIGHTS: dict[str, float] = {
    "it ignores a parameter": 3.5,
    "it is a class that should have refused": 3.0,
    "a change to it fixes every case tried": 2.6,
    "the share of its cases that fail": 2.0,
    "a block of it runs when cases fail": 1.9,
    "every failing case ran it": 1.8,
    "it is a constant that was read": 1.5,
    "it is a table that was read": 1.5,
    "it is a helper of the task's": 1.4,
    "it is a class": 1.3,
    "it is a class that the failing line names": 1.3,
    "no other block does so more": 1.2,
    "a change to it fixes the case": 1.1,
    "it ignores a variable": 0.9,
    "its length": 0.9,
    "the task names it": 0.9,
    "the task's failing cases ran it": 0.8,
    "a change to it fixes cases and breaks none": 0.7,
    "it crashed": 0.7,
    "it should have refused": 0.7,
    "that change is of one operator or number": 0.7,
    "it worked out the answer": 0.6,
    "the test's last command, which had no effect": 0.6,
    "it last wrote what was read": 0.4,
    "the answer depends on it": 0.4,
    "the test called it last": 0.4,
    "how much of its logic the answer depends on": 0.3,
    "it is a constructor": 0.3,
    "the error passed through it": 0.3,
    "its own task passes": -0.6,
    "it only hands back a value": -2.1,
}
"""How much each clue counts. `benchmarks/locating.py --fit` works these out."""

_SURE = 0.75
_WORTH_NAMING = 0.08
_MOST_NAMED = 3


def chances(suspects: Sequence[Suspect]) -> list[tuple[float, Suspect]]:
    """Return the suspects with the chance that each holds the fault, the likeliest first."""
    odds = [exp(sum(WEIGHTS.get(c, 0) * x for c, x in each.clues.items())) for each in suspects]
    ranked = [(share / sum(odds), each) for share, each in zip(odds, suspects, strict=True)]
    return sorted(ranked, key=lambda pair: -pair[0])


def likeliest(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Return one suspect if the clues are clear, and otherwise two or three."""
    ranked = chances(suspects)
    if not ranked or ranked[0][0] >= _SURE:
        return [suspect for _, suspect in ranked[:1]]
    more = [suspect for chance, suspect in ranked[2:_MOST_NAMED] if chance >= _WORTH_NAMING]
    return [*(suspect for _, suspect in ranked[:2]), *more]
