"""What a value really is, found without asking the value itself."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import SimpleNamespace
from typing import Any

Pairs = list[tuple[Any, Any]]

IN_SUITE = "@compare"
"""A global that only a suite's modules have. No Python source can spell this name."""

named_by_tasks: set[str] = set()
"""The classes that the course asks students to write."""

_COPIES: dict[type, Callable[[Any], Any]] = {
    int: int.__index__,
    float: float.__float__,
    complex: complex.__complex__,
    str: str.__str__,
    bytes: bytes.__bytes__,
    Decimal: Decimal,
    Fraction: lambda value: Fraction(*Fraction.as_integer_ratio(value)),
}
PLAIN = frozenset({*_COPIES, bool, type(None)})
SEQUENCES = (tuple, list, deque)
CONTAINERS = (*SEQUENCES, set, frozenset, dict)


def bare(value: Any) -> Any:
    """Copy an instance of a built-in type's subclass into that type. Leave others as they are."""
    kind = type(value)
    if kind in PLAIN or kind in CONTAINERS:
        return value
    for base in kind.__mro__:
        if base in _COPIES:
            return _COPIES[base](value)
        if base is dict:
            return dict(dict.items(value))
        if base in CONTAINERS:
            return base(base.__iter__(value))
    return value


def parts(one: Any, other: Any) -> Pairs | None:
    """Pair off what must be equal for two values to be, or return None if they cannot match."""
    one, other = bare(one), bare(other)
    if type(one) not in CONTAINERS and type(other) in CONTAINERS:
        swapped = parts(other, one)
        return swapped and [(b, a) for a, b in swapped]
    kind, other_kind = type(one), type(other)
    if kind in PLAIN and other_kind in PLAIN:
        return [(one, other)]
    if kind is other_kind is SimpleNamespace:
        return [(vars(one), vars(other))]
    if kind in SEQUENCES and other_kind not in PLAIN:
        with suppress(TypeError, ValueError):  # Not iterable, or of another length.
            return list(zip(one, islice(other, len(one) + 1), strict=True))
    if issubclass(kind, Mapping) and issubclass(other_kind, Mapping):
        keys = _members(one, other)
        return keys and [*keys, *((one[a], other[b]) for a, b in keys)]
    if issubclass(kind, Set) and issubclass(other_kind, Set):
        return _members(one, other)
    return None


def _members(one: Iterable[Any], other: Iterable[Any]) -> Pairs | None:
    with suppress(KeyError, TypeError):
        unmatched = {member: member for member in other}
        pairs = [(member, unmatched.pop(member)) for member in one]
        return None if unmatched else pairs
    return None


def shared_class(one: Any, other: Any) -> type | None:
    """Return the nearest class that both values belong to, unless that says nothing about them."""
    theirs = type(other).__mro__
    shared = next(base for base in type(one).__mro__ if base in theirs)
    return None if shared is object or shared in PLAIN or shared in CONTAINERS else shared


def attributes(shared: type, one: Any, other: Any) -> Pairs:
    """Pair off the fields that a dataclass compares, or the properties that a subclass replaces."""
    if is_dataclass(shared):
        names = [field.name for field in fields(shared) if field.compare]
    elif type(one) is type(other):
        return []
    else:
        names = [name for name, value in vars(shared).items() if isinstance(value, property)]
    pairs = []
    for name in names:
        with suppress(Exception):
            pairs.append((getattr(one, name), getattr(other, name)))
    return pairs


def is_from_suite(kind: type) -> bool:
    """Whether a suite wrote this class's `__eq__`."""
    return IN_SUITE in getattr(kind.__eq__, "__globals__", ()) and not is_dataclass(kind)


def is_promised(kind: type) -> bool:
    """Whether this class is a library's, or one that a task names or a suite imports."""
    if kind.__name__ in named_by_tasks:
        return True
    if not str(kind.__module__).startswith(("stages", "unittest.mock")):
        return True
    spaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    return any(value is kind for space in spaces if IN_SUITE in space for value in space.values())


def decoys(value: Any) -> list[Any]:
    """Return values of the same type that nothing equal to `value` can also equal."""
    if isinstance(value, Enum):
        return [member for member in type(value) if member is not value]
    value = bare(value)
    kind = type(value)
    if kind is bool:
        return [not value]
    if kind in (str, bytes):
        return [value + ("?" if kind is str else b"?")]
    if kind in _COPIES:
        return [near for near in (value + 1, value - 1) if near != value]
    if kind is dict:
        return [{**value, object(): None}]
    if kind in CONTAINERS:
        return [kind([*value, object()])]
    with suppress(TypeError):
        return [object.__new__(kind)]
    return []
