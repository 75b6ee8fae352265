"""Mermaid class diagrams. They show public names only, and so give nothing away."""

import ast
import copy
import re
from collections.abc import Mapping, Sequence

from coursekit.diagram.classes import abridged, arguments, kinds, mentioned, type_text
from coursekit.syntax.index import Class, Module


def class_diagram(
    names: Sequence[str], classes: Mapping[str, ast.ClassDef], links: Sequence[str] = ()
) -> str:
    """Draw the named classes, with arrows for what they inherit from and refer to.

    `links` are extra lines of Mermaid. One that joins two classes replaces their usual arrow.
    """
    module = Module("", ast.Module([classes[name] for name in names], []))
    drawn = {each.name: each for each in module.classes}
    lines = ["```mermaid", "classDiagram"]
    for name in names:
        rows = [f"    {row}" for row in _rows(drawn[name])]
        lines += [f"  class {name} {{", *rows, "  }"] if rows else [f"  class {name}"]
    joined = [set(linked(link)) for link in links]
    for name in names:
        for other in names:
            if other == name or {name, other} in joined:
                continue
            if other in drawn[name].bases:
                lines.append(f"  {other} <|-- {name}")
            elif other in mentioned(drawn[name]):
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


def _rows(of: Class) -> list[str]:
    if of.is_stub:
        return ["<<yours to design>>"]
    fields, methods = [], []
    for member in of.members.values():
        kind = type_text(member.annotation)
        if member.name == "__init__":
            methods.append(f"{of.name}({arguments(member)})")
        elif member.name.startswith("_"):
            continue
        elif member.kind == "method":
            methods.append(f"{member.name}({arguments(member)}) {kind}".strip())
        else:
            fields.append(f"{member.name}: {kind}" if kind else member.name)
    return [f"<<{kind}>>" for kind in kinds(of)] + abridged(of, fields) + methods
