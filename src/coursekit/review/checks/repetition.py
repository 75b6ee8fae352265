"""The same rule or guard, written several times."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from coursekit.review import patterns
from coursekit.review.checks.switching import comparisons
from coursekit.review.code import Code, Observation, listed
from coursekit.review.code_shapes import Shape, Shapes
from coursekit.review.patterns import Pattern
from coursekit.review.uses import blocks
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import quote

# Sizes count nodes of the syntax tree. A usual line has about eight.
_TWIN, _DISTANT_TWIN, _THRICE = 10, 24, 18
_LONGEST_RUN = 8
_LONGEST_LADDER = 6
_COST = (
    "When it changes, you must find and change every copy, and a missed one is a bug. Try writing "
    "it once, in a function or method that the others call."
)

Places = list[tuple[Unit, ast.AST]]


def repetition(
    code: Code,
    scope: Sequence[Unit],
    *,
    size: int = 36,
    signs: Sequence[Pattern] = (),
    places: int = 1,
) -> Iterator[Observation]:
    """Find copies: of a function, a guard, or `size` nodes; or `signs` in too many `places`."""
    units = [unit for unit in scope if unit.function]
    exact = {unit: Shapes(unit) for unit in units}
    yield from _guards(exact)
    yield from _twins(exact)
    yield from _runs(units, size)
    yield from (seen for unit in units for seen in _ladder(unit))
    found = [(f, node) for f in units if (node := next(patterns.find(signs, f), None))]
    if len(found) > places:
        yield _copies(found, f"Code like {quote(found[0][1])} is")


def _copies(places: Places, what: str) -> Observation:
    unit, node = places[1]
    where = listed(each.title for each, _ in places)
    times = "twice" if len(places) == 2 else f"{len(places)} times"
    return Observation(unit, node, f"{what} written {times}, in {where}.", _COST)


def _guards(exact: dict[Unit, Shapes]) -> Iterator[Observation]:
    found: dict[Shape, dict[Unit, ast.AST]] = defaultdict(dict)
    for unit, shapes in exact.items():
        for node in unit.all(ast.If) if not unit.is_operator else ():
            if isinstance(node.body[-1], ast.Raise) and not _is_a_failed_search(unit, node):
                found[shapes.of(node.test)].setdefault(unit, node.test)
    for each in found.values():
        if len(each) > 2:
            places = list(each.items())
            yield _copies(places, f"The check {quote(places[1][1])} is")


def _is_a_failed_search(unit: Unit, guard: ast.If) -> bool:
    """Whether a guard is `if found is None`, which reads the same whatever was looked for."""
    match guard.test:
        case ast.Compare(ast.Name(name), [ast.Is()], [ast.Constant(None)]):
            return all(parameter.arg != name for parameter in unit.parameters)
    return False


def _twins(exact: dict[Unit, Shapes]) -> Iterator[Observation]:
    found: dict[Shape, list[Unit]] = defaultdict(list)
    for unit, shapes in exact.items():
        if not unit.is_constructor:
            found[shapes.of_all(unit.body)].append(unit)
    shared: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for shape, twins in found.items():
        is_one_class = len({each.owner for each in twins}) == 1
        is_large = shape.size >= (_TWIN if is_one_class else _DISTANT_TWIN)
        if len(twins) > 1 and is_large and not _only_delegates(twins[0]):
            yield _copies([(each, each.node) for each in twins], "The same code is")
        for one, other in combinations(twins[:5], 2) if shape.size > 2 else ():
            is_same_name = one.short_name == other.short_name
            if is_same_name and one.owner and other.owner and one.owner is not other.owner:
                shared[one.owner.name, other.owner.name].append(other)
    for (first, second), methods in shared.items():
        if len(methods) > 2 and sum(exact[m].of_all(m.body).size for m in methods) >= _THRICE:
            names = listed(each.short_name for each in methods)
            seen = f"{first} and {second} have the same code for {names}."
            yield Observation(methods[0], methods[0].node, seen, _COST)


def _only_delegates(unit: Unit) -> bool:
    match unit.body:
        case [ast.Return(ast.Call(called)) | ast.Expr(ast.Call(called))]:
            return bool(unit.own_attribute(called))
    return False


def _runs(units: Sequence[Unit], size: int) -> Iterator[Observation]:
    """Find statements that come in the same order in several places."""
    found: dict[Shape, Places] = defaultdict(list)
    ends: dict[Shape, tuple[Unit, int]] = {}
    for unit in units:
        shapes = Shapes(unit, loose=True)
        for run in _runs_in(unit):
            shape = shapes.of_all(run)
            last, line = ends.get(shape, (None, 0))
            if shape.size >= min(size, _THRICE) and (last is not unit or line < run[0].lineno):
                found[shape].append((unit, run[0]))
                ends[shape] = unit, run[-1].end_lineno or 0
    copied = [
        (s.size * len(p), p) for s, p in found.items() if len(p) > (1 if s.size >= size else 2)
    ]
    if copied:
        _, places = max(copied, key=lambda each: each[0])
        yield _copies(places, f"Code like the lines that start {quote(places[1][1])} is")


def _runs_in(unit: Unit) -> Iterator[list[ast.stmt]]:
    for block in blocks(unit):
        for start, first in enumerate(block):
            # Storing values, or declining an operand, is the same everywhere and is no rule.
            if unit.is_operator and isinstance(first, ast.If):
                continue
            has_work = False
            for end in range(start, min(len(block), start + _LONGEST_RUN)):
                has_work = has_work or not _only_stores(block[end])
                if has_work:
                    yield block[start : end + 1]


def _only_stores(statement: ast.stmt) -> bool:
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    return is_assignment and not isinstance(
        getattr(statement, "value", None), ast.Call | ast.ListComp | ast.BinOp
    )


def _ladder(unit: Unit) -> Iterator[Observation]:
    steps: dict[str, list[ast.AST]] = defaultdict(list)
    for node, subject, others in comparisons(unit):
        if others:
            steps[quote(subject)].append(node)
    for name, nodes in steps.items():
        if len(nodes) > _LONGEST_LADDER:
            yield Observation(
                unit,
                nodes[0],
                f"`{unit.title}` tests {name} {len(nodes)} times, in separate comparisons.",
                "The rule behind the branches is hard to see, and to change it you must edit "
                "many of them. Try one rule for the cases that are alike, or a dictionary.",
            )
