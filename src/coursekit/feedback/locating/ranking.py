"""Weighs the clues, to choose the function that a student should look at first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, unique
from math import exp

from coursekit.syntax.index import Unit

_SURE = 0.75
_WORTH_NAMING = 0.08
_MOST_NAMED = 3


@unique
class Clue(Enum):
    """What may be true of a suspect. The weights were fitted to answers with one known fault."""

    IGNORES_PARAMETER = 3.4, "it ignores a parameter"
    STORES_ON_CLASS = 2.8, "it stores on a class"
    DECORATOR_ACCEPTED = 2.7, "its decorator or parent should have refused"
    IN_EVERY_FAILURE = 2.3, "every failing case ran it"
    REPAIRED = 2.2, "a change to it fixes every case tried"
    CLASS_ACCEPTED = 2.0, "it is a class that should have refused"
    FAILING_BLOCK = 1.8, "a block of it runs when cases fail"
    CLASS_NAMED = 1.6, "it is a class that the failing line names"
    HELPER_OF_TASK = 1.5, "it is a helper of the task's"
    WORST_BLOCK = 1.5, "no other block does so more"
    IS_CLASS = 1.1, "it is a class"
    SHARE_FAILING = 1.1, "the share of its cases that fail"
    CASE_FIXED = 1.0, "a change to it fixes the case"
    ACCEPTED = 1.0, "it should have refused"
    HELPED = 0.9, "a change to it fixes cases and breaks none"
    SMALL_REPAIR = 0.9, "that change is of one operator or number"
    NAMED_BY_TASK = 0.9, "the task names it"
    CHANGES_INPUT = 0.7, "it changes what was read"
    IGNORES_VARIABLE = 0.7, "it ignores a variable"
    GAVE_ANSWER = 0.7, "it worked out the answer"
    IN_TASKS_FAILURES = 0.7, "the task's failing cases ran it"
    NO_EFFECT = 0.6, "the test's last command, which had no effect"
    CRASHED = 0.3, "it crashed"
    LEAKS = 0.3, "it hands out a collection that changes"
    LAST_WRITER = 0.3, "it last wrote what was read"
    LENGTH = 0.3, "its length"
    BEHIND_ANSWER = 0.3, "the answer depends on it"
    IN_TRACEBACK = 0.3, "the error passed through it"
    CALLED_LAST = 0.3, "the test called it last"
    LOGIC_USED = 0.2, "how much of its logic the answer depends on"
    IS_PRIVATE = 0.2, "it is private"
    NO_LOGIC = -0.2, "it answers with no logic"
    TABLE_READ = -0.4, "it is a table that was read"
    OWN_TASK_PASSES = -0.6, "its own task passes"
    IS_GETTER = -2.2, "it only hands back a value"

    def __init__(self, weight: float, meaning: str) -> None:
        self.weight, self.meaning = weight, meaning


@dataclass
class Suspect:
    """A function, class or constant, its likeliest line, and clues, each from 0 to about 1."""

    unit: Unit
    line: int
    clues: dict[Clue, float] = field(default_factory=dict)


Suspects = Mapping[Unit, Suspect]


def chances(suspects: Sequence[Suspect]) -> list[tuple[float, Suspect]]:
    """Return the suspects with the chance that each holds the fault, the likeliest first."""
    odds = [exp(sum(c.weight * x for c, x in each.clues.items())) for each in suspects]
    ranked = [(share / sum(odds), each) for share, each in zip(odds, suspects, strict=True)]
    return sorted(ranked, key=lambda pair: -pair[0])


def likeliest(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Return one suspect if the clues are clear, and otherwise two or three."""
    ranked = chances(suspects)
    if not ranked or ranked[0][0] >= _SURE:
        return [suspect for _, suspect in ranked[:1]]
    more = [suspect for chance, suspect in ranked[2:_MOST_NAMED] if chance >= _WORTH_NAMING]
    return [*(suspect for _, suspect in ranked[:2]), *more]
