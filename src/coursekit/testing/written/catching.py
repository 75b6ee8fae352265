"""Whether some test catches a fault: it fails with the fault, and only with it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import Generic, TypeVar

import pytest

from coursekit.testing.checks import doubt, remark
from coursekit.testing.written.vetting import Objection

Test = TypeVar("Test")
PAIRS = 5
_UNSTEADY = Objection("notices the fault on some runs only.", is_certain=False)


@dataclass(frozen=True)
class Catch(Generic[Test]):
    """The test that caught a fault, and why a person should look at it, if they should."""

    test: Test
    doubt: Objection | None

    def report(self, request: pytest.FixtureRequest, name: str) -> None:
        """If there is a doubt, tell the student, and have grading hold the grade."""
        if self.doubt:
            text = f"{name} {self.doubt.text}"
            doubt(request, text)
            remark(request, f"{text}\nIt earns its points, and your instructor will look at it.")


def best_catch(
    tests: Iterable[tuple[Test, Objection | None]], fails: Callable[[Test, bool], bool]
) -> Catch[Test] | None:
    """Return a catch that raises no doubt, or else one that does, or else None.

    Args:
        tests: Each test, with the objection to it.
        fails: Runs a test with the fault or without. The two runs must differ in nothing else.
    """
    doubtful = None
    pairs = PAIRS
    for test, objection in tests:
        if objection and (objection.is_certain or doubtful):
            continue
        if not fails(test, True):
            continue
        noticed = _times_noticed(test, fails, pairs)
        if noticed == pairs and not objection:
            return Catch(test, None)
        if noticed > pairs / 2:
            doubtful = doubtful or Catch(test, objection or _UNSTEADY)
        if noticed < pairs:
            pairs = min(pairs + 1, 3 * PAIRS)  # Many guesses at the order must not add up.
    return doubtful


def _times_noticed(test: Test, fails: Callable[[Test, bool], bool], pairs: int) -> int:
    # A test of behaviour gives the same verdicts in any order. One that counts its runs does not.
    order = [True, False] * pairs
    SystemRandom().shuffle(order)
    noticed = 0
    for has_fault in order:
        if fails(test, has_fault):
            if not has_fault:
                return 0
            noticed += 1
    return noticed
