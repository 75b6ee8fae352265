"""Fills each `$name` in a question from the lists under `pick`. `course questions` does so too."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from string import Template
from typing import Annotated, Any, TypeVar

from coursekit.model.records import Invalid, Must

Record = TypeVar("Record")


def _is_a_list_to_pick_from(items: list[Any]) -> bool:
    rows = [item if isinstance(item, dict) else {"": item} for item in items]
    plain = all(isinstance(each, str | int | float) for row in rows for each in row.values())
    return plain and len({frozenset(row) for row in rows}) == 1


Picks = Annotated[
    dict[
        str,
        Annotated[
            list[Any],
            Must(
                "a list of numbers or texts, or of tables that have the same keys",
                _is_a_list_to_pick_from,
            ),
        ],
    ],
    Must("lists with plain names", lambda picks: all(map(str.isidentifier, picks))),
]
"""A table in a list gives several names their values together."""


class Draw:
    """One value for each name. `$size2` is another item of `size`, as long as there is one."""

    def __init__(self, picks: Picks, rng: random.Random) -> None:
        self._picks, self._rng = picks, rng
        self._homes = {name: home for home in picks for name in _row(home, picks[home][0])}
        self._drawn: dict[str, dict[str, int]] = {home: {} for home in picks}

    @property
    def taken(self) -> frozenset[tuple[str, int]]:
        """Each item drawn so far, as the name of its list and its place there."""
        return frozenset((home, at) for home, some in self._drawn.items() for at in some.values())

    def fill(self, record: Record) -> Record:
        """Return a record with its texts filled, at any depth. Raise Invalid for a strange name."""
        try:
            filled: Record = self._filled(record)
        except RecursionError:
            raise Invalid("a value under `pick` leads back to its own name. Change it.") from None
        return filled

    def _filled(self, value: Any) -> Any:
        if isinstance(value, str):
            return "\n".join(self._lines(value)) if "$" in value else value
        if isinstance(value, list | tuple):
            return type(value)(map(self._filled, value))
        if isinstance(value, dict):
            return {key: self._filled(item) for key, item in value.items()}
        if is_dataclass(value) and not isinstance(value, type):
            names = (each.name for each in fields(value) if each.name != "pick")
            return replace(value, **{name: self._filled(getattr(value, name)) for name in names})
        return value

    def _lines(self, text: str) -> Iterator[str]:
        """A name may stand for several lines, which take its indentation, or for none."""
        for line in text.split("\n"):
            template, indent = Template(line), line[: len(line) - len(line.lstrip(" "))]
            values = {name: self._value(name) for name in template.get_identifiers()}
            filled = template.safe_substitute(values).replace("\n", f"\n{indent}")
            if filled.strip() or not line.strip():
                yield filled.replace(f"\n{indent}\n", "\n\n")

    def _value(self, numbered: str) -> str:
        name = numbered.rstrip("0123456789")
        if name not in self._homes:
            raise Invalid(f"add a list `{name}` under [pick].")
        home, number = self._homes[name], numbered.removeprefix(name)
        items, drawn = self._picks[home], self._drawn[home]
        if number not in drawn:
            fresh = [at for at in range(len(items)) if at not in drawn.values()]
            drawn[number] = self._rng.choice(fresh or range(len(items)))
        return str(self._filled(_row(home, items[drawn[number]])[name]))


def _row(home: str, item: object) -> Mapping[str, object]:
    return item if isinstance(item, dict) else {home: item}
