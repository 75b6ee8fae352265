"""What a function does with the attributes of objects: returns them, changes them, tests them."""

import ast
from collections.abc import Iterator

from coursekit.review.code import Code
from coursekit.syntax.index import Class, Unit

ADDS = ("append", "extend", "insert", "add", "appendleft")
REMOVES = ("pop", "remove", "discard", "popleft")
CHANGES_A_LIST = ("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse")
_CHANGES = (*CHANGES_A_LIST, *ADDS, *REMOVES, "update", "setdefault")


def changed_collections(unit: Unit) -> Iterator[ast.expr]:
    """Yield each expression that is changed in place, as `x` is by `x.append(1)` or `x[0] = 1`."""
    for call in unit.all(ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr in _CHANGES:
            yield call.func.value
    yield from (n.value for n in unit.all(ast.Subscript) if not isinstance(n.ctx, ast.Load))


def changed_by(unit: Unit) -> set[str]:
    """Name the attributes of its own object that a method assigns to, or changes in place."""
    names = {store.name for store in unit.stores}
    for node in changed_collections(unit):
        while isinstance(node, ast.Subscript):
            node = node.value
        names.add(unit.own_attribute(node))
    return names - {""}


def changing(of: Class) -> set[str]:
    """Name the attributes that a class changes after its constructor has run."""
    return {name for unit in of.methods if not unit.is_constructor for name in changed_by(unit)}


def returned_attribute(unit: Unit) -> str:
    """Name the attribute that a method only returns, as it is or as a copy."""
    match unit.body:
        case [ast.Return(ast.Call(ast.Name("list" | "tuple" | "dict"), [value]))]:
            return unit.own_attribute(value)
        case [ast.Return(ast.expr() as value)]:
            return unit.own_attribute(value)
    return ""


def methods_of(code: Code, of: Class | None) -> dict[str, Unit]:
    """Return a class's methods by name, with those that it inherits from the student's classes."""
    family = reversed(code.family(of)) if of else ()
    return {
        f.short_name: f for each in family for f in each.methods if "setter" not in f.decorators
    }


def own_name(unit: Unit, node: ast.AST) -> str:
    """Name the attribute or method of its own object that an expression uses."""
    match node:
        case ast.Call(ast.Name("len"), [measured]) if unit.is_self(measured):
            return "__len__"
    return unit.own_attribute(node)


def with_own_methods(code: Code, start: Unit) -> list[Unit]:
    """Return a method, and the methods of its object that it uses, directly or not."""
    methods = methods_of(code, start.owner)
    found = [start]
    for unit in found:
        used = dict.fromkeys(own_name(unit, node) for node in unit.all(ast.Attribute, ast.Call))
        found += [methods[name] for name in used if name in methods and methods[name] not in found]
    return found


def values_given(unit: Unit, name: str) -> list[ast.expr]:
    """Return each expression that a function assigns to one of its variables."""
    targets = (n for n in unit.all(ast.Name) if n.id == name and isinstance(n.ctx, ast.Store))
    return list(filter(None, map(unit.assigned, targets)))


def conditions(unit: Unit) -> Iterator[ast.expr]:
    """Yield what each `if` tests for truth: `a` and `b` for `if a and not b`."""
    waiting = [node.test for node in unit.all(ast.If)]
    waiting += (node.test for node in unit.all(ast.IfExp))
    for test in waiting:
        match test:
            case ast.BoolOp(_, parts):
                waiting += parts
            case ast.UnaryOp(ast.Not(), inner) | ast.Compare(inner, _, [ast.Constant(bool())]):
                waiting.append(inner)
            case _:
                yield test


def statement_count(unit: Unit) -> int:
    return sum(isinstance(node, ast.stmt) for node in unit.nodes)


def blocks(unit: Unit) -> list[list[ast.stmt]]:
    """Return a function's body, and each indented block in it, in the order of the source."""
    found = [unit.body]
    kinds = (ast.If, ast.For, ast.While, ast.Try, ast.ExceptHandler, ast.With, ast.match_case)
    for node in unit.all(*kinds):
        found += [getattr(node, "body", []), getattr(node, "orelse", [])]
    return sorted(filter(None, found), key=lambda block: block[0].lineno)
