"""Signs that work fails only because it was written for a newer Python.

A wrong guess costs one more run, on a newer Python. A missed sign costs a student their score.
"""

import ast
import builtins
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec

from coursekit.model.pythons import NEWEST, Version
from coursekit.syntax.nodes import FunctionNode, find, last_name, parse
from coursestaff.ledger.grades import Failure

# What Python 3.12 to 3.14 added that cannot be found by asking a module for a name.
_NEW_MODULES = {"annotationlib", "compression"}
_NEW_METHODS = re.compile(
    r"['`](is_integer|from_number|resize|binomialvariate|strptime|shutdown|walk|full_match|info"
    r"|copy|copy_into|move|move_into|from_uri|is_junction|with_segments|assert[A-Z]\w+)['`]"
)
_NEWLY_ALLOWED = re.compile(
    r"Too few (arguments|parameters) for|for 'in': .*'EnumType'|unhashable type: 'slice'"
    r"|Fraction\.__format__|type '[a-z][\w.]*' is not subscriptable"
)
_KEYWORD = re.compile(
    r"(\w+)[\w.<>]*\(\) (?:takes no|got an unexpected) keyword argument"
    r"|invalid keyword argument for (\w+)"
)
_RUNS_ON_IMPORT = {"antigravity", "this", "idlelib", "turtledemo", "turtle", "tkinter", "readline"}


def sign_of_newer(
    files: Mapping[str, str], failures: Sequence[Failure], python: Version
) -> str | None:
    """Say why a newer Python than the one that ran these files might pass them, if one might.

    Up to `NEWEST`, the code itself is a sign too: it may have caught the error, or be in an
    earlier stage that was passed over as it did not load.
    """
    if not failures:
        return None
    errors = [each.for_staff() for each in failures]
    said = "\n".join(dict.fromkeys(each.message for each in errors))
    texts = {path: text for path, text in files.items() if path.endswith(".py")}
    signs = _in_errors(said, "\n".join(texts.values()))
    for path, text in texts.items():
        stopped_at = {
            int(line)
            for each in errors
            if each.load_error
            for line in re.findall(rf"{re.escape(path)}:(\d+)", each.frames)
        }
        found = _in_code(text, said, stopped_at, is_behind=python < NEWEST)
        signs += [f"{path}:{line} has {what}" for line, what in found]
    return signs[0] if signs else None


def _in_errors(said: str, code: str) -> list[str]:
    own = set(re.findall(r"\b(?:def|class) +(\w+)", code))
    methods = [name for name in _NEW_METHODS.findall(said) if f".{name}" in code]
    called = ["".join(groups) for groups in _KEYWORD.findall(said)]
    signs = [f"it uses `{name}`" for name in methods]
    signs += [f"it gives `{name}` a keyword argument" for name in called if name not in own]
    if allowed := _NEWLY_ALLOWED.search(said):
        signs.append(f"Python said: {allowed[0]}")
    return signs


def _in_code(
    text: str, said: str, stopped_at: set[int], *, is_behind: bool
) -> Iterator[tuple[int, str]]:
    try:
        tree = parse(text)
    except SyntaxError as error:
        if is_behind and _reads_further(text, error.lineno or 0):
            yield error.lineno or 1, "newer syntax"
        return
    for line, name in _missing_from_the_library(tree):
        if is_behind or re.search(rf"['`]{name.rpartition('.')[2]}['`]", said):
            yield line, f"`{name}`"
    if is_behind:
        for line in _annotations_that_must_wait(tree, stopped_at):
            yield line, "an annotation that only Python 3.14 can take"


def _reads_further(text: str, line: int) -> bool:
    """Whether a newer Python gets past a line. It may still find a real mistake further on."""
    try:
        parse(text, newer=True)
    except SyntaxError as error:
        return (error.lineno or 0) > line
    return True


def _missing_from_the_library(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yield the line and the dotted name of each thing that this Python's modules lack."""
    wanted, modules = [], {}
    for statement in find(tree, ast.Import):
        for alias in statement.names:
            wanted.append((statement.lineno, alias.name))
            top = alias.name.partition(".")[0]
            modules[alias.asname or top] = alias.name if alias.asname else top
    for each in find(tree, ast.ImportFrom):
        if not each.level:
            wanted += [(each.lineno, f"{each.module}.{alias.name}") for alias in each.names]
    for node in find(tree, ast.Attribute):
        root, *rest = _dotted(node)
        if root in modules:
            wanted.append((node.lineno, ".".join([modules[root], *rest])))
    return ((line, name) for line, name in wanted if _is_missing(name))


def _dotted(node: ast.expr) -> list[str]:
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    return [node.id if isinstance(node, ast.Name) else "", *reversed(names)]


def _is_missing(dotted: str) -> bool:
    """This runs outside the sandbox, so it imports only the top of a harmless standard module."""
    top, *rest = dotted.removesuffix(".*").split(".")
    if top not in sys.stdlib_module_names:
        return top in _NEW_MODULES
    if top in _RUNS_ON_IMPORT or top.startswith("_"):
        return False
    with suppress(ImportError):  # A module of another system is missing in any version.
        found: object = import_module(top)
        for name in rest:
            if not isinstance(found, type(sys)) or name.startswith("_"):
                break
            if not hasattr(found, name):
                is_package = hasattr(found, "__path__")
                return not (is_package and find_spec(f"{found.__name__}.{name}"))
            found = getattr(found, name)
    return False


def _annotations_that_must_wait(tree: ast.Module, stopped_at: set[int]) -> Iterator[int]:
    """Yield the lines of annotations that fail where they stand. Python 3.14 leaves them unread."""
    if any(each.name == "annotations" for each in find(tree, ast.alias)):  # From `__future__`.
        return
    annotations = [each.returns for each in ast.walk(tree) if isinstance(each, FunctionNode)]
    annotations += [each.annotation for each in find(tree, ast.arg)]
    for body in (tree.body, *(each.body for each in find(tree, ast.ClassDef))):
        annotations += [each.annotation for each in body if isinstance(each, ast.AnnAssign)]
    known = _known_from(tree)
    for annotation in filter(None, annotations):
        line, last = annotation.lineno, annotation.end_lineno or 0
        is_early = any(known.get(name.id, line) >= line for name in find(annotation, ast.Name))
        if is_early or any(line <= each <= last for each in stopped_at):
            yield line


def _known_from(tree: ast.Module) -> dict[str, int]:
    """Return the line after which each name has a value."""
    known = dict.fromkeys(dir(builtins), 0)
    waiting: list[ast.AST] = [tree]
    for node in waiting:
        if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
            waiting += node.orelse
            continue
        waiting += ast.iter_child_nodes(node)
        if isinstance(node, ast.alias):
            known.setdefault(node.asname or node.name.partition(".")[0], node.lineno)
        elif isinstance(node, ast.ClassDef | FunctionNode):
            known.setdefault(node.name, node.end_lineno or 0)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            known.setdefault(node.id, node.lineno)
    return known
