"""Values as short answers: what a person could say or write down, and nothing else."""

from collections import deque
from enum import Enum
from fractions import Fraction
from typing import Any

LONGEST = 48
_LARGEST, _MOST_ITEMS, _SHORT_REPR = 10**6, 4, 16
_BRACKETS = {list: "[{}]", deque: "[{}]", tuple: "({})", dict: "{{{}}}"}


def short_answer(value: object) -> str:
    """Return a value in a few characters, or "" if it has no such form."""
    try:
        text = _words(value)
    except Exception:  # It has none, or the student's own __repr__ raised.
        return ""
    return text if len(text) <= LONGEST and text.isprintable() and " at 0x" not in text else ""


def _words(value: object) -> str:
    match value:
        case Enum():
            return f"{type(value).__name__}.{value.name}"
        case None | str():
            return repr(value)
        case int() | float() if abs(value) < _LARGEST and round(value, 2) == value:
            return repr(value)
        case Fraction():
            return str(value)
        case list() | deque() | tuple() | dict() if len(value) <= _MOST_ITEMS:
            if isinstance(value, dict):
                items = [f"{_words(key)}: {_words(item)}" for key, item in value.items()]
            else:
                items = list(map(_words, value))
            brackets = next(text for kind, text in _BRACKETS.items() if isinstance(value, kind))
            return brackets.format(", ".join(items))
    kind: Any = type(value)
    if kind.__module__.startswith("stages."):
        texts = [repr(value)] if kind.__repr__ is not object.__repr__ else []
        texts += [str(value)] if kind.__str__ is not object.__str__ else []
        for text in texts:
            if len(text) <= _SHORT_REPR or text is texts[-1]:
                return text
    raise ValueError("no short form")
