"""Python as runs of tokens, without what a copier can change for free.

Comments, docstrings, annotations, imports, signatures and layout leave no token. A name that the
author chose becomes a blank. Each function is a run of its own, so their order does not matter.
"""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from coursekit.syntax.newer import OLDEST, parse_newer

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SILENT = (ast.Import, ast.ImportFrom, ast.Pass, ast.Global, ast.Nonlocal, ast.expr_context)
_BUILT_IN_ATTRIBUTES = {name for kind in (str, list, dict, set) for name in dir(kind)}


@dataclass
class TokenRun:
    """One function, or one statement outside any.

    `texts` has the strings in `raise` and `assert` messages. A task may dictate any other string.
    """

    tokens: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


def parse(text: str) -> ast.Module | None:
    """Return the tree of some code, or None if no Python up to 3.14 can read it."""
    unreadable = suppress(SyntaxError, ValueError, RecursionError, MemoryError)
    with warnings.catch_warnings(action="ignore"):
        with unreadable:
            return ast.parse(text, feature_version=OLDEST)
        with unreadable:
            return parse_newer(text)
    return None


def defined_names(trees: Iterable[ast.Module]) -> set[str]:
    """Return what these modules define outside functions, a member as `total` and `Hand.total`."""
    names = set()
    for tree in trees:
        for owner, statement in _statements(tree.body):
            found = []
            match statement:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                    found = [name]
                case ast.Assign(targets):
                    stored = (node for target in targets for node in ast.walk(target))
                    found = [node.id for node in stored if isinstance(node, ast.Name)]
                case ast.AnnAssign(ast.Name(name)):
                    found = [name]
            names |= {*found, *(f"{owner}.{name}" for name in found)}
    return names


def runs(tree: ast.Module, own: Collection[str], fixed: Collection[str]) -> list[TokenRun]:
    """Turn a module into runs. Of its `own` names, only those that the course `fixed` are kept.

    Raises:
        RecursionError: If the code is nested very deeply.
    """
    imports = (each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom))
    aliases = {name.asname: name.name for each in imports for name in each.names if name.asname}
    return [
        _TokenReader(own, fixed, aliases, owner).read(statement)
        for owner, statement in _statements(tree.body)
    ]


def _statements(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """Yield the statements of a module and of its classes, each with its class's name."""
    for statement in body:
        yield owner, statement
        if isinstance(statement, ast.ClassDef):
            yield from _statements(statement.body, statement.name)


def _messages(node: ast.AST) -> list[str]:
    match node:
        case ast.Raise(ast.expr() as message) | ast.Assert(msg=ast.expr() as message):
            constants = (each.value for each in ast.walk(message) if isinstance(each, ast.Constant))
            return [value for value in constants if isinstance(value, str)]
    return []


class _TokenReader:
    """Reads one statement of a module or a class."""

    def __init__(
        self, own: Collection[str], fixed: Collection[str], aliases: dict[str, str], owner: str
    ) -> None:
        self._own, self._fixed, self._aliases, self._owner = own, fixed, aliases, owner
        self._run = TokenRun()
        self._self = "self"
        self._locals: set[str] = set()
        self._names: list[int] = []

    def read(self, statement: ast.stmt) -> TokenRun:
        if isinstance(statement, _FUNCTIONS):
            parameters = [*statement.args.posonlyargs, *statement.args.args]
            is_static = any(
                getattr(d, "id", "") == "staticmethod" for d in statement.decorator_list
            )
            if self._owner and parameters and not is_static:
                self._self = parameters[0].arg
        if not isinstance(statement, ast.ClassDef):
            self._visit(statement, statement.lineno)
        # Only now is it known which names are local.
        tokens = self._run.tokens
        for position in self._names:
            name = self._aliases.get(tokens[position], tokens[position])
            is_chosen = name in self._own and f".{name}" not in self._fixed
            tokens[position] = "_" if is_chosen or tokens[position] in self._locals else name
        return self._run

    def _add(self, token: str, line: int) -> None:
        self._run.tokens.append(token)
        self._run.lines.append(line)

    def _visit(self, node: ast.AST, line: int) -> None:
        if isinstance(node, _SILENT):
            return
        line = getattr(node, "lineno", line)
        self._run.texts += _messages(node)
        inside: Iterable[ast.AST | None] = ()
        match node:
            case ast.Name(name) if name == self._self:
                self._add("self", line)
            case ast.Name(name, context):
                if not isinstance(context, ast.Load):
                    self._locals.add(name)
                self._names.append(len(self._run.tokens))
                self._add(name, line)
            case ast.Attribute(ast.Name(name), attribute) if name == self._self:
                self._add(f"self.{self._member(attribute)}", line)
            case ast.Attribute(value, attribute):
                self._visit(value, line)
                self._add(f".{self._attribute(attribute)}", node.end_lineno or line)
            case ast.Constant(str()):
                self._add("text", line)
            case ast.Constant(value):
                self._add(hex(value) if isinstance(value, int) else repr(value), line)
            case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(value) | ast.keyword(value=value) | ast.FormattedValue(value):
                inside = (value,)
            case ast.AnnAssign(target, value=value):
                self._add("Assign", line)
                inside = (target, value)
            case ast.FunctionDef(name, arguments, body) | ast.AsyncFunctionDef(
                name, arguments, body
            ):
                if self._run.tokens:
                    self._locals.add(name)
                self._add(f"def {self._member(name)}", line)
                inside = (arguments, *body)
            case ast.arguments():
                named = (*node.posonlyargs, *node.args, *node.kwonlyargs, node.vararg, node.kwarg)
                self._locals |= {each.arg for each in named if each}
            case _:
                if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar | ast.ClassDef):
                    self._locals.add(node.name or "")
                self._add(type(node).__name__, line)
                inside = ast.iter_child_nodes(node)
        for child in inside:
            if child:
                self._visit(child, line)

    def _member(self, name: str) -> str:
        return name if name.endswith("__") or f"{self._owner}.{name}" in self._fixed else "_"

    def _attribute(self, name: str) -> str:
        return name if name in self._fixed or name in _BUILT_IN_ATTRIBUTES else "_"
