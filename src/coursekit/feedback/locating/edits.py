"""Small changes to a function, of the kinds that undo common mistakes."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

from coursekit.syntax.nodes import FunctionNode, find, last_name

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
    """Sets one field of one node. The smaller its `size`, the sooner it is worth trying.

    Attributes:
        line: That of the statement which it changes, or beside which it adds one.
        is_exact: Whether it shows that line to be wrong. Code that is added or moved does not.
    """

    size: int
    line: int
    node: ast.AST
    field: str
    value: object
    is_exact: bool = True

    @contextmanager
    def made(self) -> Iterator[None]:
        """Change the tree for a moment."""
        before = getattr(self.node, self.field)
        setattr(self.node, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.node, self.field, before)


class Vocabulary:
    """The names in a module that a slip may have been meant for."""

    def __init__(self, module: ast.Module) -> None:
        called = {call.func for call in find(module, ast.Call)}
        self._attributes: dict[tuple[str, bool], dict[str, None]] = defaultdict(dict)
        for node in find(module, ast.Attribute):
            self._attributes[_owner(node), node in called][node.attr] = None
        self._called = called
        self._methods = {f.name for f in find(module, ast.FunctionDef) if not f.decorator_list}

    def attributes_like(self, node: ast.Attribute) -> list[str]:
        """Return the other attributes, or methods, that are used on the same thing."""
        known = self._attributes[_owner(node), node in self._called]
        return [name for name in known if name != node.attr][:_MOST_ALTERNATIVES]

    def may_lack_call(self, node: ast.AST) -> bool:
        """Whether an expression seems to name a method or a class, and is not called."""
        if node in self._called or not isinstance(getattr(node, "ctx", None), ast.Load):
            return False
        name = last_name(node)
        return name in self._methods or (name[:1].isupper() and not name.isupper())


def _owner(node: ast.Attribute) -> str:
    return last_name(node.value).lstrip("_")


def edits(function: FunctionNode, ran: Collection[ast.stmt], words: Vocabulary) -> list[Edit]:
    """Return changes to the statements that `ran`, the smallest first."""
    inside = [node for statement in function.body for node in ast.walk(statement)]
    variables = [a.arg for a in function.args.args if a.arg != "self"]
    variables += (n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    variables = list(dict.fromkeys(variables))
    found: list[Edit] = []
    for parent, field, block in blocks_of(function):
        found += _block_edits(parent, field, block, ran)
    for node in inside:
        if isinstance(node, ast.stmt) and node in ran and not isinstance(node, ast.Raise):
            found += _expression_edits(node, node.lineno, variables, words)
        elif isinstance(node, ast.ExceptHandler) and node.body[0] in ran:
            narrow = _placed(ast.Name("ValueError", ast.Load()), node)
            found.append(Edit(2, node.lineno, node, "type", narrow))
    return sorted(found, key=lambda edit: edit.size)


def number_edits(node: ast.stmt) -> Iterator[Edit]:
    """Yield changes to the numbers of a constant or a table."""
    for part in find(node, ast.Constant):
        if type(part.value) is int:
            yield from (Edit(1, part.lineno, part, "value", part.value + step) for step in (1, -1))


def blocks_of(node: ast.AST) -> Iterator[tuple[ast.AST, str, list[ast.stmt]]]:
    """Yield each list of statements inside a node, with the node and the field that hold it."""
    waiting = [node]
    for parent in waiting:
        waiting += (*getattr(parent, "handlers", ()), *getattr(parent, "cases", ()))
        for field in ("body", "orelse", "finalbody"):
            if block := getattr(parent, field, None):
                yield parent, field, block
                waiting += block


def _block_edits(
    parent: ast.AST, field: str, block: list[ast.stmt], ran: Collection[ast.stmt]
) -> Iterator[Edit]:
    for index, statement in enumerate(block):
        if statement not in ran:
            continue
        before, after = block[:index], block[index + 1 :]
        for other in _other_statements(statement, is_last=not after):
            changed = [*before, _placed(other, statement), *after]
            yield Edit(2, statement.lineno, parent, field, changed)
        for moved in _moves(before, statement):
            yield Edit(3, statement.lineno, parent, field, [*moved, *after], is_exact=False)


def _other_statements(statement: ast.stmt, *, is_last: bool) -> list[ast.stmt]:
    match statement:
        case ast.Expr(ast.Constant()):
            return []
        case ast.Expr(ast.Attribute() | ast.Name() as function):
            return [ast.Expr(ast.Call(function, [], []))]
        case ast.Expr(ast.Compare(ast.Attribute() | ast.Name(), [ast.Eq()])):
            return ast.parse(ast.unparse(statement).replace("==", "=", 1)).body
        case ast.Expr(value):
            return [ast.Pass(), ast.Return(value)] if is_last else [ast.Pass()]
        case ast.Assign([ast.Attribute() | ast.Name() as target], value):
            return [ast.Pass(), ast.AugAssign(target, ast.Add(), value)]
        case ast.AugAssign(target, _, value):
            return [ast.Pass(), ast.Assign([target], value)]
        case ast.Break() | ast.Return(None):
            return [ast.Pass(), ast.Continue()]
        case ast.Continue():
            return [ast.Pass(), ast.Break()]
        case ast.If(test, body, []) if not isinstance(body[-1], ast.Return | ast.Raise):
            return [ast.While(test, body, [])]
    return []


def _moves(before: list[ast.stmt], statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    """Yield the same statements, with the last one moved up, or with a line indented otherwise."""

    def with_body(node: ast.stmt, body: list[ast.stmt]) -> ast.stmt:
        changed = copy(node)
        vars(changed)["body"] = body
        return ast.fix_missing_locations(changed)

    if isinstance(statement, ast.For | ast.While | ast.If) and len(statement.body) > 1:
        *kept, last = statement.body
        yield [*before, with_body(statement, kept), last]
        yield [*before, statement.body[0], with_body(statement, statement.body[1:])]
    if not before:
        return
    *earlier, previous = before
    if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign | ast.If):
        yield [*earlier, statement, previous]
    if isinstance(previous, ast.For | ast.While | ast.If) and not hasattr(statement, "body"):
        yield [*earlier, with_body(previous, [*previous.body, statement])]
    if isinstance(statement, ast.For | ast.While) and isinstance(previous, ast.Assign):
        yield [*earlier, with_body(statement, [previous, *statement.body])]


def _expression_edits(
    node: ast.AST, line: int, variables: Sequence[str], words: Vocabulary
) -> Iterator[Edit]:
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
        case ast.Attribute():
            yield from (edit(4, "attr", name) for name in words.attributes_like(node))
        case ast.Call(args=[first, second]):
            yield edit(3, "args", [second, first])
        case ast.Tuple([first, second]) | ast.List([first, second]):
            yield edit(3, "elts", [second, first])
    for field, value in ast.iter_fields(node):
        children: list[Any] = value if isinstance(value, list) else [value]
        for index, child in enumerate(children):
            if not isinstance(child, ast.expr | ast.comprehension | ast.keyword):
                continue
            for size, new in _other_expressions(node, field, child, words):
                replaced = [*children[:index], _placed(new, child), *children[index + 1 :]]
                yield edit(size, field, replaced if isinstance(value, list) else replaced[0])
            yield from _expression_edits(child, line, variables, words)


def _other_expressions(
    parent: ast.AST, field: str, node: Any, words: Vocabulary
) -> Iterator[tuple[int, ast.expr]]:
    """Yield what might have been meant, with the size of that change."""
    match node:
        case ast.BoolOp(values=parts):
            yield from ((2, part) for part in parts)
        case ast.BinOp(left, operator, right):
            yield 2, left
            if not isinstance(operator, ast.Add | ast.Mult) or isinstance(left, ast.List):
                yield 2, ast.BinOp(right, operator, left)
        case ast.UnaryOp(operand=operand):
            yield 2, operand
        case ast.Call(ast.Attribute(owner, "insert"), [_, item]):
            yield 2, ast.Call(ast.Attribute(owner, "append", ast.Load()), [item], [])
        case ast.Call(ast.Name(), [argument], []):
            yield 4, argument
    is_answer = isinstance(parent, ast.Return) and isinstance(node, ast.Compare | ast.BoolOp)
    if field == "test" or is_answer:
        yield from ((2, ast.Constant(fixed)) for fixed in (True, False))
        yield 3, ast.UnaryOp(ast.Not(), node)
    if words.may_lack_call(node) and not isinstance(parent, ast.Attribute):
        yield 2, ast.Call(node, [], [])
    if isinstance(parent, ast.Return | ast.Assign | ast.AnnAssign | ast.For):
        if field in ("value", "iter") and isinstance(node, ast.Name | ast.Attribute):
            yield 2, ast.Call(ast.Name("list", ast.Load()), [node], [])
        if field == "value" and isinstance(node, ast.Name | ast.Call | ast.BinOp):
            yield 4, ast.BinOp(node, ast.Add(), ast.Constant(1))


def _placed(new: Any, old: ast.AST) -> Any:
    """Give a new node the position of an old one. A node that has a position keeps it."""
    return new if hasattr(new, "lineno") else ast.fix_missing_locations(ast.copy_location(new, old))
