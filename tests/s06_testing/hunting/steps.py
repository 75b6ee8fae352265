"""Stops a test that runs on, long before it has used the time that its neighbours need.

Counting steps needs no thread or signal, and does not depend on the speed of the machine.
"""

import sys
from contextlib import contextmanager

STEPS = 250_000


class TooLong(BaseException):
    """Not an Exception, so that a test's own `except Exception` lets it by."""


@contextmanager
def limited(steps=STEPS):
    """Raise TooLong after so many steps: calls of any function, and lines of stage code."""

    def step(frame, event, argument):
        nonlocal steps
        steps -= 1
        if steps < 0:
            raise TooLong
        return step if str(frame.f_globals.get("__name__")).startswith("stages.") else None

    before = sys.gettrace()
    sys.settrace(step)
    try:
        yield
    finally:
        sys.settrace(before)
