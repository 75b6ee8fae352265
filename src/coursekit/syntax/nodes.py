"""Parsing, and small questions about one node of a syntax tree."""

import ast
import warnings
from collections.abc import Iterator
from typing import TypeVar

from coursekit.syntax.newer import parse_newer

Node = TypeVar("Node", bound=ast.AST)
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef

_MOST_CHARACTERS = 1_000_000
_TOO_DEEP = "its code is nested too deeply"
_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")
_NOT_CODE = ("annotation", "returns", "ctx", "op", "ops")


def parse(text: str, *, deepest: int | None = None, newer: bool = False) -> ast.Module:
    """Parse any text, with no warnings. Whatever is wrong with it, the error is a SyntaxError.

    Code that follows the tree by recursion gives `deepest`, the most levels that it can take.
    With `newer`, syntax that only a later Python has is read too. That tree is not for running.
    """
    if len(text) > _MOST_CHARACTERS:
        raise SyntaxError("it is too long")
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(text)
            except SyntaxError as error:
                if not newer:
                    raise
                tree = _as_newer(text, error)
    except ValueError as error:
        raise SyntaxError(str(error)) from error
    except (RecursionError, MemoryError) as error:
        raise SyntaxError(_TOO_DEEP) from error
    if deepest:
        level: list[ast.AST] = [tree]
        for _ in range(deepest):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise SyntaxError(_TOO_DEEP)
    return tree


def _as_newer(text: str, refusal: SyntaxError) -> ast.Module:
    try:
        return parse_newer(text)
    except SyntaxError as error:
        # The later of the two is the real mistake. On one line, Python's own words are better.
        raise max(refusal, error, key=lambda each: each.lineno or 0) from None


def find(root: ast.AST, *kinds: type[Node]) -> list[Node]:
    """Return every node of these kinds in a tree, the outer ones first."""
    # Quicker than `ast.walk`, above all for statements, as no expression can hold one.
    blocks = _BLOCKS if all(issubclass(kind, ast.stmt) for kind in kinds) else None
    found = [root]
    for node in found:
        for name in blocks or node._fields:
            value = getattr(node, name, None)
            if isinstance(value, ast.AST):
                found.append(value)
            elif type(value) is list:
                found += [each for each in value if isinstance(each, ast.AST)]
    return [node for node in found if isinstance(node, kinds)]


def children(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the parts of a node that run: no annotation, and no marker such as `ast.Load`."""
    for name in node._fields:
        if name not in _NOT_CODE:
            value = getattr(node, name, None)
            if isinstance(value, ast.AST):
                yield value
            elif type(value) is list:
                yield from (each for each in value if isinstance(each, ast.AST))


def span(node: ast.stmt | ast.expr) -> range:
    """Return the lines that a node covers, with its decorators."""
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or node.lineno) + 1)


def last_name(node: ast.AST | None) -> str:
    """Return `c` for `c`, `a.b.c` and `a.c(...)`, and nothing for any other expression."""
    while isinstance(node, ast.Call):
        node = node.func
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def type_name(node: ast.AST | None) -> str:
    """Return the last name of a type, without its arguments: `list` for `list[Book]`."""
    while isinstance(node, ast.Subscript | ast.Call):
        node = node.value if isinstance(node, ast.Subscript) else node.func
    return last_name(node)


def on_self(node: ast.AST | None) -> str:
    """Return `size` for `self.size`, and nothing for any other expression."""
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return ""


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """Yield each target of an assignment, with its value where that can be told."""
    if isinstance(node, ast.AnnAssign | ast.NamedExpr):
        yield node.target, node.value
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            if not isinstance(target, ast.Tuple | ast.List):
                yield target, node.value
            elif isinstance(node.value, ast.Tuple) and len(node.value.elts) == len(target.elts):
                yield from zip(target.elts, node.value.elts, strict=True)
            else:
                yield from ((each, None) for each in target.elts)


def is_special(name: str) -> bool:
    """Whether a name is like `__len__`."""
    return name.startswith("__") and name.endswith("__")


def is_private(name: str) -> bool:
    return name.startswith("_") and not is_special(name)


def is_text(node: ast.AST) -> bool:
    """Whether a statement is only a string, as a docstring is."""
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def is_main_guard(node: ast.AST) -> bool:
    """Whether a statement is `if __name__ == "__main__":`."""
    return isinstance(node, ast.If) and "__name__" in map(last_name, ast.walk(node.test))


def quote(node: ast.AST) -> str:
    """Show a short piece of code in a sentence."""
    text = ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 50 else text[:47] + '...'}`"
