"""What one statement reads and writes, as far as its text shows."""

import ast
from dataclasses import dataclass

_CHANGES_ITS_OBJECT = {"pop", "popleft", "popitem", "setdefault"}
_LOGIC = (ast.Compare, ast.BinOp, ast.BoolOp, ast.IfExp, ast.UnaryOp, ast.Subscript, ast.AugAssign)
_LOGIC += (ast.comprehension, ast.FormattedValue, ast.For, ast.While)  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Statement:
    """A statement, without the blocks inside it. An attribute is named with its dot: `.size`.

    Attributes:
        hands_over: What it gives to a call whose result it drops, and so probably changes.
        logic: How many operators, loops and the like it has. Each is a chance to be wrong.
    """

    node: ast.stmt
    reads: frozenset[str]
    writes: frozenset[str]
    hands_over: frozenset[str]
    logic: int

    @property
    def is_branch(self) -> bool:
        return isinstance(self.node, ast.If | ast.For | ast.While | ast.Match)


def read_statement(node: ast.stmt) -> Statement:
    """Work out what a statement reads and writes."""
    parts = [node.test] if isinstance(node, ast.Assert) else ast.iter_child_nodes(node)
    own = [part for part in parts if isinstance(part, ast.expr | ast.withitem)]
    inside = [node, *(each for part in own for each in ast.walk(part))]
    reads, writes, hands_over = set[str](), set[str](), set[str]()
    for each in inside:
        match each:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                reads |= _name(each)
            case ast.Name() | ast.Attribute() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                writes |= _name(each)
            case ast.AugAssign(target):
                reads |= _name(target)
            case ast.Call(ast.Attribute(owner, method)) if method in _CHANGES_ITS_OBJECT:
                writes |= _name(owner)
            case ast.Expr(ast.Call(ast.Attribute(owner, method), arguments)):
                hands_over |= _name(owner)
                if method == "shuffle":
                    hands_over |= {name for argument in arguments for name in _name(argument)}
    logic = sum(isinstance(each, _LOGIC) for each in inside)
    return Statement(node, frozenset(reads), frozenset(writes), frozenset(hands_over), logic)


def _name(node: ast.AST) -> set[str]:
    """Name the variable or attribute that an expression is, or is an item of."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Attribute(attr=name):
            return {f".{name}"}
        case ast.Subscript(whole) | ast.Call(ast.Attribute(whole, "setdefault" | "get")):
            return _name(whole)
    return set()
