"""Changes to one line of a student's file, made in its text so that every line keeps its number."""

import ast
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass

from coursekit.feedback.locating.edits import Vocabulary, edits
from coursekit.syntax.index import Module
from coursekit.syntax.nodes import parse, span
from coursestaff.questions.source import Source
from coursestaff.questions.trial import Line

_GUARDS = (ast.If, ast.While)
_REMOVABLE = (
    ast.Assign,
    ast.AugAssign,
    ast.AnnAssign,
    ast.Expr,
    ast.Return,
    ast.Raise,
    ast.Assert,
    ast.Delete,
    ast.Break,
    ast.Continue,
)


@dataclass(frozen=True)
class LineEdit:
    """Puts `text` in the place of a node.

    Attributes:
        statement: The statement that the node is, or is a part of.
        guard: The `if` or `while` that the node is the condition of, or is directly under.
    """

    file: str
    node: ast.stmt | ast.expr
    text: str
    statement: ast.stmt
    guard: ast.If | ast.While | None = None

    @property
    def place(self) -> Line:
        return self.file, self.node.lineno

    @property
    def is_removal(self) -> bool:
        return self.text == "pass"

    def can_be_made_in(self, source: Source) -> bool:
        """Whether the node is where its columns say, which newer syntax on its line can upset."""
        if self.file not in source.newer:
            return True
        try:
            text = ast.get_source_segment(source.texts[self.file], self.node) or ""
            there = parse(f"({text})" if isinstance(self.node, ast.expr) else text)
        except (SyntaxError, UnicodeError):
            return False
        return ast.unparse(there) == ast.unparse(self.node)

    def made_in(self, source: Source) -> tuple[str, str]:
        """Return the file's name and its new text."""
        lines = source.texts[self.file].encode().split(b"\n")  # Python counts columns in bytes.
        first, last = self.node.lineno - 1, span(self.node)[-1] - 1
        text, gap = self.text.encode(), b"\n" * (last - first)
        before, after = (
            lines[first][: self.node.col_offset],
            lines[last][self.node.end_col_offset :],
        )
        if gap and isinstance(self.node, ast.expr):
            text, gap = b"(" + text + gap + b")", b""
        lines[first : last + 1] = [before + text + after + gap]
        return self.file, b"\n".join(lines).decode()


def removals(source: Source, ran: Collection[Line]) -> Iterator[LineEdit]:
    """Yield each way to take out a statement that ran, a condition, or one part of a condition."""
    for file, _, statement, parent in _statements(source, ran):
        guard = next((each for each in (statement, parent) if isinstance(each, _GUARDS)), None)
        # Without its last `return`, a function is simply broken. That proves nothing of a rule.
        if isinstance(statement, _REMOVABLE) and (guard or not isinstance(statement, ast.Return)):
            yield LineEdit(file, statement, "pass", statement, guard)
        elif isinstance(statement, _GUARDS):
            # An `if` goes and leaves its body. A loop goes altogether.
            always = str(isinstance(statement, ast.If))
            yield LineEdit(file, statement.test, always, statement, guard)
        for node in _expressions(statement):
            for part in node.values if isinstance(node, ast.BoolOp) else ():
                neutral = str(isinstance(getattr(node, "op", None), ast.And))
                yield LineEdit(file, part, neutral, statement, guard)


def small_edits(source: Source, ran: Collection[Line]) -> Iterator[LineEdit]:
    """Yield edits that a sheet can state in one line: a removal, another operator or number."""
    functions: dict[tuple[str, ast.FunctionDef], dict[ast.AST, ast.stmt]] = {}
    for file, function, statement, _ in _statements(source, ran):
        parts = functions.setdefault((file, function), {})
        parts |= dict.fromkeys((statement, *_expressions(statement)), statement)
        if isinstance(statement, _REMOVABLE) and _is_alone(statement, source.texts[file]):
            yield LineEdit(file, statement, "pass", statement)
            if isinstance(statement, ast.AugAssign):
                text = f"{ast.unparse(statement.target)} = {ast.unparse(statement.value)}"
                yield LineEdit(file, statement, text, statement)
    for (file, function), parts in functions.items():
        # `edits` changes the nodes that it is given, so it gets a copy.
        copy = deepcopy(function)
        original = dict(zip(ast.walk(copy), ast.walk(function), strict=True))
        statements = {n for n in original if isinstance(n, ast.stmt) and original[n] in parts}
        for edit in edits(copy, statements, Vocabulary(ast.Module([], []))):
            node = original.get(edit.node)
            if edit.size == 1 and isinstance(node, ast.stmt | ast.expr) and node in parts:
                with edit.made():
                    text = ast.unparse(edit.node)
                if len(span(node)) == 1:
                    yield LineEdit(file, node, text, parts[node])


def _is_alone(statement: ast.stmt, text: str) -> bool:
    """Whether a statement is the whole of one line."""
    tree = Module.of(text.split("\n")[statement.lineno - 1].strip()).tree
    return list(map(ast.dump, tree.body)) == [ast.dump(statement)]


def _statements(
    source: Source, ran: Collection[Line]
) -> Iterator[tuple[str, ast.FunctionDef, ast.stmt, ast.AST]]:
    """Yield each statement of a function that ran, with its file, function and parent."""
    for file, module in source.modules.items():
        waiting: list[tuple[ast.AST, ast.FunctionDef | None]] = [(module.tree, None)]
        for parent, function in waiting:
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.FunctionDef):
                    waiting.append((node, node))
                elif not isinstance(node, ast.expr):
                    waiting.append((node, function))
                    if function and isinstance(node, ast.stmt):
                        lines = [node.lineno, *(each.lineno for each in _expressions(node))]
                        if any((file, line) in ran for line in lines):
                            yield file, function, node, parent


def _expressions(node: ast.AST) -> list[ast.expr]:
    """Return a statement's own expressions. Python 3.11 gives no true place inside an f-string."""
    inside = [node]
    for each in inside:
        children = () if isinstance(each, ast.JoinedStr) else ast.iter_child_nodes(each)
        inside += (c for c in children if isinstance(c, ast.expr | ast.comprehension | ast.keyword))
    return [each for each in inside if isinstance(each, ast.expr)]
