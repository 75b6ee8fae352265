"""Rewrites a module's loops so that each turn goes through the guard."""

import ast
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

WATCH = "@watch"
"""The global that a rewritten loop calls. No Python source can spell this name."""


class LoopRewriter(ast.NodeTransformer):
    """Passes what each loop runs over to `WATCH`, with the loop's module and line."""

    def __init__(self, module: str) -> None:
        self._module = module

    def _watched(self, items: ast.expr, at: ast.expr | ast.stmt) -> ast.expr:
        place = [ast.Constant(self._module), ast.Constant(at.lineno)]
        return _at(at, ast.Call(ast.Name(WATCH, ast.Load()), [*place, items], []))

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.iter = self._watched(node.iter, node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        if not node.is_async:
            node.iter = self._watched(node.iter, node.iter)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        """Turn `while test:` into `turns = watch(...)` and `while turns.__next__() and test:`."""
        self.generic_visit(node)
        name = f"@turns{node.lineno}"
        start = ast.Assign([ast.Name(name, ast.Store())], self._watched(ast.Constant(...), node))
        turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "__next__", ast.Load()), [], [])
        node.test = _at(node.test, ast.BoolOp(ast.And(), [turn, node.test]))
        return [_at(node, start), node]


def _at(place: ast.AST, new: Node) -> Node:
    """Give a new node the position of the code that it stands for."""
    return ast.fix_missing_locations(ast.copy_location(new, place))
