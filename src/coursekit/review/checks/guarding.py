"""State that its own object does not guard, whatever the class or the setter is called."""

import ast
import re
from collections.abc import Iterator, Sequence
from enum import Enum

from coursekit.review.checks.ownership import puts_back, what_happens
from coursekit.review.code import Code, Observation, listed, value_of
from coursekit.review.uses import changed_by, returned_attribute, values_given
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import last_name, quote

# These say that a value is stored, and nothing of what happens to the object.
_STORING = {"set", "update", "change", "modify", "replace", "put", "store", "write", "edit"}


def plain_setters(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find a method of any class that only stores a value which its caller chose."""
    for each in (c for c in code.classes if c in scope):
        for unit in (f for f in each.methods if not f.is_constructor):
            if (stored := _only_stores(unit)) and _is_a_setter(code, each, unit, stored):
                seen = f"`{unit.title}` is a plain setter: its caller chooses {listed(stored)}."
                yield Observation(unit, unit.node, seen, what_happens(each))


def unguarded(code: Code, scope: Sequence[Unit]) -> Iterator[Observation]:
    """Find attributes that change in public or from outside, in any class."""
    for each in (c for c in code.classes if c in scope):
        for unit in (f for f in each.methods if not _is_part_of_making(code, f)):
            if public := sorted(name for name in changed_by(unit) if _is_public(each, name)):
                yield Observation(
                    unit,
                    unit.node,
                    f"`{unit.title}` changes {listed(public)}, and so can any other code.",
                    "Try a name that starts with an underscore, and a property for what others "
                    "need to read.",
                )
        for unit, node in stores_from_outside(code, each):
            seen = f"`{unit.title}` sets {quote(node)}, which belongs to {each.name}."
            yield Observation(unit, node, seen, what_happens(each))


def stores_from_outside(code: Code, of: Class) -> Iterator[tuple[Unit, ast.Attribute]]:
    """Yield each place where a function outside a class assigns to an attribute of that class."""
    for unit in code.units:
        if unit.function and not (unit.owner and of in code.family(unit.owner)):
            for node in unit.all(ast.Attribute):
                is_own = unit.is_self(node.value)
                if isinstance(node.ctx, ast.Store) and node.attr in of.members and not is_own:
                    yield unit, node


def _is_public(of: Class, name: str) -> bool:
    return not (name.startswith("_") or isinstance(getattr(of.live, name, None), property))


def _is_part_of_making(code: Code, method: Unit) -> bool:
    """Whether this is a constructor, or a private method that only constructors use."""
    users = [unit for unit in code.units if method.short_name in unit.attributes]
    is_helper = method.short_name.startswith("_") and all(unit.is_constructor for unit in users)
    return method.is_constructor or (is_helper and bool(users))


def _only_stores(unit: Unit) -> list[str]:
    """Name the attributes in which a method stores its arguments, if it has no rule of its own.

    A rule reads the object's state, or changes more than it was given.
    """
    given = {each.arg for each in unit.parameters[1:]}
    for call in unit.all(ast.Call):
        match last_name(call), call.args:
            # A variable that is never assigned to is an argument, or comes from a loop over them.
            case "setattr", [holder, _, ast.Name(name)] if not values_given(unit, name):
                return [name] if unit.is_self(holder) else []
    used = [node for node in unit.all(ast.Attribute) if unit.own_attribute(node)]
    reads = [n for n in used if isinstance(n.ctx, ast.Load) and not _is_only_told(unit, n)]
    is_passed_on = all(_unconverted(store.value) in given for store in unit.stores)
    is_adding = bool(unit.all(ast.AugAssign))
    return [s.name for s in unit.stores] if is_passed_on and not (reads or is_adding) else []


def _is_only_told(unit: Unit, node: ast.AST) -> bool:
    return any(isinstance(outer, ast.Raise | ast.Return) for outer in unit.around(node))


def _unconverted(value: ast.expr | None) -> str:
    """Name the variable in `x` or in a conversion such as `int(x)`."""
    match value:
        case ast.Name(name) | ast.Call(ast.Name(), [ast.Name(name)]):
            return name
    return ""


def _is_a_setter(code: Code, of: Class, unit: Unit, stored: list[str]) -> bool:
    """Tell `set_rider(name)` from `lend_to(name)`: by its name, or by how it is called."""
    in_properties = (call for call in of.all(ast.Call) if last_name(call) == "property")
    if "setter" in unit.decorators or any(
        unit.short_name in map(last_name, ast.walk(call)) for call in in_properties
    ):
        return True
    if unit.short_name.startswith("_"):
        return False
    words = _words(unit.short_name)
    if words & _STORING or any(_words(name) <= words for name in stored):
        return True
    readers = {f.short_name for f in of.methods if returned_attribute(f) in stored}
    return any(
        puts_back(caller, call.func, readers) or _is_given_a_constant(caller, call)
        for caller in code.units
        for call in caller.all(ast.Call)
        if isinstance(call.func, ast.Attribute) and call.func.attr == unit.short_name
        if not caller.is_self(call.func.value)
    )


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}


def _is_given_a_constant(unit: Unit, call: ast.Call) -> bool:
    arguments = [*call.args, *(each.value for each in call.keywords)]
    return any(
        isinstance(each, ast.Constant) or isinstance(value_of(unit, each), Enum | str | int)
        for each in arguments
    )
