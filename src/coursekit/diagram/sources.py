"""Gathers the classes that one stage's diagram may show, from the student's files."""

import ast
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from coursekit.diagram.classes import Function, assignments, last_name
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk

MOST_CLASSES, MOST_CHARACTERS = 60, 200_000
_DEEPEST = 60


@dataclass
class Sources:
    """Classes by name. `places` has a file and line for one in `own`, and a word for any other."""

    known: dict[str, ast.ClassDef] = field(default_factory=dict)
    own: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    imported: dict[str, str] = field(default_factory=dict)
    stubs: dict[str, ast.ClassDef] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    own_functions: dict[str, list[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class Surroundings:
    """The stubs and modules that a stage's code may use. One reading serves a whole class."""

    def __init__(self, course: Course, stage: Stage) -> None:
        self.course, self.stage = course, stage
        handed_out = workspace.handouts(course).stubs
        names = {each.name for each in (stage, *course.before(stage))}
        texts = {path: text for path, text in handed_out.items() if path.split("/")[1] in names}
        self.stubs = {path: tree for path, text in texts.items() if (tree := _or_none(text))}
        self.modules = [
            (each, tree)
            for each in (stage, *reversed(course.before(stage)))
            for tree in _other_trees(course, each, self.stubs, only_given=each == stage)
        ]


def gather(around: Surroundings, code: Mapping[str, str] | None = None) -> Sources:
    """Read a stage, and what it may import. A file that cannot be read is named in `problems`.

    `code` stands in for the student's files, by paths such as `stages/s03_hand/hand.py`.
    """
    found, course, stage, stubs = Sources(), around.course, around.stage, around.stubs
    own = _own_texts(course, stage, found.problems) if code is None else code.items()
    trees = dict(_own_trees(stage, own, found.problems))
    for path, tree in (*stubs.items(), *trees.items()):
        if path.startswith(f"stages/{stage.name}/"):
            imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
            found.imported |= {a.name: node.module or "" for node in imports for a in node.names}
    for path, tree in trees.items():
        _add_own(found, path.removeprefix(f"stages/{stage.name}/"), tree)
    if len(found.own) > MOST_CLASSES:
        raise CourseError(
            f"{stage.heading} has {len(found.own)} classes, and a diagram shows {MOST_CLASSES} at "
            f"most. Move files that you do not need out of stages/{stage.name}."
        )
    for each, tree in around.modules:
        _add_other(found, tree, each, "given" if each == stage else each.noun)
    for name in {name for tree in trees.values() for name in _other_meanings(tree)}:
        if name not in found.own:
            found.known.pop(name, None)
            found.places.pop(name, None)
    for path, tree in stubs.items():
        for node in _classes(tree):
            if (node.name in found.own) == path.startswith(f"stages/{stage.name}/"):
                found.stubs.setdefault(node.name, node)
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


def _own_trees(
    stage: Stage, texts: Iterable[tuple[str, str]], problems: list[str]
) -> Iterator[tuple[str, ast.Module]]:
    size = 0
    for name, text in texts:
        if (size := size + len(text)) > MOST_CHARACTERS:
            raise CourseError(
                f"{stage.heading} has over {MOST_CHARACTERS:,} characters of code, which is too "
                f"much to draw. Move files that you do not need out of stages/{stage.name}."
            )
        try:
            yield name, _parse(text)
        except SyntaxError as error:
            place = f"{name}:{error.lineno}" if error.lineno else name
            problems.append(f"{place} is left out, because Python cannot read it: {error.msg}.")


def _other_trees(
    course: Course, stage: Stage, stubs: dict[str, ast.Module], *, only_given: bool
) -> Iterator[ast.Module]:
    """Yield the modules that an import would get. A stub stands in for one that is broken."""
    folder = workspace.student_sources(course)[stage.name]
    left_out = workspace.own_files(course, stage) if only_given else []
    for path in walk(stage.work):
        is_module = path.suffix == ".py" and not path.stem.startswith(("__main__", "test_"))
        if is_module and path not in left_out:
            try:
                yield _parse(read_text(folder / path.relative_to(stage.work)))
            except (CourseError, SyntaxError):
                if stub := stubs.get(course.show_path(path)):
                    yield stub


def _add_own(found: Sources, file: str, tree: ast.Module) -> None:
    for node in _classes(tree):
        if node.name in found.own:
            problems = f"{file}:{node.lineno} has a second class {node.name}."
            found.problems.append(f"{problems} Only the one at {found.places[node.name]} is drawn.")
        else:
            found.own.append(node.name)
            found.known[node.name], found.places[node.name] = node, f"{file}:{node.lineno}"
    if functions := {node.name: node for node in tree.body if isinstance(node, Function)}:
        found.functions |= functions
        found.own_functions[file] = list(functions)


def _add_other(found: Sources, tree: ast.Module, stage: Stage, place: str) -> None:
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name not in found.own:
            # Two stages may use one name. The import says which is meant.
            if node.name not in found.known or stage.name in found.imported.get(node.name, ""):
                found.known[node.name], found.places[node.name] = node, place
        elif isinstance(node, Function) and node.name in found.imported:
            found.functions.setdefault(node.name, node)


def _other_meanings(tree: ast.Module) -> Iterator[str]:
    """Yield the names that a file gives to something other than a class of the course."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and not node.level:
            if (node.module or "").partition(".")[0] in sys.stdlib_module_names:
                yield from (each.name for each in node.names)
        elif type(node).__name__ == "TypeAlias":  # Python 3.11 has no such class.
            yield vars(node)["name"].id
        for target, value in assignments(node):
            if isinstance(target, ast.Name) and value and last_name(value) != target.id:
                yield target.id


def _classes(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def _or_none(text: str) -> ast.Module | None:
    try:
        return _parse(text)
    except SyntaxError:
        return None


def _parse(text: str) -> ast.Module:
    """Parse a file, and undo each `import X as Y`."""
    too_deep = SyntaxError("its code is nested too deeply")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except ValueError as error:
        raise SyntaxError(str(error)) from error
    except (RecursionError, MemoryError) as error:
        raise too_deep from error
    nodes: list[ast.AST] = []
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST):
        nodes += level
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise too_deep
    real = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = real.get(node.id, node.id)
        elif isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value >> 64:
            node.value = 0  # Python refuses to print a huge number, and only its type matters.
    return tree
