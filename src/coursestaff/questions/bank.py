"""What a stage has to ask about: its instructor/questions.toml, or else its docstrings."""

import ast
import doctest
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import Annotated, Self

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.outline import read_module
from coursekit.model.records import Must, read_settings, read_toml
from coursekit.syntax.nodes import parse

VERSION = 1
_NEEDS = {
    "scenario": ({"calls"}, {"tests"}),
    "rule": ({"words", "calls", "without"}, {"words", "tests", "setup"}),
    "change": ({"words", "calls", "file", "old", "new"}, {"words", "check"}),
}


@dataclass(frozen=True)
class BankEntry:
    """A scenario, a rule or a small change. docs/instructor/authoring.md explains each key."""

    words: str = ""
    calls: str = ""
    tests: str = ""
    setup: str = ""
    without: str = ""
    file: str = ""
    old: str = ""
    new: str | None = None
    check: str = ""

    def filled(self, picks: Mapping[str, list[str]], rng: random.Random) -> Self:
        """Give each `$name` one value throughout. `$name2` is another draw from the same list."""
        texts = {key: Template(text) for key, text in vars(self).items() if text}
        names = sorted({name for text in texts.values() for name in text.get_identifiers()})
        values = {name: rng.choice(picks[_list_for(name)]) for name in names}
        return replace(self, **{key: text.safe_substitute(values) for key, text in texts.items()})


@dataclass(frozen=True)
class Bank:
    """One stage's entries, and the values that may be picked for them."""

    scenarios: tuple[BankEntry, ...]
    rules: tuple[BankEntry, ...] = ()
    changes: tuple[BankEntry, ...] = ()
    picks: Mapping[str, list[str]] = field(default_factory=dict)


_Values = Annotated[list[str | int | float | bool], Must("a list of numbers or texts", len)]
_Picks = Annotated[
    dict[str, _Values],
    Must("lists with plain names", lambda picks: all(map(str.isidentifier, picks))),
]


@dataclass(frozen=True)
class _BankFile:
    version: int = VERSION
    pick: _Picks = field(default_factory=dict)
    scenario: tuple[BankEntry, ...] = ()
    rule: tuple[BankEntry, ...] = ()
    change: tuple[BankEntry, ...] = ()


def bank_file(stage: Stage) -> Path:
    """Return where a stage keeps its questions. No release has this folder."""
    return stage.instructor / "questions.toml"


def read_bank(stage: Stage) -> Bank:
    """Read a stage's file. Without one, the examples in its docstrings are the scenarios."""
    path = bank_file(stage)
    if not path.is_file():
        return Bank(tuple(dict.fromkeys(_examples(stage))))
    if read_toml(path).get("version", VERSION) != VERSION:
        raise CourseError(f"{path}: these tools read only `version = {VERSION}`. Update them.")
    written = read_settings(path, _BankFile)
    picks = {name: list(map(str, values)) for name, values in written.pick.items()}

    def checked(kind: str) -> tuple[BankEntry, ...]:
        entries = enumerate(getattr(written, kind), 1)
        return tuple(_checked(each, kind, picks, f"{path}: {kind} {n}") for n, each in entries)

    return Bank(checked("scenario"), checked("rule"), checked("change"), picks)


def _list_for(name: str) -> str:
    return name.rstrip("0123456789")


def _checked(entry: BankEntry, kind: str, picks: dict[str, list[str]], place: str) -> BankEntry:
    """Return an entry without the space around its texts, if it has all that its kind needs."""
    texts = {key: text for key, text in vars(entry).items() if text is not None}
    used = {_list_for(name) for text in texts.values() for name in Template(text).get_identifiers()}
    if missing := used - picks.keys():
        raise CourseError(f"{place}: add a list `{min(missing)}` under [pick].")
    given = {key for key, text in texts.items() if text.strip() or key == "new"}
    if not any(needed <= given for needed in _NEEDS[kind]):
        choices = "; or ".join(", ".join(sorted(needed)) for needed in _NEEDS[kind])
        raise CourseError(f"{place}: give it {choices}.")
    entry = BankEntry(**{k: v if k in ("old", "new") else v.strip() for k, v in texts.items()})
    sample = entry.filled(picks, random.Random(0))
    try:
        parse(sample.setup)
        last = parse(sample.calls or "0").body[-1:]
    except SyntaxError as error:
        raise CourseError(f"{place} is not valid Python: {error}. Fix that line.") from error
    if not (last and isinstance(last[0], ast.Expr)):
        raise CourseError(f"{place}: end `calls` with an expression, which gives the result.")
    return entry


def _examples(stage: Stage) -> Iterator[BankEntry]:
    """Yield each example that shows a result, with the lines of its docstring that lead to it."""
    for name in (name for name in stage.exercises if name.endswith(".py")):
        for node in ast.walk(read_module(stage.reference / name).tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                lines = []
                with suppress(SyntaxError, ValueError):
                    for each in doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""):
                        lines.append(each.source.strip())
                        if each.want and (last := _as_a_result(lines[-1])):
                            calls = "\n".join((*lines[:-1], last))
                            yield BankEntry(calls=calls.replace("$", "$$"))


def _as_a_result(line: str) -> str:
    match parse(line).body:
        case [ast.Expr(ast.Call(ast.Name("print"), shown))]:
            return ", ".join(f"str({ast.unparse(each)})" for each in shown)
        case [ast.Expr()]:
            return line
    return ""
