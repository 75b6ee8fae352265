"""Stops a function at each change that it makes to the disk."""

import io
import os
from itertools import count

import pytest


class Killed(BaseException):
    """After this, nothing more reaches the disk."""


def stop_at(step, action, error=Killed):
    """Run `action`, and raise `error` at its change number `step`. Return whether it got there."""
    steps, reached = count(), []

    def guarded(real):
        def call(*arguments, **options):
            mode = arguments[1] if len(arguments) > 1 else options.get("mode", "r")
            if real is real_open and "w" not in mode:
                return real(*arguments, **options)
            if next(steps) == step or (reached and error is Killed):
                reached.append(True)
                raise error
            return real(*arguments, **options)

        return call

    real_open = io.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(io, "open", guarded(real_open))
        for name in ("replace", "unlink", "mkdir", "rmdir"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        try:
            action()
        except (Killed, KeyboardInterrupt):
            assert reached
    return bool(reached)
