"""How a class is shown, in the site's diagrams and in the student's alike."""

import ast
import re
from typing import Literal

from coursekit.syntax.index import Class, ClassMember

Relation = Literal["inherits", "implements", "owns", "holds", "keeps", "uses"]

_KINDS = {"ABC": "abstract", "Protocol": "protocol"}
_KINDS |= dict.fromkeys(("Enum", "IntEnum", "StrEnum", "Flag"), "enum")
_MOST_ENUM_MEMBERS = 6


def arguments(method: ClassMember) -> str:
    """Return a method's parameters, as its caller sees them."""
    names = [each.arg for each in method.unit.parameters] if method.unit else []
    return ", ".join(name for name in names if name not in ("self", "cls"))


def mentioned(of: Class) -> set[str]:
    """Return every name in a class's type annotations."""
    inside = ast.walk(of.node)
    found = (getattr(n, "annotation", None) or getattr(n, "returns", None) for n in inside)
    return {name for each in found for name in names_in(each)}


def names_in(annotation: ast.expr | None) -> list[str]:
    """Return the names in a type, whether or not it is in quotes."""
    return re.findall(r"\w+", type_text(annotation))


def type_text(annotation: ast.expr | None) -> str:
    """Spell a type as a diagram does. None is left out."""
    text = ast.unparse(annotation).replace("'", "") if annotation else "None"
    return "" if text == "None" else text.replace(" | ", " or ")


def kinds(of: Class) -> list[str]:
    """Return which of abstract, protocol and enum a class is."""
    return [_KINDS[base] for base in of.bases if base in _KINDS]


def abridged(of: Class, fields: list[str]) -> list[str]:
    """Leave out the middle of a long enum."""
    is_long = "enum" in kinds(of) and len(fields) > _MOST_ENUM_MEMBERS
    return [*fields[:2], "...", fields[-1]] if is_long else fields
