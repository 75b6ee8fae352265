"""The import lines that some calls need, so that a stage's file does not have to give them."""

import ast
from collections.abc import Iterator, Mapping

from coursekit.model.course import Course, Stage
from coursekit.model.outline import read_module
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import find, parse
from coursestaff.authoring.reference import given_names


def public_names(course: Course, stage: Stage) -> dict[str, str]:
    """Return the line that imports each public name of this stage and the earlier ones."""
    found: dict[str, str] = {}
    for each in (*course.before(stage), stage):
        for name in (*given_names(each), *each.exercises):
            if name.endswith(".py") and not name.startswith(("_", "test_")):
                module = read_module(each.reference / name)
                found.update(_names(module, module_name(each.name, name)))
    return {name: line for name, line in found.items() if not name.startswith("_")}


def module_name(stage: str, file: str) -> str:
    """Return the name under which a file of a stage is imported."""
    return ".".join(("stages", stage, *file.removesuffix(".py").split("/")))


def imports_for(code: str, names: Mapping[str, str]) -> str:
    """Return the lines that import the names which some code uses."""
    used = {node.id for node in find(parse(code), ast.Name)}
    lines: dict[str, list[str]] = {}
    for name in sorted(used & names.keys()):
        lines.setdefault(names[name].removesuffix(name), []).append(name)
    return "".join(f"{start}{', '.join(ends)}\n" for start, ends in sorted(lines.items()))


def _names(module: Module, imported_as: str) -> Iterator[tuple[str, str]]:
    for node in module.tree.body:
        match node:
            case ast.Import(aliases):
                yield from ((each.name, f"import {each.name}") for each in aliases)
            case ast.ImportFrom(str(home), aliases, 0) if not home.startswith("stages"):
                yield from ((each.name, f"from {home} import {each.name}") for each in aliases)
    for name in (unit.name for unit in module.units if "." not in unit.name):
        yield name, f"from {imported_as} import {name}"
