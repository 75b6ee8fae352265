"""A method that does several jobs."""

import ast
from collections.abc import Iterator, Sequence

from coursekit.review.code import Code, Observation
from coursekit.review.uses import statement_count
from coursekit.syntax.index import Unit

_NESTING = (ast.If, ast.For, ast.While, ast.Match)
_COST = (
    "To change or test one part of it, you must understand all the others. Try describing it in a "
    "few short sentences, and giving each job a function of its own."
)


def several_jobs(
    code: Code,
    scope: Sequence[Unit],
    *,
    statements: int = 26,
    branches: int = 12,
    depth: int = 4,
) -> Iterator[Observation]:
    """Find a function past one of these limits. One with few branches may be 50% longer."""
    for unit in (each for each in scope if each.function):
        length = statement_count(unit)
        choices = [node for node in unit.all(*_NESTING) if not _is_guard(node)]
        count = len(choices) + len(unit.all(ast.ExceptHandler, ast.IfExp))
        length -= 2 * (len(unit.all(*_NESTING)) - len(choices))
        deepest = max((_depth(unit, node) for node in choices), default=0)
        if length > statements * (1 if count > 4 else 1.5) or count > branches:
            size = f"{statement_count(unit)} statements"
            if (choosing := len(unit.all(*_NESTING, ast.ExceptHandler, ast.IfExp))) > 1:
                size += f", with {choosing} branches and loops"
            seen = f"`{unit.title}` does a lot in one place: it has {size}."
            yield Observation(unit, unit.node, seen, _COST)
        elif deepest > depth:
            seen = f"`{unit.title}` has branches and loops {deepest} levels deep."
            yield Observation(unit, unit.node, seen, _COST)


def _is_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise)


def _depth(unit: Unit, node: ast.AST) -> int:
    """Count levels of indentation, so that an `elif` is no deeper than its `if`."""
    nested = (each for each in (node, *unit.around(node)) if isinstance(each, _NESTING))
    return len({each.col_offset for each in nested})
