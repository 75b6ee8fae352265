"""Describes live objects as boxes. It reads what they store, and runs none of their code."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import (
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    NoneType,
)
from typing import Any

from coursekit.feedback.replay.recording import Box, Owner, Row, Value

MOST_BOXES = 40
_MOST_ROWS = 60
_MOST_TEXT = 60
_FEW = 6
_CONTAINERS: tuple[Any, ...] = (list, tuple, deque, set, frozenset, dict)
_PLAIN = (NoneType, bool, float, complex, range, Decimal)
_COURSE_MODULES = ("stages.", "tests.")


class Describer:
    """Numbers each object that it meets. `is_students` says whose a module is, by its name."""

    def __init__(self, is_students: Callable[[str], bool]) -> None:
        self._is_students = is_students
        self._numbers: dict[int, int] = {}
        self._objects: list[object] = []  # Kept alive, so that no id is used twice.
        self._constants: dict[int, tuple[object, str]] = {}

    def value(self, thing: object, *, crowded: bool = False) -> Value:
        """Return the text of a simple thing, and the number of any other.

        A small object that cannot change is simple, unless it is the subject of the stage.
        Even then it is simple in a `crowded` container.
        """
        if known := self._constants.get(id(thing)):
            return known[1]
        if (text := _simple(thing)) is not None:
            return text
        kind = type(thing)
        if kind is tuple and (parts := self._parts(_items(thing, tuple))) is not None:
            return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"
        if not issubclass(kind, _CONTAINERS):
            constant = _is_hashed_by_value(kind) and not self._is_students(kind.__module__)
            made = _as_made(thing) if constant or crowded else None
            if made is not None and (parts := self._parts(made)) is not None:
                text = f"{kind.__name__}({', '.join(parts)})"
                if len(made) > 1 and all(issubclass(type(each), Enum) for each in made):
                    text = "-".join(parts).lower()  # Short, as there may be hundreds.
                if constant and parts:
                    self._constants[id(thing)] = thing, text
                return text
        return self._number(thing)

    def boxes(self, roots: Iterable[Value]) -> Iterator[Box]:
        """Yield the objects that these values lead to, the nearest first."""
        found = list(dict.fromkeys(root for root in roots if isinstance(root, int)))
        for number in islice(found, MOST_BOXES):
            box = self._box(number)
            found += {v: 0 for _, v in box.rows if isinstance(v, int) and v not in found}
            yield box

    def _parts(self, things: Iterable[object]) -> list[str] | None:
        parts: list[str] = []
        for thing in things:
            text = _simple(thing)
            if text is None or len(parts) == 3:
                return None
            parts.append(text.partition(".")[2] if issubclass(type(thing), Enum) else text)
        return parts

    def _number(self, thing: object) -> int:
        if id(thing) not in self._numbers:
            self._numbers[id(thing)] = len(self._objects)
            self._objects.append(thing)
        return self._numbers[id(thing)]

    def _box(self, number: int) -> Box:
        thing: Any = self._objects[number]
        kind = type(thing)
        if issubclass(kind, type):
            rows = self._rows(_shared(thing).items())
            return Box(number, "class", thing.__name__, rows, len(rows), "student")
        base = next((each for each in _CONTAINERS if issubclass(kind, each)), None)
        if base is None:
            fields = _fields(thing)
            rows = self._rows(fields.items())
            own = [each for each in kind.__mro__ if self._is_students(each.__module__)]
            links = tuple(("(class)", self._number(each)) for each in own if _shared(each))
            size = len(fields) + len(links)
            is_helper = not any(str(c.__module__).startswith("stages.") for c in kind.__mro__)
            owner: Owner = "student" if own else "test" if is_helper else "other"
            return Box(number, "object", kind.__name__, rows + links, size, owner)
        size = base.__len__(thing)
        crowded = size > _FEW
        if base is dict:
            pairs = islice(dict.items(thing), _MOST_ROWS)
            rows = tuple((self._key(k), self.value(v, crowded=crowded)) for k, v in pairs)
            return Box(number, "mapping", kind.__name__, rows, size)
        if base in (set, frozenset):
            rows = tuple(("", self.value(v, crowded=crowded)) for v in _items(thing, base))
            return Box(number, "set", kind.__name__, rows, size)
        half = _MOST_ROWS // 2
        places = range(size) if size <= _MOST_ROWS else [*range(half), *range(size - half, size)]
        rows = tuple(
            (str(place), self.value(base.__getitem__(thing, place), crowded=crowded))
            for place in places
        )
        return Box(number, "sequence", kind.__name__, rows, size)

    def _key(self, key: object) -> str:
        text = self.value(key, crowded=True)
        return text if isinstance(text, str) else f"<{type(key).__name__} {text}>"

    def _rows(self, named: Iterable[tuple[str, object]]) -> tuple[Row, ...]:
        return tuple((name, self.value(thing)) for name, thing in islice(named, _MOST_ROWS))


def _items(container: object, base: Any) -> Iterator[object]:
    return islice(base.__iter__(container), _MOST_ROWS)


def _simple(thing: Any) -> str | None:
    """Return the text of something that is not drawn as a box."""
    kind = type(thing)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{_fields(thing).get('_name_')}"
    if kind in _PLAIN:
        return repr(thing)[:_MOST_TEXT]
    if issubclass(kind, int):
        return int.__repr__(thing) if int.bit_length(thing) < 200 else "<a huge number>"
    if issubclass(kind, str):
        start = str.__getitem__(thing, slice(_MOST_TEXT))
        return repr(f"{start}…" if str.__len__(thing) > _MOST_TEXT else start)
    if kind is Fraction:
        return f"{_simple(thing.numerator)}/{_simple(thing.denominator)}"
    if issubclass(kind, type):
        return f"<class {thing.__name__}>"
    if kind is MethodType and type(thing.__func__) is FunctionType:
        return f"<method {thing.__func__.__name__}>"
    if kind in (FunctionType, ModuleType):
        return f"<{kind.__name__} {thing.__name__}>"
    if thing is NotImplemented:
        return "NotImplemented"
    if issubclass(kind, _CONTAINERS) or str(kind.__module__).startswith(_COURSE_MODULES):
        return None
    return f"<{kind.__name__}>"


def _fields(thing: object) -> dict[str, object]:
    """Return what an object stores, without its properties or its `__getattribute__`."""
    found: dict[str, object] = {}
    for kind in type(thing).__mro__:
        members = vars(kind)
        if type(store := members.get("__dict__")) is GetSetDescriptorType:
            found.update((k, v) for k, v in store.__get__(thing).items() if type(k) is str)
        for name, slot in members.items() if "__slots__" in members else ():
            if type(slot) is MemberDescriptorType:
                try:
                    found[name] = slot.__get__(thing)
                except AttributeError:
                    continue
    found.pop("__orig_class__", None)
    return found


def _as_made(thing: object) -> list[object]:
    """Return what an object stores of its arguments, or all that it stores if that is unclear."""
    fields, make = _fields(thing), vars(type(thing)).get("__init__")
    if type(make) is FunctionType:
        stored = {name.rpartition("__")[2].lstrip("_"): each for name, each in fields.items()}
        names = make.__code__.co_varnames[1 : make.__code__.co_argcount]
        if names and stored.keys() >= set(names):
            return [stored[name] for name in names]
    return list(fields.values())


def _shared(kind: type) -> dict[str, object]:
    """Return the data that a class holds for all of its objects, apart from constants."""
    if "__dataclass_fields__" in vars(kind):
        return {}
    return {
        name: thing
        for name, thing in vars(kind).items()
        if not (name.startswith("__") or name.isupper())
        and type(thing) in (list, dict, set, deque, int, bool, str, NoneType)
    }


def _is_hashed_by_value(kind: Any) -> bool:
    return kind.__hash__ not in (None, object.__hash__)
