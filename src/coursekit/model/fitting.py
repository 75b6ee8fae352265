"""Tells an answer that was fitted to the visible tests from one that has a bug.

A rule's twin is the same test on inputs of the same kind, which no student has seen. A bug fails
both or neither, except by chance. A table of the visible inputs fails only the twin.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from coursekit.model.course import INSTRUCTOR

Fit = Literal["", "doubtful", "fitted"]

FEWEST_CASES = 3
"""How many cases of twins must fail, as one or two may have met a rare bug."""
FITTED = (
    "This task earns no points. Your code gives the right results for the examples in its tests, "
    "but not for other examples of the same kind, which grading also tries. Write it so that it "
    "works out the result for any input."
)
_PREFIX = "test_twins_"  # It sorts after test_hidden.py, so a twin can upset no test with points.


def twin_file(name: str) -> str:
    """Name the file for the twins of a visible test file."""
    return _PREFIX + name.removeprefix("test_")


def twin_id(rule_id: str) -> str:
    """Return the id that a visible rule's twin has, if there is one."""
    folder, _, rest = rule_id.rpartition("/")
    return f"{folder}/{INSTRUCTOR}/{twin_file(rest)}"


def judge(visible: Sequence[str], passes: Mapping[str, Sequence[bool]]) -> Fit:
    """Judge a task, from its visible rules and whether each case of a rule or a twin passed."""
    twinned = [rule for rule in visible if twin_id(rule) in passes]
    kept = [rule for rule in twinned if all(passes[rule])]
    if 2 * len(kept) <= len(twinned):
        return ""  # State that leaks between tests passes the first, and then fails every twin.
    failures = [passes[twin_id(rule)].count(False) for rule in kept]
    if sum(failures) < FEWEST_CASES:
        return ""
    broken = len(failures) - failures.count(0)
    return "fitted" if 2 * broken > len(twinned) else "doubtful"
