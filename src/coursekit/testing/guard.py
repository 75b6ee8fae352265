"""For suites that run a student's code themselves: how the guard stops it."""

from coursekit.guard.accidents import AskedForInput, EndlessLoop

__all__ = ["AskedForInput", "EndlessLoop"]
