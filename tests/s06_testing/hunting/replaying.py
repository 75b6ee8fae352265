"""Runs the student's own tests for `course explain`. No bug is planted, so none is shown."""

from importlib import import_module
from pathlib import Path

from .hunt import MOST_CASES, PACKAGE
from .nested import with_tests


def replay(file, findings, watching):
    """Run the first test that fails, or else all that count. Return words that say which."""
    failing = [each.name for each in findings.rejected if each.reason == "fails"]
    left_out = {each.name for each in findings.rejected}
    if not (failing or findings.counted):
        return ""

    def run(bench):
        bench.watching = watching
        for test in bench.tests[:MOST_CASES]:
            is_wanted = test.name == failing[0] if failing else test.name not in left_out
            if is_wanted:
                bench.run(test)
        return True

    path = Path(import_module(PACKAGE).__path__[0], file)
    with_tests(import_module(f"{PACKAGE}.{path.stem}"), path, run)
    if failing:
        return "This is your own test, which fails with no bug planted."
    return (
        "These are your own tests, with no bug planted. They pass with the bug too. "
        "Which check is missing, that the bug would make fail?"
    )
