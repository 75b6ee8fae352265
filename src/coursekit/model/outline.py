"""Reading source without running it: the rules of a suite, and the state of an exercise."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Stage, Task
from coursekit.model.errors import BrokenCourse, CourseError
from coursekit.model.files import read_text, walk


@dataclass(frozen=True)
class Rule:
    """One graded test function, however many cases it has."""

    id: str
    task: int
    hidden: bool


@dataclass(frozen=True)
class Definition:
    """A class, function or method in an exercise file."""

    path: Path
    line: int
    unwritten: bool


def suite_files(stage: Stage) -> list[Path]:
    """Return a stage's test files, the visible ones first."""
    return [*sorted(stage.suite.glob("test_*.py")), *hidden_tests(stage)]


def public_files(stage: Stage) -> list[Path]:
    """Return all of a stage's suite that a student may have."""
    return [path for path in walk(stage.suite) if not path.is_relative_to(stage.instructor)]


def hidden_tests(stage: Stage) -> list[Path]:
    """Return the test files that a release leaves out."""
    return sorted(stage.instructor.glob("test_*.py"))


def rules(stage: Stage) -> list[Rule]:
    """List the graded tests. Knowing them beforehand makes a missing result a failure."""
    found = []
    for path in suite_files(stage):
        file = path.relative_to(stage.root).as_posix()
        try:
            tree = ast.parse(read_text(path))
        except SyntaxError as error:
            raise BrokenCourse(f"{file}:{error.lineno}: {error.msg}. Restore it.") from error
        for mark, function in _task_marks(tree):
            match function, mark.args:
                case ast.FunctionDef(name), [ast.Constant(int(task))] if name.startswith("test"):
                    found.append(Rule(f"{file}::{name}", task, path.parent != stage.suite))
                case _:
                    raise BrokenCourse(
                        f"{file}:{mark.lineno}: this `task` mark would award no points. Put it, "
                        "with a number, above a test function that is not inside a class."
                    )
    return found


def _task_marks(tree: ast.Module) -> Iterator[tuple[ast.Call, ast.stmt | None]]:
    """Yield each `mark.task(...)`, with the top-level function that it decorates, if any."""
    for statement in tree.body:
        is_function = isinstance(statement, ast.FunctionDef)
        for node in getattr(statement, "decorator_list") if is_function else ast.walk(statement):  # noqa: B009
            match node:
                case ast.Call(ast.Attribute(ast.Attribute(attr="mark") | ast.Name("mark"), "task")):
                    yield node, statement if is_function else None


def definitions(folder: Path) -> dict[str, Definition]:
    """Find what a stage folder defines, by names such as `Shape` and `Shape.area`."""
    found: dict[str, Definition] = {}
    for path in walk(folder):
        if path.suffix != ".py" or path.name == "__main__.py":
            continue
        try:
            tree = ast.parse(read_text(path))
        except (SyntaxError, ValueError, RecursionError, MemoryError, CourseError):
            continue  # The tests that import this file will explain what is wrong with it.
        for name, node in named_nodes(tree):
            body = node.body[1:] if ast.get_docstring(node) is not None else node.body
            if isinstance(node, ast.ClassDef):
                unwritten = not body and not node.bases and not node.decorator_list
            else:
                unwritten = len(body) == 1 and _raises_not_implemented(body[0])
            line = body[0].lineno if body else node.lineno
            found.setdefault(name, Definition(path, line, unwritten))
    return found


def required(task: Task) -> list[str]:
    """Return what a task needs written. A private helper is only a suggestion."""
    return [name for name in (*task.designs, *task.writes) if not re.search(r"(^|\.)_[^_]", name)]


def unwritten(tasks: Iterable[Task], folder: Path) -> list[str]:
    """Return what these tasks need that is still a stub in `folder`."""
    found = definitions(folder)
    return [n for task in tasks for n in required(task) if n in found and found[n].unwritten]


def named_nodes(tree: ast.Module) -> Iterator[tuple[str, ast.ClassDef | ast.FunctionDef]]:
    """Yield a module's classes, functions and methods with their dotted names."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name, node
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                if isinstance(member, ast.FunctionDef):
                    yield f"{node.name}.{member.name}", member


def _raises_not_implemented(node: ast.stmt) -> bool:
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)
