"""Tells when two pieces of code are the same but for the names of their variables."""

import ast
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import children


class Shape(NamedTuple):
    """Equal for code that is alike. `size` counts its nodes."""

    key: object
    size: int


class Shapes:
    """The shapes of one function's code.

    If `loose`, code is also alike when it differs in its texts, or in the attributes of `self`
    that it works on.
    """

    def __init__(self, unit: Unit, *, loose: bool = False) -> None:
        self._unit, self._loose = unit, loose
        self.of = cache(self._work_out)

    def of_all(self, nodes: Iterable[ast.AST], label: object = None) -> Shape:
        parts = [self.of(node) for node in nodes]
        return Shape(hash((label, *parts)), sum(part.size for part in parts))

    def _work_out(self, node: ast.AST) -> Shape:
        unit = self._unit
        if isinstance(node, ast.Name):
            return Shape("" if node.id in unit.locals else node.id, 1)
        if isinstance(node, ast.Constant):
            return Shape("text" if self._loose and type(node.value) is str else repr(node.value), 1)
        if isinstance(node, ast.Raise):
            return Shape("raise", 2)
        if self._loose and unit.own_attribute(node):
            parent = unit.parents.get(node)
            if not (isinstance(parent, ast.Call) and parent.func is node):
                return Shape("", 1)
        kind = ast.Assign if isinstance(node, ast.AnnAssign) else type(node)
        operators = map(type, getattr(node, "ops", [getattr(node, "op", None)]))
        key, size = self.of_all(children(node), (kind, getattr(node, "attr", ""), *operators))
        return Shape(key, size + 1)
