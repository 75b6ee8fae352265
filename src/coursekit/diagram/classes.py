"""What a class statement declares. The site's diagrams and the student's are both read here."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

Function = ast.FunctionDef | ast.AsyncFunctionDef
Relation = Literal["inherits", "implements", "owns", "holds", "uses"]

_KINDS = {"ABC": "abstract", "Protocol": "protocol"}
_KINDS |= dict.fromkeys(("Enum", "IntEnum", "StrEnum", "Flag"), "enum")
_MOST_ENUM_MEMBERS = 6


@dataclass(frozen=True)
class Member:
    """A field, a property or a method. `function` is the one that sets or defines it."""

    name: str
    kind: Literal["field", "property", "method"]
    annotation: ast.expr | None = None
    function: Function | None = None

    @property
    def is_private(self) -> bool:
        return self.name.startswith("_") and not self.is_special

    @property
    def is_special(self) -> bool:
        return self.name.startswith("__") and self.name.endswith("__")

    @property
    def arguments(self) -> str:
        """A method's parameters, as its caller sees them."""
        names = [each.arg for each in parameters(self.function)] if self.function else []
        return ", ".join(name for name in names if name not in ("self", "cls"))


def members(node: ast.ClassDef) -> list[Member]:
    """Return a class's members in the order of its source, each name once."""
    found: dict[str, Member] = {}
    late: list[Member] = []
    for statement in node.body:
        new: list[Member] = []
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation):
                new = [Member(name, "field", annotation)]
            case ast.Assign():
                names = (target for target, _ in assignments(statement))
                new = [Member(each.id, "field") for each in names if isinstance(each, ast.Name)]
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                is_property = {"property", "cached_property"} & set(decorators(statement))
                kind: Literal["property", "method"] = "property" if is_property else "method"
                new = [Member(name, kind, statement.returns, statement)]
                (new if name == "__init__" else late).extend(_fields_set(statement))
        for member in new:
            found.setdefault(member.name, member)
    for member in late:
        found.setdefault(member.name, member)
    return [each for each in found.values() if each.kind != "field" or not each.is_special]


def _fields_set(function: Function) -> Iterator[Member]:
    hints = {each.arg: each.annotation for each in parameters(function)}
    for node in inside(function):
        for target, value in assignments(node):
            if name := field_name(target):
                hint = hints.get(value.id) if isinstance(value, ast.Name) else None
                yield Member(name, "field", getattr(node, "annotation", hint), function)


def relation(
    node: ast.ClassDef, other: str, held: Collection[str] = (), used: Collection[str] = ()
) -> Relation | None:
    """Return the closest tie of a class to another. Its annotations count as a use."""
    if other in bases(node):
        return "inherits"
    if other in held:
        return "holds"
    return "uses" if other in used or other in mentioned(node) else None


def mentioned(node: ast.ClassDef) -> set[str]:
    """Return every name in a class's type annotations."""
    found = (getattr(n, "annotation", None) or getattr(n, "returns", None) for n in ast.walk(node))
    return {name for each in found for name in names_in(each)}


def names_in(annotation: ast.expr | None) -> list[str]:
    """Return the names in a type, whether or not it is in quotes."""
    return re.findall(r"\w+", type_text(annotation))


def type_text(annotation: ast.expr | None) -> str:
    """Spell a type as a diagram does. None is left out."""
    text = ast.unparse(annotation).replace("'", "") if annotation else "None"
    return "" if text == "None" else text.replace(" | ", " or ")


def bases(node: ast.ClassDef) -> list[str]:
    return [last_name(base) for base in node.bases]


def decorators(node: ast.ClassDef | Function) -> list[str]:
    return [last_name(each) for each in node.decorator_list]


def kinds(node: ast.ClassDef) -> list[str]:
    """Return which of abstract, protocol and enum a class is."""
    return [_KINDS[base] for base in bases(node) if base in _KINDS]


def abridged(node: ast.ClassDef, fields: list[str]) -> list[str]:
    """Leave out the middle of a long enum."""
    is_long = "enum" in kinds(node) and len(fields) > _MOST_ENUM_MEMBERS
    return [*fields[:2], "...", fields[-1]] if is_long else fields


def last_name(node: ast.expr) -> str:
    """Return `c` for `c`, `a.b.c`, `c[T]` and `c()`."""
    while isinstance(node, ast.Subscript | ast.Call):
        node = node.value if isinstance(node, ast.Subscript) else node.func
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def field_name(node: ast.AST) -> str | None:
    """Return `x` for `self.x`."""
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return None


def spelled(node: ast.expr) -> str:
    """Return `x` or `self.x`, and nothing for any other expression."""
    return f"self.{name}" if (name := field_name(node)) else getattr(node, "id", "")


def parameters(function: Function) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def inside(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what is below a node in the order of the source, but for any class in there."""
    waiting = list(ast.iter_child_nodes(node))[::-1]
    while waiting:
        if not isinstance(each := waiting.pop(), ast.ClassDef):
            yield each
            waiting += list(ast.iter_child_nodes(each))[::-1]


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """Yield each target of an assignment, with its value where that can be told."""
    if isinstance(node, ast.AnnAssign | ast.NamedExpr):
        yield node.target, node.value
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            if not isinstance(target, ast.Tuple | ast.List):
                yield target, node.value
            elif isinstance(node.value, ast.Tuple) and len(node.value.elts) == len(target.elts):
                yield from zip(target.elts, node.value.elts, strict=True)
            else:
                yield from ((each, None) for each in target.elts)
