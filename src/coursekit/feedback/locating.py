"""Chooses the line that a student should look at next."""

import ast
import linecache
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from coursekit.course import Stage, Task
from coursekit.outline import Definition, named_nodes

_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "lt": "<"}


class TracebackLine(NamedTuple):
    """One step of a traceback."""

    path: Path
    line: int
    qualified: str

    @property
    def function(self) -> str:
        return self.qualified.rpartition(".")[2]

    @property
    def code(self) -> str:
        return linecache.getline(str(self.path), self.line).strip()


def frame_at_fault(frames: Sequence[TracebackLine], stage: Stage, task: Task) -> TracebackLine:
    """Choose the innermost of a stage's frames that is this task's work.

    Another task's function has tests of its own, so it is more likely to have been misused.
    """
    owner, owned = "", []
    for frame in frames:
        name = frame.qualified.partition(".<locals>")[0]
        if any(_is_work_of(each, name) for each in stage.tasks):
            owner = name  # Otherwise it is a helper, which belongs to its caller.
        if _is_work_of(task, owner):
            owned.append((owner, frame))
    if not owned:
        return frames[-1]
    owner, last = owned[-1]
    callers = [frame for name, frame in owned if name != owner]
    return callers[-1] if callers and last.code.startswith("raise ") else last


def likely_definition(
    found: Mapping[str, Definition], task: Task, message: str, test: str
) -> Definition | None:
    """With no frame to go by, choose by what the message names, and then the test's source."""
    names = [name for name in found if name.rpartition(".")[0] in task.designs]
    names += [name for name in (*task.writes, *task.designs) if name in found]
    names = [n for n in names if not _is_getter(n, found[n])] or names
    for text in (message, test):
        if of_class := [n for n in names if re.search(rf"\b{n.partition('.')[0]}\b", text)]:
            names = [n for n in names if n in of_class or "." not in n]
            break
    methods = [name for name in names if not name.endswith(".__init__")]
    if re.search(r"\b[Aa]fter\b", message):  # Something was done, which a question never does.
        methods.sort(key=lambda name: name.rpartition(".")[2].startswith(("is_", "can_")))
    makers = [n for n in names if n not in methods and f"{n.partition('.')[0]}(" in message]
    classes = {name.partition(".")[0] for name in names}
    siblings = [n for n in found if n.rpartition(".")[0] in classes and "._" not in n]
    name = (
        _last_named(methods, message, r"\(")
        or _last_named(methods, message, r"\b")
        or _last_named(methods, test, r"\b")
        or _last_named(siblings, message, r"\(")
        or next(iter([*makers, *methods, *names]), None)
    )
    return found[name] if name else None


def _is_work_of(task: Task, name: str) -> bool:
    return name in task.writes or name.partition(".")[0] in task.designs


def _last_named(names: Sequence[str], text: str, ending: str) -> str | None:
    """The last step before a check is the one that the check is about."""
    places = {}
    for name in names:
        word = name.rpartition(".")[2].strip("_")
        pattern = rf"\b_*{word}_*{ending}"
        if name.endswith("__") and word in _OPERATORS:
            pattern += rf"|\) {re.escape(_OPERATORS[word])} "
        if starts := [match.start() for match in re.finditer(pattern, text)]:
            places[name] = starts[-1]
    return max(places, key=places.__getitem__, default=None)


def _is_getter(name: str, definition: Definition) -> bool:
    """Whether a property only hands back a stored value, so that the fault is in the storing."""
    try:
        nodes = dict(named_nodes(ast.parse("".join(linecache.getlines(str(definition.path))))))
    except (SyntaxError, ValueError):
        return False
    node = nodes.get(name)
    if not isinstance(node, ast.FunctionDef) or isinstance(node.returns, ast.Subscript):
        return False  # Handing back a collection without copying it is the getter's own fault.
    match node.body[1:] if ast.get_docstring(node) else node.body:
        case [ast.Return(ast.Attribute(ast.Name("self"), stored))]:
            other = f"{name.partition('.')[0]}.{stored.lstrip('_')}"
            is_property = "property" in map(ast.unparse, node.decorator_list)
            return is_property and (other == name or other not in nodes)
    return False
