"""The comparisons of a graded suite, which do not take a result's word for what it equals.

Each gives Python's own answer, or fails the test with a sentence. None gives another answer, so
a test of a student's `__eq__` sees just what that method said.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

import pytest

from coursekit.guard import kinds
from coursekit.guard.kinds import CONTAINERS, PLAIN, bare

_APPROX: Any = kinds.shared_class(pytest.approx(0), pytest.approx([]))
_OPPOSITES = {"lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
_DEEPEST = 30  # Objects may refer to each other.


class _Doubt(Exception):
    """`odd` cannot be believed about `expected`. `side` is 0 if it is on the left."""

    def __init__(self, odd: Any, expected: Any, side: int, *, inside: bool = False) -> None:
        self.odd, self.expected, self.side, self.inside = odd, expected, side, inside


class _Wildcard:
    """A suite's own `mock.ANY`, which a student's must not pass for."""

    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


def own(value: Any) -> Any:
    """Mark a `mock.ANY` that the suite itself wrote."""
    return _Wildcard() if type(value).__name__ == "_ANY" else value


def compare(name: str, left: Any, right: Any, texts: tuple[str, str]) -> Any:
    """Apply the operator `name`, such as "eq" or "in". `texts` is the source of the two sides."""
    __tracebackhide__ = True
    try:
        if name in ("in", "not in"):
            return _contains(right, left) is (name == "in")
        answer = getattr(operator, name)(left, right)
        if type(left) in PLAIN and type(right) in PLAIN:
            return answer
        if name in _OPPOSITES:
            _confirm_order(name, left, right, answer)
        elif _holds(bool, answer) is (name == "eq") and not hasattr(type(answer), "__array__"):
            _confirm(left, right)
    except _Doubt as doubt:
        sentence = _sentence(doubt, texts[doubt.side])
    else:
        return answer
    raise AssertionError(sentence)


class Link:
    """One operand of a chain such as `0 <= n < 52`, which Python evaluates from left to right."""

    def __init__(self, value: Any, text: str, name: str) -> None:
        self._value, self._text, self._name = value, text, name

    def __lt__(self, other: "Link") -> Any:
        __tracebackhide__ = True
        return compare(self._name, self._value, other._value, (self._text, other._text))


def _holds(question: Callable[..., Any], *values: Any) -> bool:
    """Ask a question that the suite did not ask, so that an error in answering costs nothing."""
    with suppress(Exception):
        return bool(question(*values))
    return False


def _equal(left: Any, right: Any) -> bool:
    return left is right or _holds(operator.eq, left, right)


def _confirm(left: Any, right: Any, depth: int = 0) -> None:
    """Raise _Doubt unless two values that were said to be equal really are."""
    if left is right or (type(left) in PLAIN and type(right) in PLAIN) or depth > _DEEPEST:
        return
    for side, (value, matcher) in enumerate(((left, right), (right, left))):
        kind: Any = type(matcher)
        if kind is _Wildcard:
            return
        if issubclass(kind, _APPROX):
            if matcher != _plain(value, matcher.expected, side):
                raise _Doubt(value, matcher.expected, side)
            return
        if kinds.is_from_suite(kind) and kind.__eq__(matcher, value) is True:
            return
    pairs = kinds.parts(left, right)
    if pairs is None or not all(_equal(*pair) for pair in pairs):
        pairs = _as_objects(left, right)
    try:
        for pair in pairs:
            _confirm(*pair, depth + 1)
    except _Doubt as doubt:
        doubt.inside = True
        raise


def _as_objects(left: Any, right: Any) -> kinds.Pairs:
    """Confirm two values by their classes, and return the attributes that are left to confirm."""
    if shared := kinds.shared_class(left, right):
        pairs = kinds.attributes(shared, left, right)
        equal = [pair for pair in pairs if _equal(*pair)]
        if type(left).__eq__ is type(right).__eq__ is shared.__eq__:
            if _equal(left, object()):
                raise _Doubt(left, right, 0)
            return equal
        # A subclass has its own `__eq__`, so the class that they share decides.
        by_fields = is_dataclass(shared) and len(equal) == len(pairs) > 0
        if by_fields or _holds(lambda: shared.__eq__(left, right) is True):  # type: ignore[call-arg]
            return equal
    for side, value, other in _suspects(left, right):
        if not kinds.is_promised(type(value)) or any(
            _equal(value, decoy) for decoy in (object(), *kinds.decoys(other))
        ):
            raise _Doubt(value, other, side)
    return []


def _suspects(left: Any, right: Any) -> list[tuple[int, Any, Any]]:
    """Return each side that may have answered for itself, the likelier first, with the other."""
    sides = [(0, left, right), (1, right, left)]
    odd = [each for each in sides if type(each[1]) not in (*PLAIN, *CONTAINERS)]
    return sorted(odd, key=lambda each: kinds.is_promised(type(each[1])))


def _plain(value: Any, expected: Any, side: int) -> Any:
    """Copy numbers, and containers of them, into built-in types. Refuse a class of unknown ways."""
    copy = bare(value)
    if isinstance(copy, Mapping):
        return {key: _plain(item, expected, side) for key, item in copy.items()}
    if type(copy) in CONTAINERS:
        return type(copy)(_plain(item, expected, side) for item in copy)
    if type(copy) not in PLAIN and (not kinds.is_promised(type(copy)) or _equal(copy, object())):
        raise _Doubt(value, expected, side)
    return copy


def _confirm_order(name: str, left: Any, right: Any, answer: Any) -> None:
    """Raise _Doubt unless `answer` is the true order of two values."""
    if not (suspects := _suspects(left, right)) and type(left) not in kinds.SEQUENCES:
        return
    ask, opposite = getattr(operator, name), getattr(operator, _OPPOSITES[name])
    one, other = bare(left), bare(right)
    if type(one) in kinds.SEQUENCES and type(other) is type(one):
        for a, b in zip(one, other, strict=False):  # The first difference decides.
            if not _equal(a, b):
                _confirm_order(name, a, b, ask(a, b))
                break
            _confirm(a, b)
    if not _suspects(one, other):
        believed = _holds(ask, one, other) is _holds(bool, answer)
    elif _holds(bool, answer) and _holds(opposite, left, right):
        believed = False
    elif type(left) is type(right):
        believed = True
    elif shared := kinds.shared_class(left, right):
        inherited = _holds(lambda: getattr(shared, f"__{name}__")(left, right) is (not answer))
        believed = not inherited
    else:
        believed = all(kinds.is_promised(type(value)) for _, value, _ in _suspects(one, other))
    if suspects and not believed:
        side, value, expected = suspects[0]
        raise _Doubt(value, expected, side)


def _contains(container: Any, item: Any) -> bool:
    kind = type(container)
    if not hasattr(kind, "__contains__") and isinstance(container, Iterator):
        return _finds(container, item)  # It can be read only once.
    if item not in container:
        return False
    if kind in (str, bytes) or (kind in (set, frozenset, dict, range) and type(item) in PLAIN):
        return True
    copy = bare(container)
    if type(copy) in (str, bytes):
        believed = _holds(operator.contains, copy, item)
    elif type(copy) in (*CONTAINERS, range) or not hasattr(kind, "__contains__"):
        believed = _finds(copy, item)
    elif kinds.is_promised(kind):
        believed = not _holds(operator.contains, container, object())
    else:
        believed = hasattr(kind, "__iter__") and _finds(container, item)
    if not believed:
        raise _Doubt(container, "" if type(item) is str else [], 1)
    return True


def _finds(container: Any, item: Any) -> bool:
    for member in container:
        if member is item or member == item:
            try:
                _confirm(item, member)
            except _Doubt as doubt:
                doubt.inside |= doubt.side == 1
                raise
            return True
    return False


def _sentence(doubt: _Doubt, text: str) -> str:
    kind, wanted = type(doubt.odd), type(doubt.expected)
    start = f"`{text}` {'held' if doubt.inside else 'was'} {_named(kind)}"
    if issubclass(kind, wanted):
        return f"{start} whose comparisons give wrong answers. They should compare the real values."
    if kinds.is_promised(kind) and not issubclass(kind, (*PLAIN, *CONTAINERS)):
        return f"{start} that matches {_named(wanted)} of any value. It should not."
    return f"{start}, {'where there' if doubt.inside else 'and'} should be {_named(wanted)}."


def _named(kind: type) -> str:
    if kind is type(None):
        return "None"
    name = kind.__name__.lstrip("_")
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"
