"""Asks each recogniser in turn."""

from collections.abc import Callable

from coursekit.feedback.causes.failed_case import Cause, FailedCase

RECOGNISERS: list[Callable[[FailedCase], Cause | None]] = []


def find_cause(case: FailedCase) -> Cause | None:
    """Return the first cause that is recognised."""
    return next(filter(None, (recognise(case) for recognise in RECOGNISERS)), None)
