"""Small changes to a function, of the kinds that undo common mistakes."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from coursekit.syntax.nodes import FunctionNode, find

_OTHER_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot, ast.Eq),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Div,),
}
_MOST_ALTERNATIVES = 4


@dataclass(frozen=True)
class Edit:
    """Sets one field of one node. The smaller its `size`, the sooner it is worth trying."""

    size: int
    line: int
    node: ast.AST
    field: str
    value: object

    @contextmanager
    def made(self) -> Iterator[None]:
        """Change the tree for a moment."""
        before = getattr(self.node, self.field)
        setattr(self.node, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.node, self.field, before)


def edits(
    function: FunctionNode,
    ran: Collection[ast.stmt],
    elsewhere: Sequence[ast.stmt],
    module: ast.Module,
) -> list[Edit]:
    """Return changes to the statements that `ran`, and additions of those found `elsewhere`."""
    inside = [node for statement in function.body for node in ast.walk(statement)]
    variables = [a.arg for a in function.args.args if a.arg != "self"]
    variables += (n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    attributes = _attributes(module)
    found: list[Edit] = []
    for parent in (function, *inside):
        for field in ("body", "orelse"):
            block = getattr(parent, field, None)
            if isinstance(block, list):
                found += _block_edits(parent, field, block, ran)
    for statement in (node for node in inside if isinstance(node, ast.stmt) and node in ran):
        if not isinstance(statement, ast.Raise):
            found += _expression_edits(statement, statement.lineno, list(dict.fromkeys(variables)))
            found += _attribute_edits(statement, attributes)
    have = set(map(ast.dump, function.body))
    end = -1 if isinstance(function.body[-1], ast.Return) else len(function.body)
    for statement in (each for each in elsewhere if ast.dump(each) not in have):
        body = [*function.body[:end], statement, *function.body[end:]]
        found.append(Edit(3, function.body[-1].lineno, function, "body", body))
    return sorted(found, key=lambda edit: edit.size)


def _block_edits(
    parent: ast.AST, field: str, block: list[ast.stmt], ran: Collection[ast.stmt]
) -> Iterator[Edit]:
    for index, statement in enumerate(block):
        others: list[ast.stmt] = []
        match statement if statement in ran else None:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                others = [ast.Pass(), ast.Return(value)] if statement is block[-1] else [ast.Pass()]
            case ast.Assign([ast.Attribute() | ast.Name() as target], value):
                others = [ast.Pass(), ast.AugAssign(target, ast.Add(), value)]
            case ast.AugAssign(target, _, value):
                others = [ast.Pass(), ast.Assign([target], value)]
            case ast.Break() | ast.Continue() | ast.Return(None):
                others = [ast.Pass()]
        for other in others:
            changed = [*block[:index], ast.copy_location(other, statement), *block[index + 1 :]]
            yield Edit(2, statement.lineno, parent, field, changed)
        if (
            index
            and statement in ran
            and block[index - 1] in ran
            and isinstance(statement, ast.Expr)
        ):
            swapped = [*block[: index - 1], statement, block[index - 1], *block[index + 1 :]]
            yield Edit(3, statement.lineno, parent, field, swapped)


def _attributes(module: ast.Module) -> dict[str, list[str]]:
    """Return the attributes that a file uses on each thing, such as `self` or an enum."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    called = {call.func for call in find(module, ast.Call)}
    for node in find(module, ast.Attribute):
        if node not in called:
            found[_owner(node)][node.attr] = None
    return {owner: list(names) for owner, names in found.items()}


def _owner(node: ast.Attribute) -> str:
    return str(getattr(node.value, "id", None) or getattr(node.value, "attr", "")).lstrip("_")


def _attribute_edits(statement: ast.stmt, attributes: Mapping[str, list[str]]) -> Iterator[Edit]:
    own = (part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr))
    for node in (each for part in own for each in find(part, ast.Attribute)):
        if node.attr in (known := attributes.get(_owner(node), [])):
            others = [name for name in known if name != node.attr][:_MOST_ALTERNATIVES]
            yield from (Edit(4, statement.lineno, node, "attr", name) for name in others)


def _expression_edits(node: ast.AST, line: int, variables: Sequence[str]) -> Iterator[Edit]:
    def edit(size: int, field: str, value: object) -> Edit:
        return Edit(size, line, node, field, value)

    match node:
        case ast.Compare(ops=[operator]):
            yield from (edit(1, "ops", [new()]) for new in _OTHER_OPERATORS[type(operator)])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (edit(1, "op", new()) for new in _OTHER_OPERATORS.get(type(op), ()))
        case ast.Constant(bool(value)):
            yield edit(1, "value", not value)
        case ast.Constant(int(value)):
            yield from (edit(1, "value", value + step) for step in (1, -1))
        case ast.Name(name, ast.Load()) if name in variables:
            names = [other for other in variables if other != name][:_MOST_ALTERNATIVES]
            yield from (edit(3, "id", other) for other in names)
    for field, value in ast.iter_fields(node):
        children: list[Any] = value if isinstance(value, list) else [value]
        for index, child in enumerate(children):
            if not isinstance(child, ast.expr | ast.comprehension | ast.keyword):
                continue
            others = list(_simpler(child, is_condition=field == "test"))
            is_handed_on = isinstance(node, ast.Return | ast.Assign | ast.AnnAssign | ast.For)
            if (
                is_handed_on
                and field in ("value", "iter")
                and isinstance(child, ast.Name | ast.Attribute)
            ):
                others.append(ast.Call(ast.Name("list", ast.Load()), [child], []))
            for new in others:
                new = ast.fix_missing_locations(ast.copy_location(new, child))
                replaced = [*children[:index], new, *children[index + 1 :]]
                yield edit(2, field, replaced if isinstance(value, list) else new)
            yield from _expression_edits(child, line, variables)


def _simpler(node: ast.AST, *, is_condition: bool) -> Iterator[ast.expr]:
    """Yield what might have been meant: a part of the expression, or a fixed answer."""
    match node:
        case ast.BoolOp(values=parts):
            yield from parts
        case ast.BinOp(left, operator, right):
            yield left
            if isinstance(operator, ast.Sub | ast.Div | ast.FloorDiv):
                yield ast.BinOp(right, operator, left)
        case ast.UnaryOp(operand=operand):
            yield operand
    if is_condition:
        yield from (ast.Constant(True), ast.Constant(False))
