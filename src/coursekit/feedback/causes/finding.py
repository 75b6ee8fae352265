"""Asks each recogniser in turn."""

from collections.abc import Callable
from contextlib import suppress

from coursekit.feedback.causes import of_the_stage
from coursekit.feedback.causes.failed_case import Cause, FailedCase
from coursekit.feedback.causes.general import general_cause

RECOGNISERS: list[Callable[[FailedCase], Cause | None]] = [general_cause, of_the_stage.recognise]


def find_cause(case: FailedCase) -> Cause | None:
    """Return the first cause that is recognised."""
    for recognise in RECOGNISERS:
        with suppress(Exception):  # Code that no recogniser expects must still get its result.
            if cause := recognise(case):
                return cause
    return None
