"""Reaching into another object, or patching it."""

import ast
from collections.abc import Iterator, Sequence
from types import ModuleType

from coursekit.review.checks.state import CHANGES_A_LIST, changed_collections
from coursekit.review.code import Class, Code, Function, Observation, is_special, last_name, quote

_PUBLIC_IN_PYTHON = ("_replace", "_asdict", "_fields", "_make", "_value_", "_name_")
_SPYING = ("currentframe", "get_objects", "get_referrers")
_CALLERS = "It depends on the inside of other code, so almost any change there can break it."
_INSIDE = (
    "A name that starts with an underscore may change at any time. If its own class stores "
    "things in another way, this code breaks too."
)
_PATCH = (
    "The other object no longer does what its class says. Someone who reads or changes that "
    "class cannot see this, and a second change of the same kind would conflict with it."
)
_OUTSIDE = (
    "The object that owns it is not asked, so it cannot keep its own rules. A new rule about "
    "that value would have to be added in every place like this."
)


def reaching_in(
    code: Code, scope: Sequence[Function], *, allow: Sequence[str] = (), within_file: bool = False
) -> Iterator[Observation]:
    """Find uses of another object's private names, and changes made to it from outside."""
    for function in scope:
        neighbours = _Neighbours(code, function, within_file)
        for node, holder, name, is_store in _accesses(function):
            if name in allow or neighbours.may_use(holder, name, is_store):
                continue
            who = f"`{function.title}`"
            if name == "__dict__" or (name.startswith("_") and not is_special(name)):
                seen = f"{who} uses {quote(node)}, which is private to another object."
                yield Observation(function, node, seen, _INSIDE)
            elif is_store and _is_patch(function, node, holder):
                seen = f"{who} replaces a part of another class or object: {quote(node)}."
                yield Observation(function, node, seen, _PATCH)
            elif is_store:
                seen = f"{who} changes {quote(node)}, which belongs to another object."
                yield Observation(function, node, seen, _OUTSIDE)
        for call in function.all(ast.Call):
            if last_name(call) in _SPYING:
                seen = f"`{function.title}` uses {quote(call)} to find what it was not given."
                yield Observation(function, call, seen, _CALLERS)


def _accesses(function: Function) -> Iterator[tuple[ast.expr, ast.expr, str, bool]]:
    """Yield each use of an attribute: the node, its object, its name, and whether it changes."""
    changed = set()
    for node in changed_collections(function):
        use = function.parents[node]
        if isinstance(use, ast.Subscript) or last_name(use) in CHANGES_A_LIST:
            changed.add(node)
    for node in function.all(ast.Attribute):
        is_store = node in changed or not isinstance(node.ctx, ast.Load)
        if is_store or node.attr.startswith("_"):
            yield node, node.value, node.attr, is_store
    for call in function.all(ast.Call):
        match last_name(call), call.args:
            case "vars", [holder]:
                yield call, holder, "__dict__", False
            case "getattr" | "hasattr", [holder, key, *_] if type(function.value_of(key)) is str:
                yield call, holder, function.value_of(key), False
            case "setattr" | "__setattr__", [holder, key, _]:
                if last_name(getattr(call.func, "value", None)) != "monkeypatch":
                    name = function.value_of(key)
                    yield call, holder, name if type(name) is str else "", True


def _is_patch(function: Function, node: ast.expr, holder: ast.expr) -> bool:
    value = function.assigned(node)
    names = {each.name for each in function.all(ast.FunctionDef)}
    names |= (
        {each.name for each in function.owner.functions if each.name} if function.owner else set()
    )
    return (
        isinstance(function.value_of(holder), type | ModuleType)
        or isinstance(value, ast.Lambda)
        or (isinstance(value, ast.Name | ast.Attribute) and last_name(value) in names)
    )


class _Neighbours:
    """Knows which objects one function may treat as its own."""

    def __init__(self, code: Code, function: Function, within_file: bool) -> None:
        self._code, self._function, self._within_file = code, function, within_file

    def may_use(self, holder: ast.expr, name: str, is_store: bool) -> bool:
        function, code = self._function, self._code
        if function.is_self(holder) or name in _PUBLIC_IN_PYTHON:
            return True
        value = function.value_of(holder)
        if code.class_of(value) or self._is_of_the_same_class(holder):
            return True
        if isinstance(value, type | ModuleType):
            return isinstance(value, ModuleType) and value.__name__ == "sys" and name == "path"
        if last_name(self._origin(holder)).endswith(("Mock", "SimpleNamespace")):
            return True
        if name in ("return_value", "side_effect"):
            return True
        owners = [each for each in code.classes if name in each.members]
        if is_store and not name.startswith("_") and self._is_a_method_call(holder, name):
            return True
        return any(self._is_close(owner, holder, name) for owner in owners)

    def _is_a_method_call(self, holder: ast.expr, name: str) -> bool:
        """Whether `holder.name.remove(...)` may be a method of one of the student's classes."""
        parents = self._function.parents
        use = parents.get(parents[holder])
        called = use.attr if isinstance(use, ast.Attribute) else ""
        return any(f.name == called for f in self._code.functions if f.owner and f.name)

    def _is_close(self, owner: Class, holder: ast.expr, name: str) -> bool:
        """Whether the class that has this name is a part of the same design as the function."""
        function = self._function
        if owner.is_record and not name.startswith("_"):
            return True
        if owner.file is not function.file:
            return False
        if owner is function.owner:
            # Another class may use the same name. Only a relative is sure to be one of these.
            return self._within_file and len(self._code.family(owner)) > 1
        if function.owner is None:
            # A function beside a class may work on one that it is given.
            is_given = last_name(holder) in (each.arg for each in function.parameters)
            is_helper = function.name.startswith("_") or owner.name in self._code.interface
            return owner.name.startswith("_") or (is_given and (self._within_file or is_helper))
        return self._within_file or "_" in (function.owner.name[0], owner.name[0])

    def _origin(self, holder: ast.expr) -> ast.expr | None:
        """Return what was first assigned to a local variable."""
        names = (n for n in self._function.all(ast.Name) if n.id == getattr(holder, "id", None))
        return next(filter(None, map(self._function.assigned, names)), None)

    def _is_of_the_same_class(self, holder: ast.expr) -> bool:
        function = self._function
        if not function.owner:
            return False
        name = function.owner.name
        if isinstance(holder, ast.Call) and function.is_operator:
            return True  # Such as `self._checked(other)._size`.
        for parameter in function.parameters:
            if isinstance(holder, ast.Name) and parameter.arg == holder.id:
                hint = ast.unparse(parameter.annotation).strip("'") if parameter.annotation else ""
                return function.is_operator or holder.id == "other" or hint in (name, "Self")
        origin = self._origin(holder)
        return last_name(origin) in (name, "cls", "__new__", "copy") or bool(
            origin and function.is_operator
        )
