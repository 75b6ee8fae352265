"""For suites that run a student's code themselves: the message of what it raised."""

from coursekit.feedback.messages import text_of

__all__ = ["text_of"]
