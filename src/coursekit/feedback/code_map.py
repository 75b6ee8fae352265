"""What each line of a file belongs to, reads and writes, as far as its text shows."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text

_CHANGES_ITS_OBJECT = {"pop", "popleft", "popitem", "setdefault"}
_LOGIC = (ast.Compare, ast.BinOp, ast.BoolOp, ast.IfExp, ast.UnaryOp, ast.Subscript, ast.AugAssign)
_LOGIC += (ast.comprehension, ast.FormattedValue, ast.For, ast.While)  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Unit:
    """A function with all that is nested in it, a class's own body, or a module's constant."""

    file: str
    name: str
    node: ast.stmt

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def function(self) -> ast.FunctionDef | None:
        return self.node if isinstance(self.node, ast.FunctionDef) else None

    @property
    def body(self) -> list[ast.stmt]:
        """A function's statements, after its docstring."""
        if self.function is None:
            return []
        return self.function.body[ast.get_docstring(self.function) is not None :]


@dataclass(frozen=True, eq=False)
class Statement:
    """A statement, without the blocks inside it. An attribute is named with its dot: `.size`.

    Attributes:
        hands_over: What it gives to a call whose result it drops, and so probably changes.
        logic: How many operators, loops and the like it has. Each is a chance to be wrong.
    """

    node: ast.stmt
    reads: frozenset[str]
    writes: frozenset[str]
    hands_over: frozenset[str]
    logic: int

    @property
    def is_branch(self) -> bool:
        return isinstance(self.node, ast.If | ast.For | ast.While | ast.Match)


@dataclass
class CodeMap:
    """One file. A file that cannot be read has an empty map."""

    tree: ast.Module
    units: list[Unit] = field(default_factory=list)
    _nodes: dict[int, ast.stmt] = field(default_factory=dict)
    _statements: dict[ast.stmt, Statement] = field(default_factory=dict)

    @classmethod
    def of(cls, file: str) -> "CodeMap":
        """Read a file."""
        try:
            found = cls(ast.parse(read_text(Path(file))))
        except (SyntaxError, ValueError, RecursionError, MemoryError, CourseError):
            return cls(ast.Module([], []))
        found.units = list(_units(file, found.tree, ""))
        for node in _statements(found.tree):  # An inner statement comes later, and takes its lines.
            found._nodes |= dict.fromkeys(_lines(node), node)
        return found

    def unit_at(self, line: int) -> Unit | None:
        """Return the method, function or class that a line is in."""
        return next((unit for unit in reversed(self.units) if line in _lines(unit.node)), None)

    def statement_at(self, line: int) -> Statement | None:
        """Return the innermost statement that a line is part of."""
        if (node := self._nodes.get(line)) is None:
            return None
        if node not in self._statements:
            self._statements[node] = _read(node)
        return self._statements[node]


def _lines(node: ast.stmt) -> range:
    first = min((each.lineno for each in getattr(node, "decorator_list", ())), default=node.lineno)
    return range(first, (node.end_lineno or node.lineno) + 1)


def _units(file: str, parent: ast.Module | ast.ClassDef, prefix: str) -> Iterator[Unit]:
    for node in parent.body:
        match node:
            case ast.FunctionDef(name):
                yield Unit(file, prefix + name, node)
            case ast.ClassDef(name):
                yield Unit(file, prefix + name, node)
                yield from _units(file, node, f"{prefix}{name}.")
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if not prefix:
                yield Unit(file, name, node)


def _statements(parent: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, ast.expr):
            yield from _statements(node)


def _read(node: ast.stmt) -> Statement:
    parts = [node.test] if isinstance(node, ast.Assert) else ast.iter_child_nodes(node)
    own = [part for part in parts if isinstance(part, ast.expr | ast.withitem)]
    inside = [node, *(each for part in own for each in ast.walk(part))]
    reads, writes, hands_over = set[str](), set[str](), set[str]()
    for each in inside:
        match each:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                reads |= _name(each)
            case ast.Name() | ast.Attribute() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                writes |= _name(each)
            case ast.AugAssign(target):
                reads |= _name(target)
            case ast.Call(ast.Attribute(owner, method)) if method in _CHANGES_ITS_OBJECT:
                writes |= _name(owner)
            case ast.Expr(ast.Call(function, arguments)):
                hands_over |= (
                    _name(function.value) if isinstance(function, ast.Attribute) else set()
                )
                if isinstance(function, ast.Attribute) and function.attr == "shuffle":
                    hands_over |= {name for argument in arguments for name in _name(argument)}
    logic = sum(isinstance(each, _LOGIC) for each in inside)
    return Statement(node, frozenset(reads), frozenset(writes), frozenset(hands_over), logic)


def _name(node: ast.AST) -> set[str]:
    """Name the variable or attribute that an expression is, or is an item of."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Attribute(attr=name):
            return {f".{name}"}
        case ast.Subscript(whole) | ast.Call(ast.Attribute(whole, "setdefault" | "get")):
            return _name(whole)
    return set()
