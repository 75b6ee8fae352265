"""Checks that stored JSON has the shape that its reader expects."""

import re
from typing import Any

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def fits(value: Any, shape: Any) -> bool:
    """Whether a value has a shape, which is written like the value.

    A shape is a type, a range, a test, `[item]`, `{"key": item, ...}` for keys that must be
    there, or `{test: item}` for any keys that pass the test.
    """
    if isinstance(shape, type):
        return type(value) is shape and not (isinstance(value, str) and _SURROGATE.search(value))
    if isinstance(shape, range):
        return type(value) is int and value in shape
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            key in value and fits(value[key], item)
            if isinstance(key, str)
            else all(fits(name, key) and fits(each, item) for name, each in value.items())
            for key, item in shape.items()
        )
    return bool(shape(value))
