"""The objects that some names lead to, as boxes and arrows. Equal pictures show the same thing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from inspect import isroutine
from numbers import Number

_COLLECTIONS = (list, tuple, set, frozenset, dict)


@dataclass(frozen=True)
class Row:
    """A name or an attribute. It has a plain value in its text, or an arrow to a box."""

    text: str
    box: int | None = None


@dataclass(frozen=True)
class Box:
    """An object. A collection of plain values is all title."""

    title: str
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Picture:
    """The boxes are in the order in which the names lead to them."""

    names: tuple[Row, ...]
    boxes: tuple[Box, ...]


def picture_of(names: Mapping[str, object]) -> Picture:
    """Follow the names. A class gets a box only if it is one of them, under its own name."""
    things: list[object] = []

    def row(label: str, value: object) -> Row:
        if (text := _plain(value)) and not (isinstance(value, type) and value.__name__ in names):
            return Row(f"{label} = {text}")
        if not any(each is value for each in things):
            things.append(value)
        return Row(label, next(at for at, each in enumerate(things) if each is value))

    top, boxes = tuple(row(*each) for each in names.items()), []
    for thing in things:  # The list grows as the rows are made.
        parts = list(_parts(thing))
        if type(thing) in _COLLECTIONS and all(_plain(value) for _, value in parts):
            boxes.append(Box(_written(thing)))
        else:
            title = _plain(thing) or type(thing).__name__
            boxes.append(Box(title, tuple(row(*each) for each in parts)))
    return Picture(top, tuple(boxes))


def _plain(value: object) -> str:
    """Return the text of a value whose identity does not matter, and nothing for any other."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, type):
        return f"class {value.__name__}"
    if isroutine(value):
        return f"function {value.__name__}"
    return repr(value) if value is None or isinstance(value, str | Number) else ""


def _parts(thing: object) -> Iterator[tuple[str, object]]:
    if isinstance(thing, dict):
        yield from ((f"[{_plain(key) or repr(key)}]", value) for key, value in thing.items())
    elif isinstance(thing, list | tuple):
        yield from ((f"[{at}]", value) for at, value in enumerate(thing))
    elif isinstance(thing, set | frozenset):
        yield from (("item", value) for value in sorted(thing, key=_plain))
    else:
        for name, value in sorted(getattr(thing, "__dict__", {}).items()):
            is_code = isinstance(thing, type) and (isroutine(value) or isinstance(value, property))
            if not (is_code or name.startswith(("__", "_abc_"))):
                yield name, value


def _written(collection: object) -> str:
    items = [_plain(value) for _, value in _parts(collection)]
    if isinstance(collection, dict):
        items = [f"{_plain(key) or repr(key)}: {_plain(each)}" for key, each in collection.items()]
    inside = ", ".join(items)
    if isinstance(collection, list):
        return f"[{inside}]"
    if isinstance(collection, tuple):
        return f"({inside},)" if len(items) == 1 else f"({inside})"
    return f"{{{inside}}}" if items or isinstance(collection, dict) else "set()"
