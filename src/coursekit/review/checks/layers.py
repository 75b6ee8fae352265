"""Classes that add steps to read, and no behaviour: lone parents, factories and go-betweens."""

import ast
from collections.abc import Iterator, Sequence
from enum import Enum

from coursekit.review.code import (
    Code,
    Observation,
    ancestors,
    is_of_the_course,
    is_record,
    listed,
    value_of,
)
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name

_MAKERS = ("Factory", "Builder", "Creator", "Maker", "Provider", "Registry")
_COST = "A reader must go through more places to find what really happens."


def needless_layers(
    code: Code, scope: Sequence[Unit], *, families: bool = True
) -> Iterator[Observation]:
    """Find a class of the student's own that the program would be plainer without.

    Unless `families`, nothing in the stage varies enough to need a family of such classes.
    """
    for each in code.classes if not code.unwritten else ():
        is_own = each in scope and each.name not in code.interface
        if is_own and each.live and not issubclass(each.live, Enum | BaseException):
            yield from _needless_parent(code, each, families)
            yield from _factory(code, each)
            yield from _go_between(each)


def _children(code: Code, of: Class) -> list[Class]:
    return [each for each in code.classes if each.live and of.live in each.live.__bases__]


def _is_made(code: Code, of: Class) -> bool:
    """Whether any code calls a class, or hands it on, as a table of classes does."""
    return of.name in code.interface or any(
        node.id == of.name
        and not isinstance(parent := unit.parents.get(node), ast.Attribute | ast.Subscript)
        and (last_name(parent) == of.name or not isinstance(parent, ast.Call | ast.Tuple))
        for unit in code.units
        for node in unit.all(ast.Name)
    )


def _needless_parent(code: Code, of: Class, families: bool) -> Iterator[Observation]:
    children = _children(code, of)
    if not children or _is_made(code, of):
        return
    child = children[0]
    is_only_child = len(children) == 1 and not (_children(code, child) and _is_made(code, child))
    if is_only_child:
        seen = f"{of.name} is there only as the parent of one class, {child.name}."
        advice = f"Try moving what it has into {child.name}, until a second class needs it."
    elif not of.members and any(map(is_of_the_course, ancestors(of))) and not is_record(of):
        seen = f"{of.name} stands between a parent and its children, and adds nothing."
        advice = "Try deleting it, so that its children inherit from its parent."
    elif not families and not any(each.name in code.interface for each in children):
        if is_record(child) and not child.methods:
            return
        names = listed(each.name for each in children)
        seen = f"{of.name} and its children, {names}, are a family that no task asks for."
        advice = "Try writing the same rules as a method or a dictionary, and compare the two."
    else:
        return
    yield Observation(of, of.node, seen, f"{_COST} {advice}")


def _factory(code: Code, of: Class) -> Iterator[Observation]:
    public = [f for f in of.methods if not f.short_name.startswith("_") and not f.only_raises]
    making = [unit for unit in public if _only_makes(code, unit)]
    gives = any(node.value for unit in public for node in unit.all(ast.Return))
    is_named = of.short_name.endswith(_MAKERS) and gives
    if is_named or (public and making == public and not of.bases and not is_record(of)):
        yield Observation(
            of,
            of.node,
            f"{of.name} is a whole class for making or finding other objects.",
            f"{_COST} Try making the object where it is needed. If there is a choice to make, "
            "a function or a dictionary is enough.",
        )


def _only_makes(code: Code, unit: Unit) -> bool:
    match unit.body:
        case [ast.Return(ast.Call(called))] if not unit.all(ast.BinOp, ast.Compare):
            made = value_of(unit, called)
            return is_of_the_course(made) and code.class_of(made) is not unit.owner
    return False


def _go_between(of: Class) -> Iterator[Observation]:
    methods = [unit for unit in of.methods if not unit.is_constructor]
    targets = {_passed_to(unit) for unit in methods}
    is_public = sum(not unit.is_operator for unit in methods) > 1
    if is_public and len(targets) == 1 and (target := targets.pop()):
        yield Observation(
            of,
            of.node,
            f"Each method of {of.name} only passes its call on to `{target}`.",
            f"{_COST} Try using that object directly, and deleting {of.name}.",
        )


def _passed_to(unit: Unit) -> str:
    """Name the attribute whose method of the same name is all that this method uses."""
    match unit.body:
        case [ast.Return(value) | ast.Expr(value)]:
            used = value.func if isinstance(value, ast.Call) else value
            if isinstance(used, ast.Attribute) and used.attr == unit.short_name:
                return unit.own_attribute(used.value)
    return ""
