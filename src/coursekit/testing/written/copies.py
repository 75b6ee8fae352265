"""Finds the course's own tests among a student's, whatever their names, layout and messages.

One example proves nothing: anybody may try the obvious input. The evidence is a file that repeats
whole tests of the course, each with most of its table of cases, and how much those tests hold.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from pathlib import Path

from coursekit.syntax.nodes import FunctionNode
from coursekit.testing.written.source import Source, name_of, working_nodes

Words = Counter[str]
"""The values and the public names in some code. A student's own names are not among them."""

_MOST = 0.75
_FEWEST_WORDS = 4  # A smaller test is a part of almost any other.
_BUILT_IN = {"len", "hash", "set", "repr", "str", "tuple", "isinstance", "issubclass", "hasattr"}
_FEWEST_STEPS = 4  # Fewer statements and calls can hardly be arranged in two ways.
# The evidence, in words. A word counts twice in a test that also has the same statements.
_DOUBTFUL, _CERTAIN = 50, 90


@dataclass(frozen=True)
class _Given:
    """One of the course's tests. `rows` are its cases, and `shape` is its kinds of statement."""

    name: str
    body: Words
    values: set[str]
    rows: list[Words]
    shape: str


@dataclass(frozen=True)
class _Written:
    """One of the student's tests. `words` include those of its helpers and fixtures."""

    node: FunctionNode
    words: Words
    values: set[str]
    shapes: list[str]


@dataclass(frozen=True)
class Likeness:
    """The course's test that a student's repeats, and whether that is surely no accident."""

    original: str
    is_certain: bool


def copies(source: Source, suites: Iterable[Path]) -> dict[FunctionNode, Likeness]:
    """Return the tests in `source` that repeat visible tests in these folders, if enough do."""
    written = [_written(source, node) for node in source.tests()]
    evidence, originals = _evidence(written, chain.from_iterable(map(_given_in, suites)))
    if evidence < _DOUBTFUL:
        return {}
    found = {}
    for test in written:
        if repeated := originals.get(test.node):
            ours = {word for each in repeated for part in (each.body, *each.rows) for word in part}
            adds_little = len(test.values & ours) >= _MOST * len(test.values)
            closest = max(repeated, key=lambda each: each.body.total())
            found[test.node] = Likeness(closest.name, adds_little and evidence >= _CERTAIN)
    return found


def _evidence(
    written: list[_Written], given: Iterable[_Given]
) -> tuple[int, dict[FunctionNode, list[_Given]]]:
    """Return the evidence, and the course's tests that each of the student's repeats."""
    evidence = 0
    originals: dict[FunctionNode, list[_Given]] = {}
    for original in given:
        size = original.body.total()
        if size + sum(row.total() for row in original.rows) < _FEWEST_WORDS:
            continue
        alike = [test for test in written if _repeats(test, original)]
        rows = [row for row in original.rows if any(row <= test.words for test in alike)]
        if len(rows) < _MOST * len(original.rows):
            continue
        alike = [test for test in alike if any(row <= test.words for row in rows)]
        is_same = any(_has_shape(test, original) for test in alike)
        evidence += (size + sum(row.total() for row in rows)) * (2 if is_same else 1)
        for test in alike:
            originals.setdefault(test.node, []).append(original)
    return evidence, originals


def _repeats(test: _Written, original: _Given) -> bool:
    """Whether a test has most of another's words, and either its statements or all its values."""
    if (original.body & test.words).total() < _MOST * original.body.total():
        return False
    return _has_shape(test, original) or original.values <= test.words.keys()


def _has_shape(test: _Written, original: _Given) -> bool:
    is_telling = len(original.shape.split()) >= _FEWEST_STEPS
    return is_telling and any(original.shape in shape for shape in test.shapes)


def _written(source: Source, test: FunctionNode) -> _Written:
    parts = source.reached(test)
    words = Counter(word for part in parts for word in _words(source, part))
    values = {word for node in working_nodes(test) for word in _values(node)}
    values -= {parameter.arg for parameter in test.args.args}
    shapes = [_shape(part) for part in parts if isinstance(part, FunctionNode)]
    return _Written(test, words, values, shapes)


@cache
def _given_in(suite: Path) -> list[_Given]:
    found = []
    for path in sorted(suite.glob("test_*.py")):
        source = Source(path)
        for test in source.tests():
            body = Counter(word for each in test.body for word in _words(source, each))
            rows = [sum(row, Words()) for row in product(*_tables(source, test))]
            values = {v for each in test.body for n in working_nodes(each) for v in _values(n)}
            found.append(_Given(f"{suite.name}/{path.name}", body, values, rows, _shape(test)))
    return found


def _tables(source: Source, test: FunctionNode) -> Iterator[list[Words]]:
    for decorator in test.decorator_list:
        match decorator:
            case ast.Call(ast.Attribute(attr="parametrize"), [_, table, *_]):
                rows = source.value_of(table)
                if isinstance(rows, ast.List | ast.Tuple) and rows.elts:
                    yield [Counter(_words(source, row)) for row in rows.elts]


def _words(source: Source, code: ast.AST) -> Iterator[str]:
    nodes = list(working_nodes(code))
    # `Colour.RED` is one word.
    enums = {n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr.isupper()}
    for node in (node for node in nodes if node not in enums):
        yield from _values(node)
        name = name_of(node)
        if isinstance(node, ast.Attribute) or name in _BUILT_IN:
            yield name
        elif (public := source.origins.get(name, name).rpartition(".")[2]).istitle():
            yield public  # A class.


def _values(node: ast.AST) -> list[str]:
    match node:
        case ast.Constant(str(text)) if text.isidentifier():
            return [text]  # It may name an attribute.
        case ast.Constant(str(text)):
            return [repr(text)] * max(1, len(text.split()))
        case ast.Constant(value):
            return [repr(value)]
    return []


def _shape(function: FunctionNode) -> str:
    nodes = (node for statement in function.body for node in working_nodes(statement))
    return " ".join(type(n).__name__ for n in nodes if isinstance(n, ast.stmt | ast.Call))
