"""Turns TOML and JSON into dataclasses, with cattrs, and says where a file does not fit.

A field's type is all of its validation. `Annotated[int, Must(...)]` adds a rule to one.
"""

import json
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from cattrs import Converter, cols, errors
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from coursekit.model.errors import CourseError
from coursekit.model.files import decode, is_inside, read_text, shorten

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]
_WANTED = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_TABLES = ". In a list of tables, write each heading as [[name]]"


@dataclass(frozen=True)
class Must:
    """A rule for a value. `be` ends the sentence "Set `points` to ..."."""

    be: str
    test: Callable[[Any], object]


Text = Annotated[str, Must("text", lambda text: text.encode(errors="ignore").decode() == text)]
"""Text that can be written to a file. JSON can also hold half of a character."""
Words = Annotated[str, Must(_WANTED[str], str.strip)]
CoursePath = Annotated[str, Must('a path inside the folder, such as "hand.py"', is_inside)]


class Invalid(ValueError):
    """Data that does not fit its record. A record's `__post_init__` may raise it too."""


class _Unwanted(ValueError):
    """A value that is not what the argument says it must be."""


def _exactly(kind: type, value: object) -> Any:
    """cattrs by itself would make 3 from "3", and a list of letters from a word."""
    if type(value) not in (kind, {float: int, list: tuple}.get(kind)):
        is_one_table = kind is list and isinstance(value, dict)
        raise _Unwanted(_WANTED[kind] + (_TABLES if is_one_table else ""))
    return value


def _scalar(kind: type, value: object, wanted: type) -> object:
    """`wanted` may be a subclass, such as an enum of texts."""
    return _exactly(kind, value) if wanted is kind else wanted(_exactly(kind, value))


def new_converter(*, forbid_extra_keys: bool = False) -> Converter:
    """Return a converter that changes no value's type, and obeys `Must`."""
    converter = Converter(forbid_extra_keys=forbid_extra_keys)

    def guarded(holder: type, factory: Callable[[Any, Converter], _Hook], kind: Any) -> _Hook:
        convert = factory(kind, converter)
        return lambda value, _: convert(_exactly(holder, value), kind)

    def with_rules(value: object, kind: Any) -> object:
        base, *rules = get_args(kind)
        found = converter.structure(value, base)
        if broken := [rule.be for rule in rules if not rule.test(found)]:
            raise _Unwanted(broken[0])
        return found

    configure_union_passthrough(str | int | float | bool | None, converter)
    for kind in (str, int, float, bool):
        converter.register_structure_hook(kind, partial(_scalar, kind))
    containers: list[tuple[Callable[[Any], bool], type, Any]] = [
        (is_dataclass, dict, make_dict_structure_fn),
        (cols.is_mapping, dict, cols.mapping_structure_factory),
        (cols.is_sequence, list, cols.homogenous_tuple_structure_factory),
        (cols.is_mutable_sequence, list, cols.list_structure_factory),
    ]
    for applies, holder, factory in containers:
        converter.register_structure_hook_factory(applies, partial(guarded, holder, factory))
    converter.register_structure_hook_func(lambda kind: hasattr(kind, "__metadata__"), with_rules)
    return converter


STORED = new_converter()
"""For what a program wrote. It passes over keys that it does not know."""
TYPED = new_converter(forbid_extra_keys=True)
"""For what a person wrote, in which an unknown key is a mistake."""


def structure(data: object, kind: type[T], converter: Converter = STORED) -> T:
    """Make a record from JSON or TOML values, or raise Invalid with the first thing to fix."""
    try:
        return converter.structure(data, kind)
    except Exception as error:
        # A misspelt key is also a missing one, and the spelling is the more useful to hear of.
        unknown_first = sorted(_leaves(error, ()), key=lambda leaf: not _is_unknown(leaf[0]))
        raise Invalid(_explain(*unknown_first[0])) from error


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file."""
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise CourseError(f"{path} is not valid TOML: {error}. Fix that line.") from error


def read_settings(path: Path, kind: type[T], *table: str) -> T:
    """Read a TOML file that a person wrote, or the one table of it that these keys lead to."""
    data: Any = read_toml(path)
    for key in table:
        data = data.get(key, {}) if isinstance(data, dict) else None
    try:
        return structure(data, kind, TYPED)
    except Invalid as error:
        raise CourseError(f"{path}: {error}") from error


def read_record(path: Path, kind: type[T], remedy: str, version: int = 1) -> T | None:
    """Read one of our JSON files, if it is there. A damaged or newer one is refused."""
    return parse_record(path.read_bytes(), kind, path, remedy, version) if path.exists() else None


def parse_record(content: bytes, kind: type[T], name: object, remedy: str, version: int = 1) -> T:
    """Read the bytes of such a file. An error calls it `name`."""
    try:
        data = json.loads(decode(content))
        if structure(data, _Versioned).version > version:
            raise CourseError(f"{name} was written by newer course tools. Update the tools.")
        return structure(data, kind)
    except (ValueError, RecursionError) as error:
        raise CourseError(f"{name} is damaged. {remedy}") from error


def versioned(record: object, version: int = 1) -> str:
    """Return the text of one of our JSON files, from a dataclass or a dictionary."""
    return json.dumps({"version": version, **STORED.unstructure(record)}, indent=1) + "\n"


@dataclass(frozen=True)
class _Versioned:
    version: int


_Place = tuple[str | int, ...]


def _leaves(error: BaseException, place: _Place) -> Iterator[tuple[BaseException, _Place]]:
    """Yield each single error in a group from cattrs, with the keys that lead to it."""
    if isinstance(error, errors.ClassValidationError | errors.IterableValidationError):
        placed, others = error.group_exceptions()
        for inner, note in placed:
            step = note.name if isinstance(note, errors.AttributeValidationNote) else note.index
            yield from _leaves(inner, (*place, step))
        yield from ((inner, place) for inner in others)
    else:
        yield error, place


def _is_unknown(error: BaseException) -> bool:
    return isinstance(error, errors.ForbiddenExtraKeysError)


def _explain(error: BaseException, place: _Place) -> str:
    """Word an error, as in "task 2: set `points` to a whole number."."""
    steps: list[str] = []
    for step in place:
        steps += [step] if isinstance(step, str) else [f"{steps.pop()} {step + 1}" if steps else ""]
    if isinstance(error, errors.ForbiddenExtraKeysError):
        key, known = min(error.extra_fields), [field.name for field in fields(error.cl)]
        near = get_close_matches(key.lower(), known, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(known)}."
        problem = f"there is no setting `{shorten(key, 60)}`. {advice}"
    elif isinstance(error, Invalid):
        problem = str(error)
    elif not steps:
        problem = "write it as a table."
    elif isinstance(error, KeyError):
        problem = f"`{steps.pop()}` is missing. Add it."
    else:
        key = steps.pop()
        name = f"each item of `{key.split()[0]}`" if isinstance(place[-1], int) else f"`{key}`"
        wanted = error if isinstance(error, _Unwanted) else f"another value ({error})"
        problem = f"set {name} to {wanted}."
    return ": ".join([*steps, problem])
