"""Mermaid class diagrams, drawn from the stubs so that they give nothing away."""

import ast
import re
from collections.abc import Mapping, Sequence

_KINDS = {"ABC": "abstract", "Protocol": "protocol", "Enum": "enum"}
_MOST_ENUM_MEMBERS = 6


def class_diagram(names: Sequence[str], classes: Mapping[str, ast.ClassDef]) -> str:
    """Draw the named classes, with arrows for what they inherit from and refer to."""
    lines = ["```mermaid", "classDiagram"]
    for name in names:
        lines += [f"  class {name} {{", *(f"    {m}" for m in _members(classes[name])), "  }"]
    for name in names:
        node = classes[name]
        bases = [base for base in map(ast.unparse, node.bases) if base in names]
        lines += [f"  {base} <|-- {name}" for base in bases]
        mentioned = _mentioned(node)
        lines += [f"  {name} ..> {n}" for n in names if n in mentioned and n not in (name, *bases)]
    return "\n".join([*lines, "```"])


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
                arguments = (*member.args.args, *member.args.kwonlyargs)
                listed = ", ".join(a.arg for a in arguments if a.arg not in ("self", "cls"))
                shown = node.name if name == "__init__" else name
                methods.append(f"{shown}({listed}) {_type(member.returns)}".strip())
    if "enum" in kinds and len(fields) > _MOST_ENUM_MEMBERS:
        fields = [*fields[:2], "...", fields[-1]]
    return [f"<<{kind}>>" for kind in kinds] + fields + methods


def _type(annotation: ast.expr | None) -> str:
    text = ast.unparse(annotation).replace("'", "") if annotation else "None"
    return "" if text == "None" else text.replace(" | ", " or ")


def _mentioned(node: ast.ClassDef) -> set[str]:
    """Return every name in a class's type annotations."""
    found = (getattr(n, "annotation", None) or getattr(n, "returns", None) for n in ast.walk(node))
    return set(re.findall(r"\w+", " ".join(ast.unparse(each) for each in found if each)))
