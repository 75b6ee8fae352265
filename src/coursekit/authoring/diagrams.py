"""Mermaid class diagrams. They show public names only, and so give nothing away."""

import ast
import copy
import re
from collections.abc import Mapping, Sequence

_KINDS = {"ABC": "abstract", "Protocol": "protocol", "Enum": "enum"}
_MOST_ENUM_MEMBERS = 6


def class_diagram(
    names: Sequence[str], classes: Mapping[str, ast.ClassDef], links: Sequence[str] = ()
) -> str:
    """Draw the named classes, with arrows for what they inherit from and refer to.

    `links` are extra lines of Mermaid. One that joins two classes replaces their usual arrow.
    """
    lines = ["```mermaid", "classDiagram"]
    for name in names:
        members = [f"    {member}" for member in _members(classes[name])]
        lines += [f"  class {name} {{", *members, "  }"] if members else [f"  class {name}"]
    joined = [set(linked(link)) for link in links]
    for name in names:
        node = classes[name]
        bases, mentioned = list(map(ast.unparse, node.bases)), _mentioned(node)
        for other in names:
            if other == name or {name, other} in joined:
                continue
            if other in bases:
                lines.append(f"  {other} <|-- {name}")
            elif other in mentioned:
                lines.append(f"  {name} ..> {other}")
    return "\n".join([*lines, *(f"  {link}" for link in links), "```"])


def linked(link: str) -> tuple[str, ...]:
    """Return the two classes that a line of Mermaid joins, or none if it is not an arrow."""
    arrow = re.match(r"(\w+) +\S*(?:--|\.\.)\S* +(\w+)", link)
    return arrow.groups() if arrow else ()


def public_interface(node: ast.ClassDef) -> ast.ClassDef:
    """Return a finished class with its private methods and every body left out."""
    node = copy.deepcopy(node)
    for member in list(node.body):
        if isinstance(member, ast.FunctionDef):
            member.body = []
            if member.name.startswith("_") and member.name != "__init__":
                node.body.remove(member)
    return node


def _members(node: ast.ClassDef) -> list[str]:
    if len(node.body) == 1 and not node.bases and not node.decorator_list:
        return ["<<yours to design>>"]
    kinds = [_KINDS[base] for base in map(ast.unparse, node.bases) if base in _KINDS]
    fields, methods = [], []
    for member in node.body:
        match member:
            case ast.AnnAssign(ast.Name(name), annotation) if not name.startswith("_"):
                fields.append(f"{name}: {_type(annotation)}")
            case ast.Assign([ast.Name(name)]) if not name.startswith("_"):
                fields.append(name)
            case ast.FunctionDef(name) if not name.startswith("_") or name == "__init__":
                if "property" in map(ast.unparse, member.decorator_list):
                    fields.append(f"{name}: {_type(member.returns)}")
                    continue
                if any(ast.unparse(each).endswith(".setter") for each in member.decorator_list):
                    continue
                fields += _attributes_set(member) if name == "__init__" else []
                arguments = (*member.args.args, *member.args.kwonlyargs)
                listed = ", ".join(a.arg for a in arguments if a.arg not in ("self", "cls"))
                shown = node.name if name == "__init__" else name
                methods.append(f"{shown}({listed}) {_type(member.returns)}".strip())
    if "enum" in kinds and len(fields) > _MOST_ENUM_MEMBERS:
        fields = [*fields[:2], "...", fields[-1]]
    return [f"<<{kind}>>" for kind in kinds] + fields + methods


def _attributes_set(init: ast.FunctionDef) -> list[str]:
    """Return the public attributes that a given class's `__init__` sets."""
    hints = {a.arg: a.annotation for a in (*init.args.args, *init.args.kwonlyargs)}
    found = {}
    for statement in init.body:
        match statement:
            case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                found[name] = _type(annotation)
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], value):
                found[name] = _type(hints.get(ast.unparse(value)))
    return [f"{name}: {kind}" if kind else name for name, kind in found.items() if name[0] != "_"]


def _type(annotation: ast.expr | None) -> str:
    text = ast.unparse(annotation).replace("'", "") if annotation else "None"
    return "" if text == "None" else text.replace(" | ", " or ")


def _mentioned(node: ast.ClassDef) -> set[str]:
    """Return every name in a class's type annotations."""
    found = (getattr(n, "annotation", None) or getattr(n, "returns", None) for n in ast.walk(node))
    return set(re.findall(r"\w+", " ".join(ast.unparse(each) for each in found if each)))
