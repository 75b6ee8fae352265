"""Turns what a hunt found into a pass, a "to do" or a message, and into a summary."""

import sys
import traceback

import pytest

from coursekit.feedback.messages import text_of
from coursekit.guard.accidents import AskedForInput, EndlessLoop
from coursekit.model.files import shorten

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
        if _is_unwritten(each):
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
    cause = findings.rejected[0].error if findings.rejected else None
    if isinstance(cause, pytest.FixtureLookupError):
        cause = None
    lines = [*_not_counted(bug, findings.rejected), *_missed(bug, findings)]
    raise AssertionError("\n".join(lines)) from cause


def summary(file, findings):
    """Say how many tests in a file ran and passed, and name each one that does not count."""
    if not findings.counted and all(map(_is_unwritten, findings.rejected)):
        return ""  # The task's own line says so.
    lines = [f"Your tests in {file}: {findings.ran} ran, {findings.counted} passed."]
    for first, *others in _by_reason(findings.rejected):
        lines += [f"  ✗ {shorten(first.name, 90)} ({file}:{first.line}) is not counted."]
        lines += [f"    It {_why(first)}"]
        if others and first.reason == "unfair":
            lines += [f"    Other cases that are not counted for this reason: {len(others)}."]
        elif others:
            lines += [f"    Other cases of this test that are not counted: {len(others)}."]
    return "\n".join(lines)


def _by_reason(rejected):
    """Group the cases of one test, and all the tests that are unfair in the same way."""
    groups = {}
    for each in rejected:
        test = (each.name.partition("[")[0], each.line)
        groups.setdefault(each.culprit if each.reason == "unfair" else test, []).append(each)
    return list(groups.values())


def _is_unwritten(rejected):
    return isinstance(rejected.error, NotImplementedError)


def _not_counted(bug, rejected):
    """These come first: the broken test may be the very one that would catch the bug."""
    unfair = [group[0] for group in _by_reason(rejected) if group[0].reason == "unfair"]
    listed = [*unfair, *(each for each in rejected if each.reason != "unfair")][:_MOST_LISTED]
    for each in listed:
        yield f"Not counted: {shorten(each.name, 90)} ({bug.file}:{each.line})"
        yield f"  It {_why(each)}"
    if more := len(rejected) - len(listed):
        yield f"{more} more were not counted."
    if any(map(_may_be_the_class, rejected)):
        stage = _stage_of(bug.members[0])
        yield f"If the test is right, the fault is in your own class: run `course check {stage}`."
    if any(each.reason == "unsteady" for each in rejected):
        yield "Each test is run many times. Make its objects inside it, and seed every generator."
    if rejected:
        yield ""


def _may_be_the_class(rejected):
    """Whether a check failed or a class raised, as against a slip in the test's own code."""
    error = rejected.error
    if rejected.reason != "fails" or rejected.culprit or _calls_a_fixture(error):
        return False
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return True
    modules = {
        frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)
    }
    return any(f"stages.{home}" in modules for home in HOMES.values())


def _calls_a_fixture(error):
    return isinstance(error, pytest.fail.Exception) and "called directly" in text_of(error)


def _missed(bug, findings):
    yield f"Missed bug: {bug.name}."
    if findings.counted:
        yield f"No test in {bug.file} noticed it ({findings.counted} counted)."
    elif findings.rejected:
        yield f"No test in {bug.file} counts yet."
    else:
        yield f"{bug.file} has no tests. A test is a function whose name begins with `test_`."
    yield f"Hint: {bug.hint}"


def _why(rejected):
    error, name = rejected.error, rejected.culprit
    if rejected.reason == "unfair":
        return name
    if rejected.reason == "private":
        return (
            f"uses the private name `{name}`. At grading, your tests run on the reference's "
            "classes, whose private names may differ. Use public names only."
        )
    if name:
        return (
            f"uses the fixture `{name}` without asking for it. Make `{name}` a parameter of the "
            "test, and do not call it: pytest passes in the result."
        )
    if _calls_a_fixture(error):
        return "calls a fixture. Make it a parameter of the test: pytest passes in the result."
    reason = _REASONS[rejected.reason]
    if _is_unwritten(rejected):
        return "reaches a `raise NotImplementedError`: something is not written yet."
    if isinstance(error, TooLong | EndlessLoop):
        if rejected.reason == "unloadable":
            return "ran too long as it was imported. Move that code into a test, or delete it."
        limit = f"after {STEPS:,} steps" if isinstance(error, TooLong) else "at the time limit"
        return (
            f"ran too long, and was stopped {limit}. Make it do less work, such as fewer "
            "rounds or shuffles, and check that each loop can end."
        )
    if isinstance(error, AskedForInput):
        return "calls input(), but nobody is at the keyboard. Use a ScriptedConsole."
    if isinstance(error, pytest.FixtureLookupError):
        return f"has a parameter `{error.argname}`, but no fixture or parametrize supplies it."
    if error is None or rejected.reason == "skipped":
        return f"{reason}."
    if rejected.reason == "malformed":  # pytest spreads one sentence over several lines.
        return f"{reason}: {shorten(' '.join(text_of(error).split()), 300)}"
    if isinstance(error, NameError) and error.name in ("pytest", *sys.stdlib_module_names):
        return f"uses `{error.name}`, which is not defined. Is `import {error.name}` missing?"
    text = shorten(text_of(error).partition("\n")[0], 160)
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return f"{reason}: {text}" if text else f"{reason}."
    return f"{reason}: {type(error).__name__}: {text}"


def _stage_of(member):
    return int(HOMES[member.partition(".")[0]][1:3])
