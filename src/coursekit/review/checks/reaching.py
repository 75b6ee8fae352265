"""Reaching into another object, or patching it."""

import ast
from collections.abc import Iterator, Sequence
from types import ModuleType

from coursekit.review.code import Code, Observation, is_record, value_of
from coursekit.review.uses import CHANGES_A_LIST, changed_collections
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import is_private, last_name, quote

_PUBLIC_IN_PYTHON = ("_replace", "_asdict", "_fields", "_make", "_value_", "_name_")
_SPYING = ("currentframe", "get_objects", "get_referrers")
_CALLERS = (
    "It depends on the inside of other code, so almost any change there can break it. Try "
    "passing in what it needs."
)
_INSIDE = (
    "A name that starts with an underscore may change at any time. If its own class stores "
    "things in another way, this code breaks too. Try one of that object's public names."
)
_PATCH = (
    "The other object no longer does what its class says. Someone who reads or changes that "
    "class cannot see this, and a second change of the same kind would conflict with it. Try "
    "using only what that class offers."
)
_OUTSIDE = (
    "The object that owns it is not asked, so it cannot keep its own rules. A new rule about "
    "that value would have to be added in every place like this. Try calling a method of that "
    "object, which makes the change itself."
)


def reaching_in(
    code: Code, scope: Sequence[Unit], *, allow: Sequence[str] = (), within_file: bool = False
) -> Iterator[Observation]:
    """Find uses of another object's private names, and changes made to it from outside."""
    for unit in scope:
        neighbours = _Neighbours(code, unit, within_file)
        for node, holder, name, is_store in _accesses(unit):
            if name in allow or neighbours.may_use(holder, name, is_store):
                continue
            who = f"`{unit.title}`"
            if name == "__dict__" or is_private(name):
                seen = f"{who} uses {quote(node)}, which is private to another object."
                yield Observation(unit, node, seen, _INSIDE)
            elif is_store and _is_patch(unit, node, holder):
                seen = f"{who} replaces a part of another class or object: {quote(node)}."
                yield Observation(unit, node, seen, _PATCH)
            elif is_store:
                seen = f"{who} changes {quote(node)}, which belongs to another object."
                yield Observation(unit, node, seen, _OUTSIDE)
        for call in unit.all(ast.Call):
            if last_name(call) in _SPYING:
                seen = f"`{unit.title}` uses {quote(call)} to find what it was not given."
                yield Observation(unit, call, seen, _CALLERS)


def _accesses(unit: Unit) -> Iterator[tuple[ast.expr, ast.expr, str, bool]]:
    """Yield each use of an attribute: the node, its object, its name, and whether it changes."""
    changed = set()
    for node in changed_collections(unit):
        use = unit.parents[node]
        if isinstance(use, ast.Subscript) or last_name(use) in CHANGES_A_LIST:
            changed.add(node)
    for node in unit.all(ast.Attribute):
        is_store = node in changed or not isinstance(node.ctx, ast.Load)
        if is_store or node.attr.startswith("_"):
            yield node, node.value, node.attr, is_store
    for call in unit.all(ast.Call):
        match last_name(call), call.args:
            case "vars", [holder]:
                yield call, holder, "__dict__", False
            case "getattr" | "hasattr", [holder, key, *_] if type(value_of(unit, key)) is str:
                yield call, holder, value_of(unit, key), False
            case "setattr" | "__setattr__", [holder, key, _]:
                if last_name(getattr(call.func, "value", None)) != "monkeypatch":
                    name = value_of(unit, key)
                    yield call, holder, name if type(name) is str else "", True


def _is_patch(unit: Unit, node: ast.expr, holder: ast.expr) -> bool:
    value = unit.assigned(node)
    names = {each.name for each in unit.all(ast.FunctionDef)}
    if unit.owner:
        names |= {each.short_name for each in unit.owner.methods}
    return (
        isinstance(value_of(unit, holder), type | ModuleType)
        or isinstance(value, ast.Lambda)
        or (isinstance(value, ast.Name | ast.Attribute) and last_name(value) in names)
    )


class _Neighbours:
    """Knows which objects one function may treat as its own."""

    def __init__(self, code: Code, unit: Unit, within_file: bool) -> None:
        self._code, self._unit, self._within_file = code, unit, within_file

    def may_use(self, holder: ast.expr, name: str, is_store: bool) -> bool:
        unit, code = self._unit, self._code
        if unit.is_self(holder) or name in _PUBLIC_IN_PYTHON:
            return True
        value = value_of(unit, holder)
        if code.class_of(value) or self._is_of_the_same_class(holder):
            return True
        if isinstance(value, type | ModuleType):
            return isinstance(value, ModuleType) and value.__name__ == "sys" and name == "path"
        if last_name(self._origin(holder)).endswith(("Mock", "SimpleNamespace")):
            return True
        if name in ("return_value", "side_effect"):
            return True
        # A name that cannot be told may belong to any class.
        owners = [each for each in code.classes if name in each.members or not name]
        if is_store and not name.startswith("_") and self._is_a_method_call(holder, name):
            return True
        return any(self._is_close(owner, holder, name) for owner in owners)

    def _is_a_method_call(self, holder: ast.expr, name: str) -> bool:
        """Whether `holder.name.remove(...)` may be a method of one of the student's classes."""
        parents = self._unit.parents
        use = parents.get(parents[holder])
        called = use.attr if isinstance(use, ast.Attribute) else ""
        return any(f.short_name == called for f in self._code.units if f.owner and f.function)

    def _is_close(self, owner: Class, holder: ast.expr, name: str) -> bool:
        """Whether the class that has this name is a part of the same design as the function."""
        unit = self._unit
        if is_record(owner) and not name.startswith("_"):
            return True
        if owner.module is not unit.module:
            return False
        if owner is unit.owner:
            # Another class may use the same name. Only a relative is sure to be one of these.
            return self._within_file and len(self._code.family(owner)) > 1
        if unit.owner is None:
            # A function beside a class may work on one that it is given.
            is_given = last_name(holder) in (each.arg for each in unit.parameters)
            is_helper = unit.name.startswith("_") or owner.name in self._code.interface
            return owner.short_name.startswith("_") or (
                is_given and (self._within_file or is_helper)
            )
        return self._within_file or "_" in (unit.owner.short_name[0], owner.short_name[0])

    def _origin(self, holder: ast.expr) -> ast.expr | None:
        """Return what was first assigned to a local variable."""
        names = (n for n in self._unit.all(ast.Name) if n.id == getattr(holder, "id", None))
        return next(filter(None, map(self._unit.assigned, names)), None)

    def _is_of_the_same_class(self, holder: ast.expr) -> bool:
        unit = self._unit
        if not unit.owner:
            return False
        name = unit.owner.short_name
        if isinstance(holder, ast.Call) and unit.is_operator:
            return True  # Such as `self._checked(other)._size`.
        for parameter in unit.parameters:
            if isinstance(holder, ast.Name) and parameter.arg == holder.id:
                hint = ast.unparse(parameter.annotation).strip("'") if parameter.annotation else ""
                return unit.is_operator or holder.id == "other" or hint in (name, "Self")
        origin = self._origin(holder)
        return last_name(origin) in (name, "cls", "__new__", "copy") or bool(
            origin and unit.is_operator
        )
