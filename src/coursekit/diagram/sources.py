"""Gathers the classes that one stage's diagram may show, from the student's files."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk
from coursekit.syntax.index import Class, Module, Unit
from coursekit.syntax.nodes import assignments, find, type_name

MOST_CLASSES, MOST_CHARACTERS = 60, 200_000
_DEEPEST = 60


@dataclass
class Sources:
    """Classes by name. `places` has a file and line for one in `own`, and a word for any other."""

    known: dict[str, Class] = field(default_factory=dict)
    own: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    imported: dict[str, str] = field(default_factory=dict)
    stubs: dict[str, Class] = field(default_factory=dict)
    functions: dict[str, Unit] = field(default_factory=dict)
    own_functions: dict[str, list[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class Surroundings:
    """The stubs and modules that a stage's code may use. One reading serves a whole class."""

    def __init__(self, course: Course, stage: Stage) -> None:
        self.course, self.stage = course, stage
        handed_out = workspace.handouts(course).stubs
        names = {each.name for each in (stage, *course.before(stage))}
        self.stubs = {
            path: _index(text, path)
            for path, text in handed_out.items()
            if path.split("/")[1] in names
        }
        self.modules = [
            (each, module)
            for each in (stage, *reversed(course.before(stage)))
            for module in _other_modules(course, each, self.stubs, only_given=each == stage)
        ]


def gather(around: Surroundings, code: Mapping[str, str] | None = None) -> Sources:
    """Read a stage, and what it may import. A file that cannot be read is named in `problems`.

    `code` stands in for the student's files, by paths such as `stages/s03_hand/hand.py`.
    """
    found, course, stage, stubs = Sources(), around.course, around.stage, around.stubs
    own = _own_texts(course, stage, found.problems) if code is None else code.items()
    modules = list(_own_modules(stage, own, found.problems))
    folder = f"stages/{stage.name}/"
    for module in (*stubs.values(), *modules):
        if module.file.startswith(folder):
            found.imported |= module.imports
    for module in modules:
        _add_own(found, module.file.removeprefix(folder), module)
    if len(found.own) > MOST_CLASSES:
        raise CourseError(
            f"{stage.heading} has {len(found.own)} classes, and a diagram shows {MOST_CLASSES} at "
            f"most. Move files that you do not need out of stages/{stage.name}."
        )
    for each, module in around.modules:
        _add_other(found, module, each, "given" if each == stage else each.noun)
    for name in {name for module in modules for name in _other_meanings(module.tree)}:
        if name not in found.own:
            found.known.pop(name, None)
            found.places.pop(name, None)
    for path, module in stubs.items():
        for stub in _classes(module):
            if (stub.name in found.own) == path.startswith(folder):
                found.stubs.setdefault(stub.name, stub)
    return found


def _own_texts(course: Course, stage: Stage, problems: list[str]) -> Iterator[tuple[str, str]]:
    for path in workspace.own_files(course, stage):
        if path.name.startswith("test_"):
            continue
        name = course.show_path(path)
        try:
            yield name, read_text(path)
        except CourseError as error:
            problems.append(str(error).replace(str(path), name))


def _own_modules(
    stage: Stage, texts: Iterable[tuple[str, str]], problems: list[str]
) -> Iterator[Module]:
    size = 0
    for name, text in texts:
        if (size := size + len(text)) > MOST_CHARACTERS:
            raise CourseError(
                f"{stage.heading} has over {MOST_CHARACTERS:,} characters of code, which is too "
                f"much to draw. Move files that you do not need out of stages/{stage.name}."
            )
        module = _index(text, name)
        if error := module.problem:
            place = f"{name}:{error.lineno}" if error.lineno else name
            problems.append(f"{place} is left out, because Python cannot read it: {error.msg}.")
        yield module


def _other_modules(
    course: Course, stage: Stage, stubs: dict[str, Module], *, only_given: bool
) -> Iterator[Module]:
    """Yield the modules that an import would get. A stub stands in for one that is broken."""
    folder = workspace.student_sources(course)[stage.name]
    left_out = workspace.own_files(course, stage) if only_given else []
    for path in walk(stage.work):
        is_module = path.suffix == ".py" and not path.stem.startswith(("__main__", "test_"))
        if is_module and path not in left_out:
            try:
                module = _index(read_text(folder / path.relative_to(stage.work)))
            except CourseError:
                module = None
            if module and not module.problem:
                yield module
            elif stub := stubs.get(course.show_path(path)):
                yield stub


def _add_own(found: Sources, file: str, module: Module) -> None:
    for each in _classes(module):
        name, place = each.name, f"{file}:{each.node.lineno}"
        if name in found.own:
            problem = f"{place} has a second class {name}."
            found.problems.append(f"{problem} Only the one at {found.places[name]} is drawn.")
        else:
            found.own.append(name)
            found.known[name], found.places[name] = each, place
    if functions := {each.name: each for each in module.functions}:
        found.functions |= functions
        found.own_functions[file] = list(functions)


def _add_other(found: Sources, module: Module, stage: Stage, place: str) -> None:
    for each in module.classes:
        # Two stages may use one name. The import says which is meant.
        is_meant = each.name not in found.known or stage.name in found.imported.get(each.name, "")
        if is_meant and each.name not in found.own:
            found.known[each.name], found.places[each.name] = each, place
    for function in module.functions:
        if function.name in found.imported:
            found.functions.setdefault(function.name, function)


def _other_meanings(tree: ast.Module) -> Iterator[str]:
    """Yield the names that a file gives to something other than a class of the course."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and not node.level:
            if (node.module or "").partition(".")[0] in sys.stdlib_module_names:
                yield from (each.name for each in node.names)
        elif type(node).__name__ == "TypeAlias":  # Python 3.11 has no such class.
            yield vars(node)["name"].id
        for target, value in assignments(node):
            if isinstance(target, ast.Name) and value and type_name(value) != target.id:
                yield target.id


def _classes(module: Module) -> list[Class]:
    """Return every class by its short name, even one inside a function or an `if`."""
    return [Class(module, node, node.name) for node in find(module.tree, ast.ClassDef)]


def _index(text: str, file: str = "") -> Module:
    """Index a file, with each `import X as Y` undone."""
    module = Module.of(text, file, deepest=_DEEPEST, newer=True)
    real = {node.asname: node.name for node in find(module.tree, ast.alias)}
    for node in ast.walk(module.tree):
        if isinstance(node, ast.Name):
            node.id = real.get(node.id, node.id)
        elif isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value >> 64:
            node.value = 0  # Python refuses to print a huge number, and only its type matters.
    return module
