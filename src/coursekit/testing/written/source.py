"""A folder of tests and their helpers, read but not run: what code does each test rest on?"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from coursekit.model.outline import read_module
from coursekit.syntax.nodes import FunctionNode, children, find, span

_SET_UP = re.compile(r"(?i)set_?up|tear_?down")
_PROSE = re.compile(r"[a-z].*\s|\s.*[a-z]", re.DOTALL)


class Source:
    """One file of tests, with the modules beside it that it imports.

    Attributes:
        origins: The dotted path of what each imported name stands for.
    """

    def __init__(self, path: Path, program: Iterable[str] = ()) -> None:
        """`program` names the modules that are under test, and so are no helpers."""
        self._functions: dict[tuple[Path, int], FunctionNode] = {}
        self.origins: dict[str, str] = {}
        self._definitions: dict[str, list[ast.AST]] = defaultdict(list)
        self._automatic: list[ast.AST] = []
        beside = {each.stem: each for each in path.parent.glob("*.py") if each.stem not in program}
        files = [path]
        for file in files:  # It grows on the way.
            tree = read_module(file).tree
            self._index(file, tree)
            for name, origin in _imports(tree):
                self.origins[name] = origin
                named = (beside[part] for part in origin.split(".") if part in beside)
                files += [each for each in named if each not in files]

    def _index(self, file: Path, tree: ast.Module) -> None:
        for function in ast.walk(tree):
            if isinstance(function, FunctionNode):
                self._functions[file, span(function)[0]] = function
        for statement in tree.body:
            members = statement.body if isinstance(statement, ast.ClassDef) else []
            for node in (statement, *members):
                for name in _names_bound(node):
                    self._definitions[name].append(node)
                if isinstance(node, FunctionNode) and _runs_unasked(node):
                    self._automatic.append(node)

    def defines(self, name: str) -> bool:
        return name in self._definitions

    def tests(self) -> list[FunctionNode]:
        """Return every function that is named as a test."""
        return [each for each in self._functions.values() if each.name.startswith("test")]

    def function_at(self, file: Path, line: int) -> FunctionNode | None:
        """A test may share its name with one in another class, so it is found by its line."""
        return self._functions.get((file, line))

    def value_of(self, node: ast.expr) -> ast.expr:
        """Return what a constant's name was given. Any other expression is its own value."""
        match self._definitions.get(node.id) if isinstance(node, ast.Name) else None:
            case [ast.Assign(value=value)]:
                return value
        return node

    def reached(self, test: FunctionNode) -> list[ast.AST]:
        """Return a test, and the fixtures, helpers and constants that it uses."""
        found: list[ast.AST] = [test, *self._automatic]
        for part in found:  # It grows on the way.
            for node in working_nodes(part):
                for name in (word := name_of(node), self.origins.get(word, "").rpartition(".")[2]):
                    found += [n for n in self._definitions.get(name, ()) if n not in found]
        return found


def working_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that can decide a test, in order: no message, and nothing that is printed."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)) if _PROSE.search(text):
            return
        case ast.Expr(ast.Call(ast.Name("print"))):
            return
        case ast.Assert(test):
            parts: Iterable[ast.AST] = [test]
        case ast.JoinedStr(pieces):
            parts = [piece for piece in pieces if isinstance(piece, ast.FormattedValue)]
        case ast.Raise() | ast.Call(ast.Attribute(ast.Name("pytest"), "fail")):
            parts = []
        case _:
            parts = children(node)
    yield node
    for part in parts:
        yield from working_nodes(part)


def name_of(node: ast.AST) -> str:
    """Return the name of a variable, an attribute or a parameter, and "" for any other node."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.arg(name):
            return name
    return ""


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.asname or alias.name.partition(".")[0], alias.name
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                origin = f"{'.' * node.level}{node.module or ''}.{alias.name}"
                yield origin if alias.name == "*" else alias.asname or alias.name, origin


def _names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, FunctionNode | ast.ClassDef):
        return [node.name]
    return [name.id for name in find(node, ast.Name) if isinstance(name.ctx, ast.Store)]


def _runs_unasked(function: FunctionNode) -> bool:
    decorators = " ".join(map(ast.unparse, function.decorator_list))
    return bool(_SET_UP.match(function.name)) or "autouse" in decorators
