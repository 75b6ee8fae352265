"""A change that reaches further than the student meant it to."""

import ast
from collections.abc import Iterator
from inspect import getattr_static
from types import FunctionType

from coursekit.feedback.causes.facts import UNKNOWN, Cause, Facts, Site
from coursekit.syntax.index import Class, Unit
from coursekit.syntax.nodes import on_self, quote

_CHANGES = {"append", "extend", "insert", "pop", "remove", "clear", "add", "sort", "reverse"}
_KINDS: dict[type, str] = {list: "list", set: "set", dict: "dictionary"}


def shared_list(facts: Facts) -> Cause | None:
    """Every object changes one list, which is the class's, the module's or a default argument."""
    for unit, target in _changed(facts):
        held = facts.value(unit, target)
        kind, owner = _KINDS.get(type(held)), unit.name.partition(".")[0]
        if not kind or unit.name == owner or not facts.matters(_name(target)):
            continue
        if origin := _origin(facts, target, held):
            how, place = origin
            text = (
                f"{how}, so every {owner} shares that one {kind}. {unit.short_name} changes it "
                f"for all of them.\nMake a new {kind} for each object, in __init__."
            )
            return Cause("shared list", text, place)
    return None


def stored_on_the_class(facts: Facts) -> Cause | None:
    """`Shape._size = size` where `self._size = size` was meant, once there are two objects."""
    stores = [s.node for s in facts.sites(ast.Attribute) if isinstance(s.node.ctx, ast.Store)]
    for site in facts.that_ran(ast.Attribute):
        owner, name = site.unit.name.partition(".")[0], site.node.attr
        if ast.unparse(site.node.value) not in (owner, "type(self)", "self.__class__"):
            continue
        statement = site.statement
        if site.function != "__init__" or site.node not in stores or not statement:
            continue
        # A count of all the objects belongs to the class, and an object's own value hides it.
        if f".{name}" in statement.reads or name in map(on_self, stores):
            continue
        made = [o for o in facts.objects if owner in (c.__name__ for c in type(o).__mro__)]
        if made[1:] and facts.matters(f".{name}"):
            text = (
                f"__init__ assigns to {quote(site.node)}, which belongs to the class. Every "
                f"{owner} shares it, and each new {owner} replaces it for all of them.\n"
                f"To give each object its own, assign to `self.{name}`."
            )
            return Cause("stored on the class", text, site.place)
    return None


def changes_another_object(facts: Facts) -> Cause | None:
    """An assignment to an attribute of an object whose class is not the student's to write."""
    for site in facts.that_ran(ast.Attribute):
        owner, name = site.node.value, site.node.attr
        if not isinstance(site.node.ctx, ast.Store) or ast.unparse(owner) in ("self", "cls"):
            continue
        held = facts.value(site.unit, owner)
        if isinstance(facts.error, AttributeError) and facts.raised_at(site):
            is_refused = "no setter" in facts.run.result.message
            if not (is_refused or type(facts.error).__name__ == "FrozenInstanceError"):
                continue
        elif name.startswith("_") and not _is_new(site.unit, owner) and facts.matters(f".{name}"):
            having = (o for o in facts.objects if getattr_static(o, name, UNKNOWN) is not UNKNOWN)
            held = next(having, UNKNOWN)
        else:
            continue
        kind = type(held).__name__
        if held is UNKNOWN or facts.unit(kind):
            continue
        text = (
            f"{site.function} assigns to {quote(site.node)}, but that {kind} is not its to "
            f"change: other code uses the same object.\nUse the {kind}'s own methods, or work out "
            "what you need in a variable of your own."
        )
        return Cause("changes another object", text, site.place)
    return None


def _changed(facts: Facts) -> Iterator[tuple[Unit, ast.expr]]:
    """Yield each expression whose value was changed in place."""
    for site in facts.that_ran(ast.Call):
        match site.node:
            case ast.Call(ast.Attribute(attr="shuffle"), [target]):
                yield site.unit, target
            case ast.Call(ast.Attribute(target, method)) if method in _CHANGES:
                yield site.unit, target
    for addition in facts.that_ran(ast.AugAssign):
        yield addition.unit, addition.node.target


def _name(node: ast.expr) -> str:
    return f".{node.attr}" if isinstance(node, ast.Attribute) else ast.unparse(node)


def _origin(facts: Facts, target: ast.expr, held: object) -> tuple[str, tuple[str, int]] | None:
    """Find where a list was made, if that was outside every function's body."""
    for unit in facts.units:
        top = facts.live(unit)
        if isinstance(unit, Class):
            for node in unit.node.body:
                match node:
                    case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                        inside = ast.Attribute(ast.Name(unit.name), name)
                        if facts.value(unit, inside) is held:
                            how = f"`{name}` is made in the body of the class"
                            return how, (unit.file, node.lineno)
        elif unit.function:
            made = getattr_static(top, unit.short_name, None)
            if type(made) is FunctionType:
                defaults = (*(made.__defaults__ or ()), *(made.__kwdefaults__ or {}).values())
                if any(each is held for each in defaults):
                    how = f"The default argument of {unit.short_name} is made only once"
                    return how, (unit.file, unit.node.lineno)
        elif top is held:
            how = f"`{unit.name}` is made only once, outside the class"
            kept = (site for site in facts.that_ran(ast.Assign) if _keeps(site, target, unit.name))
            return how, next((site.place for site in kept), (unit.file, unit.node.lineno))
    return None


def _keeps(site: Site[ast.Assign], target: ast.expr, name: str) -> bool:
    is_target = on_self(site.node.targets[0]) == on_self(target) != ""
    return is_target and ast.unparse(site.node.value) == name


def _is_new(unit: Unit, owner: ast.expr) -> bool:
    """Whether the function made this object itself."""
    for node in unit.all(ast.Assign):
        match node:
            case ast.Assign([target], ast.Call(ast.Name(made))) if made[0].isupper():
                if ast.unparse(target) == ast.unparse(owner):
                    return True
    return False
