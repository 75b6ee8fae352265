"""A student's files as text and syntax, and the part of them that a sheet has to show."""

import ast
import io
import re
import tokenize
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from coursekit.syntax.index import Module
from coursekit.syntax.nodes import FunctionNode, is_main_guard, is_text, last_name, parse, span
from coursestaff.questions.trial import Line

MOST_LINES = 3_000


@dataclass(frozen=True)
class _Part:
    """A statement of a module or a class. `headers` are the lines that open its classes."""

    file: str
    node: ast.stmt
    headers: tuple[int, ...]

    @cached_property
    def lines(self) -> range:
        return _header(self.node) if isinstance(self.node, ast.ClassDef) else span(self.node)

    @cached_property
    def uses(self) -> set[str]:
        node = self.node
        roots = node.bases if isinstance(node, ast.ClassDef) else [node]
        inside = [each for root in roots for each in ast.walk(root)]
        return {name for each in inside if (name := last_name(each))}

    @cached_property
    def defines(self) -> set[str]:
        match self.node:
            case ast.ClassDef(name) | ast.FunctionDef(name):
                return {name}
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                return {each.asname for each in aliases if each.asname}
            case ast.If() if is_main_guard(self.node):
                return set()
        found = set()
        for node in ast.walk(self.node):
            match node:
                case (
                    ast.Name(name, ast.Store())
                    | ast.Attribute(attr=name, ctx=ast.Store())
                    | ast.Subscript(ast.Name(name), ctx=ast.Store())
                    | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
                ):
                    found.add(name)
        return found


class Source:
    """The files that a student wrote for one stage.

    Attributes:
        newer: The files with syntax that only a later Python has. On a line with such syntax, the
            tree's columns may be wrong.
        left_out: The files that are too long, or cannot be read.
    """

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts: dict[str, str] = {}
        self.modules: dict[str, Module] = {}
        self.printed: dict[Line, str] = {}
        """Each line as a sheet shows it. Docstrings and comments would give answers away."""
        self.stored: set[str] = set()
        """The fields and variables that these files assign to. A given class's are not theirs."""
        self.newer: set[str] = set()
        self._parts: list[_Part] = []
        for file, text in sorted(texts.items()):
            if text.count("\n") <= MOST_LINES:
                with suppress(tokenize.TokenError, SyntaxError, UnicodeError):
                    self._read(file, text)
        self.left_out = texts.keys() - self.texts.keys()

    def _read(self, file: str, text: str) -> None:
        tree, code = parse(text, newer=True), _without_comments(text)
        if Module.of(text).problem:
            self.newer.add(file)
            # This Python may have taken a `#` inside an f-string for a comment.
            if ast.dump(parse(code, newer=True)) != ast.dump(tree):
                return
        self.printed |= {(file, n): line for n, line in _without_docstrings(code, tree).items()}
        self.texts[file], self.modules[file] = text, Module(file, tree)
        self._parts += _parts(file, tree.body, ())
        names = (each for each in ast.walk(tree) if isinstance(each, ast.Name | ast.Attribute))
        self.stored |= {last_name(each) for each in names if isinstance(each.ctx, ast.Store)}

    def needed_for(self, ran: Collection[Line]) -> frozenset[Line]:
        """Return the whole of each function that ran, with the classes and constants it uses."""
        shown = [p for p in self._parts if any((p.file, line) in ran for line in p.lines)]
        for part in shown:  # This list grows as we go.
            for other in (each for each in self._parts if each not in shown):
                is_function = isinstance(other.node, FunctionNode)
                # A function that did not run matters only if it made a constant.
                may_matter = not (is_function and isinstance(part.node, FunctionNode))
                is_field = not is_function and part.node.lineno in other.headers
                if (may_matter and other.defines & part.uses) or (
                    is_field and other.file == part.file and not is_text(other.node)
                ):
                    shown.append(other)
        lines = {(p.file, line) for p in shown for line in (*p.headers, *p.lines)}
        return frozenset(lines & self.printed.keys())

    def test_calls(self, file: str) -> Iterator[str]:
        """Yield a call for each case of each test that needs no fixture."""
        for test in self.modules[file].functions if file in self.modules else ():
            if test.name.startswith("test_") and isinstance(test.node, ast.FunctionDef):
                yield from (f"{test.name}({arguments})" for arguments in _cases(test.node))


def _cases(test: ast.FunctionDef) -> Iterator[str]:
    parameters = sorted(each.arg for each in test.args.args)
    match test.decorator_list:
        case [] if not parameters:
            yield ""
        case [ast.Call(args=[listed, ast.List(rows) | ast.Tuple(rows)])]:
            names = re.findall(r"\w+", ast.unparse(listed))
            for row in rows if sorted(names) == parameters else ():
                cells = getattr(row, "elts", []) if len(names) > 1 else [row]
                text = ", ".join(
                    f"{n}={ast.unparse(c)}" for n, c in zip(names, cells, strict=False)
                )
                is_a_call = not Module.of(f"f({text})").problem
                if len(cells) == len(names) and is_a_call and "param(" not in text:
                    yield text


def _header(node: ast.ClassDef) -> range:
    return range(span(node).start, max(node.lineno + 1, span(node.body[0]).start))


def _parts(file: str, body: list[ast.stmt], headers: tuple[int, ...]) -> Iterator[_Part]:
    for node in body:
        yield _Part(file, node, headers)
        if isinstance(node, ast.ClassDef):
            yield from _parts(file, node.body, (*headers, *_header(node)))


def _without_comments(text: str) -> str:
    lines = text.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column]
    return "\n".join(lines)


def _without_docstrings(text: str, tree: ast.Module) -> dict[int, str]:
    lines = dict(enumerate(text.split("\n"), 1))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and is_text(node):
            before = lines[node.lineno].encode()[: node.col_offset].decode()
            lines |= {**dict.fromkeys(span(node), ""), node.lineno: before}
    return {number: line.rstrip().expandtabs(4) for number, line in lines.items() if line.strip()}
