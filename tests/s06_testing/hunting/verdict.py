"""Turns what a hunt found into a pass, a "to do", or a message for the student."""

import pytest

from coursekit.files import shorten
from coursekit.testing.accidents import text_of
from coursekit.testing.guard import AskedForInput, EndlessLoop

from .hunt import MOST_CASES
from .planting import HOMES, can_plant
from .steps import STEPS, TooLong

_MOST_LISTED = 3
_REASONS = {
    "unloadable": "cannot be loaded",
    "malformed": "cannot be set up by pytest",
    "surplus": f"and all after it are past the limit of {MOST_CASES} cases in a file",
    "skipped": "is skipped, or marked as expected to fail",
    "fails": "fails with no bug planted",
    "unsteady": "passed once, then failed with no bug planted",
}


def require_caught(bug, findings):
    """Return if the bug was caught. Otherwise raise the most helpful error."""
    __tracebackhide__ = True
    if bug in findings.caught:
        return
    for each in findings.rejected:
        if isinstance(each.error, NotImplementedError):
            raise each.error
    for member in bug.members:
        if not can_plant(member):
            stage = _stage_of(member)
            raise AssertionError(
                f"Stage {stage} is unfinished: {member} cannot be loaded, so there is nowhere "
                f"to plant this bug. Run `course check {stage}` first."
            )
    for each in findings.rejected:
        if each.reason == "unloadable" and isinstance(each.error, Exception):
            raise each.error  # The checker has its own words for a file that Python cannot read.
    # The checker shows the lines of the student's that the cause passed through.
    errors = (each.error for each in findings.rejected if each.error)
    cause = next((e for e in errors if not isinstance(e, pytest.FixtureLookupError)), None)
    raise AssertionError("\n".join(_missed(bug, findings))) from cause


def _missed(bug, findings):
    yield f"Missed bug: {bug.name}."
    if findings.counted:
        yield f"No test in {bug.file} noticed it ({findings.counted} counted)."
    elif findings.rejected:
        yield f"No test in {bug.file} counts yet."
    else:
        yield f"{bug.file} has no tests. A test is a function whose name begins with `test_`."
    yield f"Hint: {bug.hint}"
    for each in findings.rejected[:_MOST_LISTED]:
        yield f"\nNot counted: {shorten(each.name, 90)} ({bug.file}:{each.line})"
        yield f"  It {_why(each)}"
    if more := findings.rejected[_MOST_LISTED:]:
        yield f"\n{len(more)} more were not counted. Run `pytest stages/s06_testing`."
    reasons = {each.reason for each in findings.rejected}
    if "fails" in reasons:
        stage = _stage_of(bug.members[0])
        yield f"If the test is right, the fault is in your own class: run `course check {stage}`."
    if "unsteady" in reasons:
        yield "Each test is run many times. Make its objects inside it, and seed every generator."


def _why(rejected):
    error, reason = rejected.error, _REASONS[rejected.reason]
    if isinstance(error, TooLong | EndlessLoop):
        return f"ran too long (the limit is {STEPS:,} steps). Does a loop never end?"
    if isinstance(error, AskedForInput):
        return "calls input(), but nobody is at the keyboard. Use a ScriptedConsole."
    if isinstance(error, pytest.FixtureLookupError):
        return f"has a parameter `{error.argname}`, but no fixture or parametrize supplies it."
    if error is None or rejected.reason == "skipped":
        return f"{reason}."
    text = shorten(text_of(error).partition("\n")[0], 160)
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return f"{reason}: {text}" if text else f"{reason}."
    return f"{reason}: {type(error).__name__}: {text}"


def _stage_of(member):
    return int(HOMES[member.partition(".")[0]][1:3])
