"""What a stage has to ask about: its instructor/questions.toml, or else its docstrings."""

import ast
import doctest
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.outline import read_module
from coursekit.model.records import Invalid
from coursekit.practice.generators import read_file
from coursekit.practice.picks import Draw, Picks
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
    relies: tuple[str, ...] = ()

    def ending_with(self, code: str) -> Self:
        """Return the entry with other code in the place of the last statement of its calls."""
        start = self.calls.split("\n")[: parse(self.calls).body[-1].lineno - 1]
        return replace(self, calls="\n".join((*start, code)).strip())


@dataclass(frozen=True)
class Bank:
    """One stage's file: its entries, and the values that may be picked for them."""

    scenario: tuple[BankEntry, ...] = ()
    rule: tuple[BankEntry, ...] = ()
    change: tuple[BankEntry, ...] = ()
    pick: Picks = field(default_factory=dict)
    version: int = VERSION

    def forms(self, entry: BankEntry, draws: int, rng: random.Random) -> list[BankEntry]:
        """Fill in an entry several times, and return the different ones."""
        return list(dict.fromkeys(Draw(self.pick, rng).fill(entry) for _ in range(draws)))


def bank_file(stage: Stage) -> Path:
    """Return where a stage keeps its questions. No release has this folder."""
    return stage.instructor / "questions.toml"


def read_bank(stage: Stage) -> Bank:
    """Read a stage's file. Without one, the examples in its docstrings are the scenarios."""
    path = bank_file(stage)
    if not path.is_file():
        return Bank(tuple(dict.fromkeys(_examples(stage))))
    bank = read_file(path, Bank, VERSION)

    def checked(kind: str) -> Iterator[BankEntry]:
        for number, entry in enumerate(getattr(bank, kind), 1):
            try:
                yield _checked(entry, kind, bank.pick)
            except Invalid as error:
                raise CourseError(f"{path}: {kind} {number}: {error}") from error

    return Bank((*checked("scenario"),), (*checked("rule"),), (*checked("change"),), bank.pick)


def _checked(entry: BankEntry, kind: str, picks: Picks) -> BankEntry:
    """Return an entry without the space around its texts, if it has all that its kind needs."""
    texts = {key: text for key, text in vars(entry).items() if isinstance(text, str)}
    given = {key for key, text in texts.items() if text.strip() or key == "new"}
    if not any(needed <= given for needed in _NEEDS[kind]):
        choices = "; or ".join(", ".join(sorted(needed)) for needed in _NEEDS[kind])
        raise Invalid(f"give it {choices}.")
    stripped = {key: text if key in ("old", "new") else text.strip() for key, text in texts.items()}
    entry = BankEntry(**stripped, relies=entry.relies)
    sample = Draw(picks, random.Random(0)).fill(entry)
    try:
        parse(sample.setup)
        ends = [parse(code).body[-1:] for code in (sample.calls or "0", *sample.relies)]
    except SyntaxError as error:
        raise Invalid(f"it is not valid Python: {error}. Fix that line.") from error
    if not all(last and isinstance(last[0], ast.Expr) for last in ends):
        raise Invalid("end `calls` with an expression, and each of `relies`. It gives the result.")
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
