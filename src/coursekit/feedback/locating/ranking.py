"""Weighs the clues, to choose the function that a student should look at first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, unique
from math import exp

from coursekit.syntax.index import Unit
from coursekit.syntax.statements import Statement

_SURE = 0.92
_WORTH_NAMING = 0.05
_MOST_NAMED = 3


@unique
class Clue(Enum):
    """What may be true of a suspect. The weights were fitted to answers with one known fault."""

    IGNORES_PARAMETER = 3.5, "it ignores a parameter"
    IN_EVERY_FAILURE = 3.1, "every failing case ran it"
    REPAIRED = 2.7, "a change to it fixes every case tried"
    DECORATOR_ACCEPTED = 2.1, "its decorator or parent should have refused"
    FAILING_BLOCK = 1.8, "a block of it runs when cases fail"
    CLASS_ACCEPTED = 1.8, "it is a class that should have refused"
    WORST_BLOCK = 1.7, "no other block does so more"
    LEAST_REPAIR = 1.5, "nothing else has a smaller repair"  # Chosen, and not fitted.
    HIDES_GLOBAL = 1.3, "it assigns to a local variable named like a global"
    HELPER_OF_TASK = 1.3, "it is a helper of the task's"
    NEAR_ANSWER = 1.2, "how near it is to the wrong value"
    IS_CLASS = 1.1, "it is a class"
    IGNORES_VARIABLE = 1.0, "it ignores a variable"
    CASE_FIXED = 0.9, "a change to it fixes the case"
    NO_EFFECT = 0.8, "the test's last command, which had no effect"
    NAME_IN_RULE = 0.8, "the rule's name has the words of its own"
    CODE_IN_RULE = 0.8, "the rule's name has words that little other code uses"
    HELPED = 0.7, "a change to it fixes cases and breaks none"
    CRASHED = 0.7, "it crashed"
    NAMED_BY_TASK = 0.7, "the task names it"
    CHANGES_INPUT = 0.6, "it changes what was read"
    LOGIC_USED = 0.2, "how much of its logic the answer depends on"
    OWN_TASK_PASSES = -1.0, "its own task passes"
    IS_GETTER = -1.1, "it only hands back a value"
    IS_PROPERTY = -1.5, "it is a property"
    CONSTANT_READ = -1.8, "it is a single value that was read"

    def __init__(self, weight: float, meaning: str) -> None:
        self.weight, self.meaning = weight, meaning


@dataclass
class Suspect:
    """A function, class or constant, and what is known against it.

    Attributes:
        clues: Each is from 0 to about 1.
        blocks: How closely each block that ran goes with failure, by its first line.
        relevant: Its statements that made the wrong value, or could have changed it.
        crashed_at: The line at which it met an error that it did not mean to raise.
        repairs: The size of the least change that fixed the tests, by its line. Code that is added
            or moved has the line None.
    """

    unit: Unit
    clues: dict[Clue, float] = field(default_factory=dict)
    blocks: dict[int, float] = field(default_factory=dict)
    relevant: set[Statement] = field(default_factory=set)
    crashed_at: int | None = None
    repairs: dict[int | None, int] = field(default_factory=dict)

    @property
    def line(self) -> int | None:
        """The line of the fault, if the evidence singles one out."""
        if self.crashed_at:
            return self.crashed_at
        least = min(self.repairs.values(), default=0)
        lines = [line for line, size in self.repairs.items() if size == least]
        return lines[0] if len(lines) == 1 else None

    @property
    def may_cover_for_its_caller(self) -> bool:
        """Whether it is a helper that only added code repairs. That step may be its caller's."""
        return set(self.repairs) == {None} and bool(self.clues.get(Clue.HELPER_OF_TASK))


Suspects = Mapping[Unit, Suspect]


def chances(suspects: Sequence[Suspect]) -> list[tuple[float, Suspect]]:
    """Return the suspects with the chance that each holds the fault, the likeliest first."""
    odds = [exp(sum(c.weight * x for c, x in each.clues.items())) for each in suspects]
    ranked = [(share / sum(odds), each) for share, each in zip(odds, suspects, strict=True)]
    return sorted(ranked, key=lambda pair: -pair[0])


def likeliest(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Return one suspect if the clues are clear, and otherwise two or three."""
    ranked = chances(suspects)
    if not ranked or (ranked[0][0] >= _SURE and not ranked[0][1].may_cover_for_its_caller):
        return [suspect for _, suspect in ranked[:1]]
    more = [suspect for chance, suspect in ranked[2:_MOST_NAMED] if chance >= _WORTH_NAMING]
    return [*(suspect for _, suspect in ranked[:2]), *more]
