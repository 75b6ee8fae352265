"""Finds code that fits a pattern from stage.toml.

A pattern is a Python expression, or a statement like `a += b`.
`_` stands for any expression or attribute name, and `each` for the variable of a loop.
A call fits whatever further arguments it has. A literal also fits a constant with that value, in
any letter case. `except:` fits a handler that catches everything.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated

from coursekit.model.records import Invalid, Must
from coursekit.review.code import value_of
from coursekit.syntax.index import Module, Unit
from coursekit.syntax.nodes import last_name

_CATCH_ALL = "except:"


@cache
def _parse(pattern: str) -> ast.AST:
    if pattern == _CATCH_ALL:
        return ast.ExceptHandler(body=[])
    match Module.of(pattern).tree.body:
        case [ast.AugAssign() as statement]:
            return statement
        case [ast.Expr(expression)]:
            return expression
    raise Invalid(f"{pattern!r} is not a Python expression.")


Pattern = Annotated[str, Must("a pattern", _parse)]


def find(patterns: Iterable[str], unit: Unit) -> Iterator[ast.AST]:
    """Yield each node of a function that fits one of the patterns."""
    for pattern in map(_parse, patterns):
        kinds: set[type[ast.AST]] = {type(pattern)}
        if isinstance(pattern, ast.Name | ast.Constant):
            kinds |= {ast.Name, ast.Attribute}
        nodes = unit.all(*sorted(kinds, key=str))
        yield from (node for node in nodes if _fits(pattern, node, unit))


def _fits(pattern: object, node: object, unit: Unit) -> bool:
    if not isinstance(node, ast.AST):
        return pattern is None or pattern == node
    match pattern:
        case None | ast.Name("_"):
            return True
        case ast.Name("each"):
            return isinstance(node, ast.Name) and node.id in _loop_variables(unit)
        case ast.Name() | ast.Constant() if isinstance(getattr(node, "ctx", None), ast.Store):
            return False
        case ast.Name(name):
            value = value_of(unit, node)
            spelled = value.__name__ if isinstance(value, type) else last_name(node)
            return isinstance(node, ast.Name | ast.Attribute) and spelled == name
        case ast.Constant(wanted):
            value = value_of(unit, node)
            return type(value) is type(wanted) and str(value).lower() == str(wanted).lower()
        case ast.Attribute(holder, "_") if isinstance(node, ast.Attribute):
            return _fits(holder, node.value, unit)
        case ast.ExceptHandler() if isinstance(node, ast.ExceptHandler):
            is_wide = last_name(node.type) in ("Exception", "BaseException") or not node.type
            return is_wide and not isinstance(node.body[-1], ast.Raise)
        case ast.AST() if type(pattern) is type(node):
            parts = ((getattr(pattern, n), getattr(node, n)) for n in node._fields if n != "ctx")
            return all(_part_fits(wanted, found, unit) for wanted, found in parts)
    return False


def _part_fits(wanted: object, found: object, unit: Unit) -> bool:
    if isinstance(wanted, list) and isinstance(found, list):
        pairs = zip(wanted, found, strict=False)
        return len(wanted) <= len(found) and all(_fits(a, b, unit) for a, b in pairs)
    return _fits(wanted, found, unit)


def _loop_variables(unit: Unit) -> set[str]:
    loops: list[ast.For | ast.comprehension] = [*unit.all(ast.For)]
    loops += unit.all(ast.comprehension)
    names = (node for loop in loops for node in ast.walk(loop.target))
    return {name.id for name in names if isinstance(name, ast.Name)}
