"""Reading source without running it: the rules of a suite, and the state of an exercise."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Course, Stage, Task
from coursekit.model.errors import BrokenCourse, CourseError
from coursekit.model.files import read_text, walk
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import FunctionNode, is_text


@dataclass(frozen=True)
class Rule:
    """One graded test function, however many cases it has."""

    id: str
    task: int
    hidden: bool


@dataclass(frozen=True)
class Definition:
    """A class, function or method in an exercise file.

    Attributes:
        unwritten: Whether it is only a stub.
        unfinished: Whether it can end only at a stub's `raise`, whatever comes before that.
    """

    path: Path
    line: int
    unwritten: bool
    unfinished: bool


def suite_files(stage: Stage) -> list[Path]:
    """Return a stage's test files, in the order: visible before hidden, part one before two."""
    files = [*sorted(stage.suite.glob("test_*.py")), *hidden_tests(stage)]
    return sorted(files, key=lambda path: (path.parent != stage.suite, path in stage.change_tests))


def public_files(stage: Stage) -> list[Path]:
    """Return all of a stage's suite that a student may have."""
    return [path for path in walk(stage.suite) if not path.is_relative_to(stage.instructor)]


def earlier_tests(course: Course, stage: Stage) -> list[Path]:
    """Return the visible tests of the stages that this one tests, by which it knows a copy."""
    tested = course.before(stage) if stage.reference_only else ()
    return [path for each in tested for path in public_files(each) if path.suffix == ".py"]


def hidden_tests(stage: Stage) -> list[Path]:
    """Return the test files that a release leaves out."""
    return sorted(stage.instructor.glob("test_*.py"))


def rules(stage: Stage) -> list[Rule]:
    """List the graded tests. Knowing them beforehand makes a missing result a failure."""
    found = []
    for path in suite_files(stage):
        file = path.relative_to(stage.root).as_posix()
        module = Module.of(read_text(path))
        if error := module.problem:
            raise BrokenCourse(f"{file}:{error.lineno or 1}: {error.msg}. Restore it.")
        for mark, function in _task_marks(module.tree):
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


def read_module(path: Path | str) -> Module:
    """Index a file. One that cannot be read is empty: whatever imports it will say why."""
    try:
        return Module.of(read_text(Path(path)), str(path))
    except (CourseError, ValueError):
        return Module.of("", str(path))


def definitions(folder: Path) -> dict[str, Definition]:
    """Find what a stage folder defines, by names such as `Shape` and `Shape.area`."""
    found: dict[str, Definition] = {}
    for path in walk(folder):
        if path.suffix == ".py" and path.name != "__main__.py":
            for unit in read_module(path).units:
                if isinstance(node := unit.node, ast.ClassDef | FunctionNode):
                    start = next((each for each in node.body if not is_text(each)), node)
                    ending = ast.unparse(node.body[-1])
                    is_marked = ending == f"raise NotImplementedError({unit.name!r})"
                    unfinished = is_marked and not unit.all(ast.Return)
                    definition = Definition(path, start.lineno, unit.is_stub, unfinished)
                    found.setdefault(unit.name, definition)
    return found


def required(task: Task) -> list[str]:
    """Return what a task needs written. A private helper is only a suggestion."""
    return [name for name in (*task.designs, *task.writes) if not re.search(r"(^|\.)_[^_]", name)]


def unwritten(tasks: Iterable[Task], folder: Path) -> list[str]:
    """Return what these tasks need that is still a stub in `folder`."""
    found = definitions(folder)
    return [n for task in tasks for n in required(task) if n in found and found[n].unwritten]
