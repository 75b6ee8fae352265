"""What a suite's `causes.py` imports, to declare the mistakes that its stage can recognise."""

from coursekit.feedback.causes.of_the_stage import cause

__all__ = ["cause"]
