"""What a stage has to ask about: its instructor/questions.toml, or else its docstrings."""

import ast
import doctest
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from string import Template
from typing import Any, Self

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.model.records import read_toml
from coursekit.model.shapes import fits

VERSION = 1
_NEEDS = {
    "scenario": ({"calls"}, {"tests"}),
    "rule": ({"words", "calls", "without"}, {"words", "tests", "setup"}),
    "change": ({"words", "calls", "file", "old", "new"}, {"words", "check"}),
}


@dataclass(frozen=True)
class Entry:
    """A scenario, a rule or a small change. docs/instructor/authoring.md explains each key."""

    words: str = ""
    calls: str = ""
    tests: str = ""
    setup: str = ""
    without: str = ""
    file: str = ""
    old: str = ""
    new: str = ""
    check: str = ""

    def filled(self, picks: Mapping[str, list[str]], rng: random.Random) -> Self:
        """Give each `$name` one value throughout. `$name2` is another draw from the same list."""
        texts = {key: Template(text) for key, text in vars(self).items()}
        names = sorted({name for text in texts.values() for name in text.get_identifiers()})
        values = {name: rng.choice(picks[_list_for(name)]) for name in names}
        return replace(self, **{key: text.safe_substitute(values) for key, text in texts.items()})


@dataclass(frozen=True)
class Bank:
    """One stage's entries, and the values that may be picked for them."""

    scenarios: tuple[Entry, ...]
    rules: tuple[Entry, ...] = ()
    changes: tuple[Entry, ...] = ()
    picks: Mapping[str, list[str]] = field(default_factory=dict)


def bank_file(stage: Stage) -> Path:
    """Return where a stage keeps its questions. No release has this folder."""
    return stage.instructor / "questions.toml"


def read_bank(stage: Stage) -> Bank:
    """Read a stage's file. Without one, the examples in its docstrings are the scenarios."""
    path = bank_file(stage)
    if not path.is_file():
        return Bank(tuple(dict.fromkeys(_examples(stage))))
    data = read_toml(path)
    if data.get("version", VERSION) != VERSION:
        raise CourseError(f"{path}: these tools read only `version = {VERSION}`. Update them.")
    for key in sorted(data.keys() - {"version", "pick", *_NEEDS}):
        raise CourseError(f"{path}: `{key}` is not one of version, pick, {', '.join(_NEEDS)}.")
    lists = data.get("pick", {})
    if not fits(lists, {str.isidentifier: lambda v: v and fits(v, [_is_a_value])}):
        raise CourseError(f"{path}: under [pick], give each name a list of numbers or texts.")
    picks = {name: list(map(str, values)) for name, values in lists.items()}
    scenarios, rules, changes = (tuple(_entries(path, data, kind, picks)) for kind in _NEEDS)
    return Bank(scenarios, rules, changes, picks)


def _is_a_value(value: object) -> bool:
    return isinstance(value, str | int | float)


def _list_for(name: str) -> str:
    return name.rstrip("0123456789")


def _entries(
    path: Path, data: dict[str, Any], kind: str, picks: dict[str, list[str]]
) -> Iterator[Entry]:
    tables, keys = data.get(kind, []), [each.name for each in fields(Entry)]
    if not fits(tables, [dict]):
        raise CourseError(f"{path}: write each {kind} as a `[[{kind}]]` table.")
    for number, table in enumerate(tables, 1):
        place = f"{path}: {kind} {number}"
        for key, value in table.items():
            if key not in keys:
                raise CourseError(f"{place}: `{key}` is not one of {', '.join(keys)}.")
            if not isinstance(value, str):
                raise CourseError(f"{place}: set `{key}` to text in quotes.")
            for name in Template(value).get_identifiers():
                if _list_for(name) not in picks:
                    raise CourseError(f"{place}: add a list `{_list_for(name)}` under [pick].")
        given = {key for key, value in table.items() if value.strip() or key == "new"}
        if not any(needed <= given for needed in _NEEDS[kind]):
            choices = "; or ".join(", ".join(sorted(needed)) for needed in _NEEDS[kind])
            raise CourseError(f"{place}: give it {choices}.")
        entry = Entry(**{k: v if k in ("old", "new") else v.strip() for k, v in table.items()})
        sample = entry.filled(picks, random.Random(0))
        try:
            ast.parse(sample.setup)
            last = ast.parse(sample.calls or "0").body[-1:]
        except (SyntaxError, ValueError) as error:
            raise CourseError(f"{place} is not valid Python: {error}. Fix that line.") from error
        if not (last and isinstance(last[0], ast.Expr)):
            raise CourseError(f"{place}: end `calls` with an expression, which gives the result.")
        yield entry


def _examples(stage: Stage) -> Iterator[Entry]:
    """Yield each example that shows a result, with the lines of its docstring that lead to it."""
    for name in (name for name in stage.exercises if name.endswith(".py")):
        for node in ast.walk(ast.parse(read_text(stage.reference / name))):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                lines = []
                with suppress(SyntaxError, ValueError):
                    for each in doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""):
                        lines.append(each.source.strip())
                        if each.want and (last := _as_a_result(lines[-1])):
                            yield Entry(calls="\n".join((*lines[:-1], last)))


def _as_a_result(line: str) -> str:
    match ast.parse(line).body:
        case [ast.Expr(ast.Call(ast.Name("print"), shown))]:
            return ", ".join(f"str({ast.unparse(each)})" for each in shown)
        case [ast.Expr()]:
            return line
    return ""
