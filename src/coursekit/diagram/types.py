"""Types, written as the annotations that would declare them."""

import ast

from coursekit.syntax.index import Module
from coursekit.syntax.nodes import type_name

Type = ast.expr | None

_LONGEST_IN_QUOTES = 150
_MAPPINGS = {"dict", "Dict", "Mapping", "defaultdict", "Counter"}
_COLLECTIONS = _MAPPINGS | {"list", "List", "tuple", "Tuple", "set", "Set", "frozenset", "deque"}
_COLLECTIONS |= {"Sequence", "Iterable", "Iterator", "Collection"}


def named(name: str, *parts: Type) -> ast.expr:
    """Return a type such as `list[Book]`, or just `list` if its last part is not known."""
    if not parts or parts[-1] is None:
        return ast.Name(name)
    if name == "tuple":
        parts += (None,)
    known = [part or ast.Constant(...) for part in parts]
    return ast.Subscript(ast.Name(name), known[0] if len(known) == 1 else ast.Tuple(known))


def fixed_tuple(parts: list[Type]) -> ast.expr:
    """Return a type such as `tuple[Book, int]`."""
    return ast.Subscript(named("tuple"), ast.Tuple([part or named("object") for part in parts]))


def parts_of(kind: Type) -> list[ast.expr]:
    """Return the type at each place of a tuple whose length is fixed. Any other type has none."""
    match plain(kind):
        case ast.Subscript(_, ast.Tuple([*parts, last])) if name_of(kind).lower() == "tuple":
            return [] if getattr(last, "value", None) is ... else [*parts, last]
    return []


def has_many(kind: Type, name: str) -> bool:
    """Whether a value can contain more than one object of a class."""
    if parts := parts_of(kind):
        return objects_in(kind).count(name) > 1 or any(
            has_many(part, name) for part in parts if name in objects_in(part)
        )
    return is_collection(kind)


def plain(kind: Type) -> Type:
    """Take off quotes, `| None` and the like."""
    match kind:
        case ast.Constant(str(text)) if len(text) <= _LONGEST_IN_QUOTES:
            match Module.of(text).tree.body:
                case [ast.Expr(inner)]:
                    return plain(inner)
            return None
        case ast.Constant():
            return None
        case ast.BinOp(left, ast.BitOr(), right):
            return plain(left) or plain(right)
        case ast.Subscript(outer, inner) if type_name(outer) in ("Optional", "ClassVar", "Final"):
            return plain(inner)
    return kind


def name_of(kind: Type) -> str:
    """Return `list` for `list[Book] | None`."""
    return type_name(found) if (found := plain(kind)) else ""


def is_collection(kind: Type) -> bool:
    return name_of(kind) in _COLLECTIONS


def is_vague(kind: Type) -> bool:
    """Whether a type is unknown, or is a collection of something unknown."""
    if is_collection(kind):
        return is_vague(item_of(kind, looked_up=True))
    return plain(kind) is None


def as_dict(kind: Type) -> Type:
    """Return the type of `dict(x)`, where `x` is a mapping or a collection of pairs."""
    match plain(kind if name_of(kind) in _MAPPINGS else item_of(kind)):
        case ast.Subscript(_, ast.Tuple([key, value])):
            return named("dict", key, plain(value) and value)
    return named("dict")


def objects_in(kind: Type) -> list[str]:
    """Name the classes whose objects a value is or contains. A function or a class has none.

    A dictionary contains its values. Its keys only find them.
    """
    match kind:
        case ast.Subscript(outer, inner) if type_name(outer) in _MAPPINGS:
            return objects_in(inner.elts[-1]) if isinstance(inner, ast.Tuple) and inner.elts else []
        case ast.BinOp(left, _, right):
            return objects_in(left) + objects_in(right)
        case ast.Tuple(parts):
            return [name for part in parts for name in objects_in(part)]
        case ast.Subscript(outer, inner) if type_name(outer) not in ("Callable", "type"):
            return [type_name(outer), *objects_in(inner)]
        case ast.Constant():
            return objects_in(plain(kind))
    return [type_name(kind)] if kind else []


def item_of(kind: Type, *, looked_up: bool = False) -> Type:
    """Return what a loop over a collection gives, or else what an index into it gives."""
    match plain(kind):
        case ast.Subscript(_, ast.Tuple([first, *others])) if is_collection(kind):
            return others[-1] if looked_up and others and name_of(kind) in _MAPPINGS else first
        case ast.Subscript(_, item) if is_collection(kind):
            return item
    return None
