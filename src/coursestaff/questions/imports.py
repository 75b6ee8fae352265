"""The import lines that some calls need, so that a stage's file does not have to give them."""

import ast
from collections.abc import Iterator, Mapping

from coursekit.model.course import Course, Stage
from coursekit.model.files import read_text
from coursestaff.authoring.reference import given_names


def public_names(course: Course, stage: Stage) -> dict[str, str]:
    """Return the line that imports each public name of this stage and the earlier ones."""
    found: dict[str, str] = {}
    for each in (*course.before(stage), stage):
        for name in (*given_names(each), *each.exercises):
            if name.endswith(".py") and not name.startswith(("_", "test_")):
                tree = ast.parse(read_text(each.reference / name))
                found.update(_names(tree, module_name(each.name, name)))
    return {name: line for name, line in found.items() if not name.startswith("_")}


def module_name(stage: str, file: str) -> str:
    """Return the name under which a file of a stage is imported."""
    return ".".join(("stages", stage, *file.removesuffix(".py").split("/")))


def imports_for(code: str, names: Mapping[str, str]) -> str:
    """Return the lines that import the names which some code uses."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lines: dict[str, list[str]] = {}
    for name in sorted(used & names.keys()):
        lines.setdefault(names[name].removesuffix(name), []).append(name)
    return "".join(f"{start}{', '.join(ends)}\n" for start, ends in sorted(lines.items()))


def _names(tree: ast.Module, module: str) -> Iterator[tuple[str, str]]:
    for node in tree.body:
        match node:
            case (
                ast.ClassDef(name)
                | ast.FunctionDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.AnnAssign(ast.Name(name))
            ):
                yield name, f"from {module} import {name}"
            case ast.Import(aliases):
                yield from ((each.name, f"import {each.name}") for each in aliases)
            case ast.ImportFrom(str(home), aliases, 0) if not home.startswith("stages"):
                yield from ((each.name, f"from {home} import {each.name}") for each in aliases)
