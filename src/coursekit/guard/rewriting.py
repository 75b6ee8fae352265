"""Rewrites a module's loops so that each one reports to the guard as it turns."""

import ast
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from coursekit.syntax.nodes import Node, span

WATCH = "@watch"
"""The global that a rewritten loop calls. No Python source can spell this name."""


class LoopRewriter(ast.NodeTransformer):
    """Passes what each loop runs over to `WATCH`, with the loop's module and line.

    Attributes:
        lines: The lines that each loop covers, by the line that names it.
    """

    def __init__(self, module: str, source: Sequence[str]) -> None:
        self._module = module
        self._with_loops = [
            n for n, text in enumerate(source, 1) if "for" in text or "while" in text
        ]
        self.lines: dict[int, range] = {}

    def visit(self, node: ast.AST) -> Any:
        # Visiting is slow, and most statements have no loop in them.
        if isinstance(node, ast.stmt):
            lines = span(node)
            index = bisect_left(self._with_loops, lines.start)
            if not any(n in lines for n in self._with_loops[index : index + 1]):
                return node
        return super().visit(node)

    def _watched(self, items: ast.expr, line: int, loop: ast.expr | ast.stmt) -> ast.expr:
        self.lines[line] = span(loop)
        place = ast.Constant((self._module, line))  # type: ignore[arg-type]
        return ast.Call(ast.Name(WATCH, ast.Load()), [place, items], [])

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.iter = _at(node.iter, self._watched(node.iter, node.lineno, node))
        return node

    def _visit_comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> ast.expr:
        self.generic_visit(node)
        for loop in node.generators:
            if not loop.is_async:
                loop.iter = _at(loop.iter, self._watched(loop.iter, loop.iter.lineno, node))
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        """Turn `while test:` into `turns = watch(...)` and `while turns.__next__() and test:`."""
        self.generic_visit(node)
        name = f"@turns{node.lineno}"
        watched = self._watched(ast.Constant(...), node.lineno, node)
        start = ast.Assign([ast.Name(name, ast.Store())], watched)
        turn = ast.Call(ast.Attribute(ast.Name(name, ast.Load()), "__next__", ast.Load()), [], [])
        node.test = _at(node.test, ast.BoolOp(ast.And(), [turn, node.test]))
        return [_at(node, start), node]


def _at(place: ast.AST, new: Node) -> Node:
    """Give a new node the position of the code that it stands for."""
    return ast.fix_missing_locations(ast.copy_location(new, place))
