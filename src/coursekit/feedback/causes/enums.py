"""A member of an enum that is used as if it were its text."""

import ast
import re
from collections.abc import Iterator
from enum import Enum, EnumType
from inspect import getattr_static
from typing import Any

from coursekit.feedback.causes.facts import UNKNOWN, Cause, Facts
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import last_name, quote

_MOST_STEPS_BACK = 3


def compared_with_text(facts: Facts) -> Cause | None:
    """`colour == "red"`, which is never true."""
    for site in facts.that_ran(ast.Compare):
        left, right = site.node.left, site.node.comparators[0]
        for one, other in ((left, right), (right, left)):
            texts = _texts(facts, site.unit, other)
            if not texts or not (enum := _enum_of(facts, site.unit, one)):
                continue
            meant = [member for member in enum if _spellings(member) & texts]
            # If the case has no such member, the comparison was right to say no.
            held = _held(facts, one)
            meant = [member for member in meant if not held or any(member is h for h in held)]
            if meant and facts.is_involved(site.unit):
                text = (
                    f"{quote(one)} is a member of {enum.__name__}, which is never equal to text."
                    f"\nCompare it with a member, such as `{enum.__name__}.{meant[0]._name_}`."
                )
                return Cause("enum compared with text", text, site.place)
    return None


def used_as_key(facts: Facts) -> Cause | None:
    """A dictionary whose keys are text is asked for a member."""
    for unit, table, key in _lookups(facts):
        held = facts.value(unit, table)
        if type(held) is not dict or not held or any(type(each) is not str for each in held):
            continue
        if (enum := _enum_of(facts, unit, key)) and facts.is_involved(unit):
            part = "name" if any(member._name_ in held for member in enum) else "value"
            text = (
                f"The keys of {quote(table)} are text, but {quote(key)} is a member of "
                f"{enum.__name__}.\nLook up `{ast.unparse(key)}.{part}`, or use members as keys."
            )
            return Cause("enum used as key", text, (unit.file, key.lineno))
    return None


def used_as_value(facts: Facts) -> Cause | None:
    """A member is added to text or a number, joined, or given to `int`."""
    if not isinstance(facts.error, TypeError):
        return None
    message = facts.run.result.message
    operations: tuple[type[ast.expr | ast.stmt], ...] = (ast.BinOp, ast.AugAssign, ast.Call)
    for site in (each for kind in operations for each in facts.that_ran(kind)):
        match site.node if facts.raised_at(site) else None:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                parts = [left, right]
            case ast.Call(ast.Name("int"), parts):
                pass
            case ast.Call(ast.Attribute(attr="join"), [ast.List(parts) | ast.Tuple(parts)]):
                pass
            case _:
                continue
        for part in parts:
            enum = _enum_of(facts, site.unit, part)
            if enum and re.search(rf"\b{enum.__name__}\b", message):
                text = (
                    f"{quote(part)} is a member of {enum.__name__}, not text or a number.\n"
                    f"The value that it stands for is `{ast.unparse(part)}.value`."
                )
                return Cause("enum used as its value", text, site.place)
    return None


def _lookups(facts: Facts) -> Iterator[tuple[Unit, ast.expr, ast.expr]]:
    for item in facts.that_ran(ast.Subscript):
        if isinstance(facts.error, KeyError) and facts.raised_at(item):
            yield item.unit, item.node.value, item.node.slice
    for call in facts.that_ran(ast.Call):
        match call.node:
            case ast.Call(ast.Attribute(table, "get"), [key, *_]):
                yield call.unit, table, key


def _spellings(member: Enum) -> set[str]:
    value = member._value_
    return {member._name_.lower(), value.lower() if type(value) is str else ""} - {""}


def _texts(facts: Facts, unit: Unit, node: ast.expr) -> set[str]:
    """Return the text that an expression is, or all the texts that it holds."""
    match node:
        case ast.Constant(value):
            items: list[Any] = [value]
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            items = [part.value if isinstance(part, ast.Constant) else None for part in parts]
        case ast.Name():
            held = facts.value(unit, node)
            items = list(held) if type(held) in (list, tuple, set, frozenset, dict) else []
        case _:
            items = []
    return {item.lower() for item in items} if all(type(i) is str for i in items) else set()


def _held(facts: Facts, node: ast.expr) -> list[Any]:
    """Return what the case's objects keep under an attribute's name, with or without `_`."""
    if not isinstance(node, ast.Attribute):
        return []
    names = (node.attr, f"_{node.attr}")
    found = (getattr_static(each, name, UNKNOWN) for each in facts.objects[:200] for name in names)
    return [each for each in found if each is not UNKNOWN and type(each) is not property]


def _enum_of(facts: Facts, unit: Unit, node: ast.expr, steps: int = 0) -> type[Enum] | None:
    """Return the enum that an expression gives a member of, unless its members are text too."""
    held = facts.value(unit, node)
    if held is not UNKNOWN and type(held) is not property:
        kinds = {type(held)}
    elif isinstance(node, ast.Attribute):
        kinds = set(map(type, _held(facts, node)))
    elif isinstance(node, ast.Call):
        called = last_name(node)
        running = {each for each in facts.run.statements_run.values() if each}
        kinds = {
            _declared(facts, each, each.function.returns)
            for each in running
            if each.function and each.short_name == called
        }
    elif isinstance(node, ast.Name) and steps < _MOST_STEPS_BACK:
        kinds = set(_kinds_of_variable(facts, unit, node.id, steps + 1))
        if kinds == {None}:
            kinds = set(_kinds_compared_with(facts, unit, node.id))
    else:
        return None
    kind = kinds.pop() if len(kinds) == 1 else None
    is_enum = isinstance(kind, EnumType) and not issubclass(kind, str | int)
    return kind if is_enum else None


def _kinds_of_variable(facts: Facts, unit: Unit, name: str, steps: int) -> Iterator[Any]:
    for node in ast.walk(unit.node):
        match node:
            case ast.arg(found, annotation) if found == name:
                yield _declared(facts, unit, annotation)
            case ast.Assign([ast.Name(found)], value) if found == name:
                yield _enum_of(facts, unit, value, steps)
            case ast.For(ast.Name(found), source) if found == name:
                yield _declared(facts, unit, source)


def _kinds_compared_with(facts: Facts, unit: Unit, name: str) -> Iterator[type]:
    """Yield the enums that a variable is also compared with, unless it may have been made text."""
    if re.search(r"\.(value|name)\b|\bstr\(", ast.unparse(unit.node)):
        return
    for node in unit.all(ast.Compare):
        match node:
            case ast.Compare(ast.Name(found), _, [ast.Attribute(owner)]) if found == name:
                yield from filter(None, [_declared(facts, unit, owner)])


def _declared(facts: Facts, unit: Unit, node: ast.expr | None) -> Any:
    held = facts.value(unit, node) if node else None
    return held if isinstance(held, EnumType) else None
