"""Says what is still to be written in an exercise file that was handed out empty."""

import ast
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from coursekit.feedback import advice
from coursekit.feedback.evidence import Evidence
from coursekit.feedback.members import is_called_by_tests
from coursekit.model import corrections, workspace
from coursekit.model.course import Stage, Task
from coursekit.model.outline import definitions, read_module
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import find

Missing = tuple[str, Path, int]
"""A message, and the file and line to go to."""

_NEAR = "Names must match exactly: if that is meant to be `{name}`, rename it."


def not_written(error: AttributeError, task: Task, evidence: Evidence) -> Missing | None:
    """Explain a name that a test asked for and did not find, unless a stub once had it."""
    thing, name, stage = error.obj, error.name, evidence.stage
    kind = thing if isinstance(thing, type) else type(thing)
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(kind.__module__)
    package, _, inside = getattr(module, "__name__", "").partition(f"stages.{stage.name}.")
    file = f"{inside.replace('.', '/')}.py"
    if not name or package or file not in stage.exercises:
        return None
    if (name if thing is module else kind.__name__) in _handed_out(stage.root, stage.name, file):
        return None
    folder = evidence.sources[stage.name]
    if thing is module:
        return _at_the_top(name, folder, file, task, stage)
    if advice.on_definition(kind, name, evidence):
        return None
    return _in_a_class(name, thing, kind.__name__, folder / file, stage)


def _at_the_top(name: str, folder: Path, file: str, task: Task, stage: Stage) -> Missing:
    keyword = "def" if name[0].islower() else "class"
    noun = "constant" if name.isupper() else {"def": "function", "class": "class"}[keyword]
    text, path = f"There is no {noun} `{name}` yet.", folder / file
    module = read_module(path)
    defined: list[ast.ClassDef | ast.FunctionDef] = [
        *find(module.tree, ast.ClassDef),
        *find(module.tree, ast.FunctionDef),
    ]
    for node in defined:
        if node.name == name and node not in module.tree.body:
            fix = f"Your `{keyword} {name}` is indented. Move it to the left edge of the file."
            return f"{text}\n{fix}", path, node.lineno
    if elsewhere := definitions(folder).get(name):
        fix = f"Yours is in {elsewhere.path.name}, but the tests look for it in {file}."
        return f"{text}\n{fix} Move it, or import it there.", path, 1
    own = {node.name: node.lineno for node in defined if node in module.tree.body}
    if near := advice.nearest(name, own.keys() - _imported_by_tests(stage.suite)):
        return f"{text}\n{file} has `{near}`. {_NEAR.format(name=name)}", path, own[near]
    start = f"{name} =" if name.isupper() else f"{keyword} {name}"
    return f"{text}\nWrite it in {file}. Begin with `{start}`.", path, _place_for(task, path)


def _in_a_class(name: str, thing: object, owner: str, path: Path, stage: Stage) -> Missing | None:
    classes = (node for node in find(read_module(path).tree, ast.ClassDef) if node.name == owner)
    node = next(classes, None)
    if node is None or name in _bound_in(node):
        return None  # The student has tried to write it, and a trace can show what went wrong.
    is_method = is_called_by_tests(stage, name)
    text = f"`{owner}` has no {'method' if is_method else 'attribute or property'} `{name}` yet."
    public = {each for each in _bound_in(node) & set(dir(thing)) if not each.startswith("_")}
    if near := advice.nearest(name, public - _after_a_dot_in_tests(stage.suite)):
        return f"{text}\nIt has `{near}`. {_NEAR.format(name=name)}", path, node.lineno
    step = f"Write `def {name}` inside the class." if is_method else "Add it to the class."
    return f"{text}\n{step}", path, node.lineno


def _bound_in(node: ast.ClassDef) -> set[str]:
    """Return each name that a class defines or assigns to, anywhere inside it."""
    names = set()
    for each in ast.walk(node):
        match each:
            case (
                ast.FunctionDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(attr=name, ctx=ast.Store())
            ):
                names.add(name)
    return names


def _place_for(task: Task, path: Path) -> int:
    """Return the line of the task's TODO comment, or else the file's last line."""
    lines = (corrections.text_of(path) or "").splitlines()
    marked = (
        n for n, line in enumerate(lines, 1) if re.search(rf"TODO Task {task.number}\b", line)
    )
    return next(marked, len(lines) or 1)


@cache
def _handed_out(root: Path, stage: str, file: str) -> set[str]:
    stub = workspace.stubs(root).get(f"stages/{stage}/{file}", "")
    return {unit.name for unit in Module.of(stub).units}


@cache
def _imported_by_tests(suite: Path) -> set[str]:
    trees = (read_module(path).tree for path in suite.glob("*.py"))
    return {node.name for tree in trees for node in find(tree, ast.alias)}


@cache
def _after_a_dot_in_tests(suite: Path) -> set[str]:
    trees = (read_module(path).tree for path in suite.glob("*.py"))
    return {node.attr for tree in trees for node in find(tree, ast.Attribute)}
