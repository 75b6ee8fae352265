"""Notes which blocks of the student's code each case runs.

Every case pays for this, so it rewrites the code, which costs far less than a tracer does.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType

from coursekit.feedback.tracer import TraceFull
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import is_text

Blocks = frozenset[tuple[str, int]]
"""The file and first line of some blocks: runs of statements that are always entered together."""

_RAN = "@ran"


@dataclass(frozen=True)
class CaseCoverage:
    """The blocks that one visible case ran."""

    id: str
    rule: str
    task: int
    passed: bool
    blocks: Blocks

    def ran(self, unit: Unit) -> bool:
        """Whether it ran any of this function."""
        return any(file == unit.file and line in unit.lines for file, line in self.blocks)


class Meter:
    """Counts the blocks that run, and raises TraceFull at each one after the `most`.

    A tracer could raise it only once, which a bare `except:` in a loop would outlive.
    """

    def __init__(self, most: int) -> None:
        self.blocks, self._most = 0, most

    @property
    def is_full(self) -> bool:
        return self.blocks > self._most

    def __setitem__(self, line: int, _: None) -> None:
        self.blocks += 1
        if self.blocks > self._most:
            raise TraceFull


class Coverage:
    """Marks the blocks of every module that it rewrites."""

    def __init__(self) -> None:
        self._ran: dict[str, dict[int, None]] = {}
        self._modules: list[ModuleType] = []

    def rewrite(self, tree: ast.Module, module: ModuleType) -> None:
        """Begin each block of each function with `ran[line] = None`."""
        vars(module)[_RAN] = self._ran.setdefault(str(module.__file__), {})
        self._modules.append(module)
        _mark(tree, in_function=False)

    @contextmanager
    def counted_by(self, meter: Meter) -> Iterator[None]:
        """For a while, send each block that runs to the meter."""
        before = [(vars(module), vars(module).get(_RAN)) for module in self._modules]
        for names, _ in before:
            names[_RAN] = meter
        try:
            yield
        finally:
            for names, ran in before:
                names[_RAN] = ran

    def take(self) -> Blocks:
        """Return the blocks that have run since the last call."""
        blocks = frozenset((file, line) for file, ran in self._ran.items() for line in ran)
        for ran in self._ran.values():
            ran.clear()
        return blocks


def _mark(node: ast.AST, *, in_function: bool) -> None:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        in_function = isinstance(node, ast.FunctionDef)
    for part in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        _mark(part, in_function=in_function)
    for field in ("body", "orelse", "finalbody"):
        marked: list[ast.stmt] = []
        begins = in_function
        for statement in getattr(node, field, ()):
            _mark(statement, in_function=in_function)
            if begins and not is_text(statement):  # A docstring has to stay first.
                marked.append(block_mark(statement))
                begins = False
            marked.append(statement)
            begins = begins or (in_function and hasattr(statement, "body"))
        if marked:
            setattr(node, field, marked)


def block_mark(statement: ast.stmt) -> ast.stmt:
    """Return the statement that notes the block which begins with this one."""
    line = statement.lineno
    at = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    ran, key = ast.Name(_RAN, ast.Load(), **at), ast.Constant(line, None, **at)
    target = ast.Subscript(ran, key, ast.Store(), **at)
    return ast.Assign([target], ast.Constant(None, None, **at), None, **at)
