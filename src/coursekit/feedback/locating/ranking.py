"""Weighs the clues, to choose the function that a student should look at first."""

from collections.abc import Sequence
from math import exp

from coursekit.feedback.locating.suspect import Suspect

WEIGHTS: dict[str, float] = {
    "it ignores a parameter": 3.4,
    "it stores on a class": 2.8,
    "its decorator or parent should have refused": 2.7,
    "every failing case ran it": 2.3,
    "a change to it fixes every case tried": 2.2,
    "it is a class that should have refused": 2.0,
    "a block of it runs when cases fail": 1.8,
    "it is a class that the failing line names": 1.6,
    "it is a helper of the task's": 1.5,
    "no other block does so more": 1.5,
    "it is a class": 1.1,
    "the share of its cases that fail": 1.1,
    "a change to it fixes the case": 1.0,
    "it should have refused": 1.0,
    "a change to it fixes cases and breaks none": 0.9,
    "that change is of one operator or number": 0.9,
    "the task names it": 0.9,
    "it changes what was read": 0.7,
    "it ignores a variable": 0.7,
    "it worked out the answer": 0.7,
    "the task's failing cases ran it": 0.7,
    "the test's last command, which had no effect": 0.6,
    "it crashed": 0.3,
    "it hands out a collection that changes": 0.3,
    "it last wrote what was read": 0.3,
    "its length": 0.3,
    "the answer depends on it": 0.3,
    "the error passed through it": 0.3,
    "the test called it last": 0.3,
    "how much of its logic the answer depends on": 0.2,
    "it is private": 0.2,
    "it answers with no logic": -0.2,
    "it is a table that was read": -0.4,
    "its own task passes": -0.6,
    "it only hands back a value": -2.2,
}
"""How much each clue counts. These were fitted to answers with one known fault each."""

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
