"""Imports a suite's tests and helpers so that their comparisons go through `comparisons`."""

import ast
import marshal
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import cache_from_source, source_hash
from pathlib import Path
from pkgutil import get_data
from types import CodeType, ModuleType

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from coursekit.guard import comparisons
from coursekit.guard.kinds import IN_SUITE, named_by_tasks
from coursekit.guard.peeking import lookout

_LINK, _OWN = "@link", "@own"
_OPERATORS = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.In: "in",
    ast.NotIn: "not in",
}
# Cached code is out of date once this file or pytest changes.
_VERSION = source_hash(f"{get_data(__name__, 'suites.py')!r} {pytest.__version__}".encode())


def check_comparisons(suites: Collection[Path], asked_for: Iterable[str] = ()) -> None:
    """From now on, rewrite and watch each module that is imported from inside one of these folders.

    `asked_for` is what the tasks name, such as `Money.__eq__`.
    """
    named_by_tasks.clear()
    named_by_tasks.update(name.partition(".")[0] for name in asked_for)
    sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, _SuiteFinder)]
    sys.meta_path.insert(0, _SuiteFinder(suites))
    lookout().watch(suites)


class _SuiteFinder:
    def __init__(self, suites: Iterable[Path]) -> None:
        self._suites = frozenset(suites)
        self._names = {suite.name for suite in self._suites}

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        places = [place for place in path or () if any(n in place for n in self._names)]
        if not places or name.startswith("stages."):
            return None
        spec = PathFinder.find_spec(name, places)
        if spec is None or spec.origin is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        if self._suites.isdisjoint(Path(spec.origin).parents):
            return None
        spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        tools = {IN_SUITE: comparisons.compare, _LINK: comparisons.Link, _OWN: comparisons.own}
        vars(module).update(tools)
        if Path(self.path).name.startswith("test_"):
            lookout().watch_module(module)
        exec(self.get_code(module.__name__), vars(module))

    def get_code(self, fullname: str | None) -> CodeType:
        source = self.get_data(self.path)
        key = source_hash(_VERSION + ascii(self.path).encode() + source)
        cache = cache_from_source(self.path, optimization="suite")
        with suppress(OSError, EOFError, ValueError, TypeError):
            stored = self.get_data(cache)
            if (
                stored.startswith(key)
                and type(code := marshal.loads(stored[len(key) :])) is CodeType
            ):
                return code
        code = _compile(source, self.path)
        if not sys.dont_write_bytecode:
            self.set_data(cache, key + marshal.dumps(code))  # Whole, or silently not at all.
        return code


def _compile(source: bytes, file: str) -> CodeType:
    tree = ast.parse(source, file)
    # pytest goes in the middle, so that it explains the comparison as it was written. It moves
    # the operands into variables but keeps the operators, so they carry the operands' text.
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and all(type(op) in _OPERATORS for op in node.ops):
            texts = [ast.unparse(operand) for operand in (node.left, *node.comparators)]
            node.ops = [type(op)() for op in node.ops]  # The parser shares one of each.
            for number, op in enumerate(node.ops):
                vars(op)["texts"] = (texts[number], texts[number + 1])
    if Path(file).name.startswith("test_") or Path(file).name == "conftest.py":
        rewrite_asserts(tree, source, file)
    return compile(_Rewriter().visit(tree), file, "exec", dont_inherit=True)


class _Rewriter(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if "texts" not in vars(node.ops[0]):
            return node
        names = [_OPERATORS[type(op)] for op in node.ops]
        texts = [vars(op)["texts"] for op in node.ops]
        if len(names) == 1:
            return _call(node, IN_SUITE, names[0], node.left, node.comparators[0], texts[0])
        operands = node.left, *node.comparators
        labels = texts[0][0], *(right for _, right in texts)
        first, *rest = (
            _call(node, _LINK, *link) for link in zip(operands, labels, [*names, ""], strict=True)
        )
        return ast.copy_location(ast.Compare(first, [ast.Lt() for _ in rest], rest), node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _call(node, _OWN, node) if node.id == "ANY" and _is_read(node) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        return _call(node, _OWN, node) if node.attr == "ANY" and _is_read(node) else node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.MatchValue:
        return node  # A pattern may hold no call.


def _is_read(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Load)


def _call(place: ast.expr, function: str, *arguments: object) -> ast.expr:
    values = [a if isinstance(a, ast.expr) else ast.Constant(a) for a in arguments]  # type: ignore[arg-type]
    call = ast.Call(ast.Name(function, ast.Load()), values, [])
    return ast.fix_missing_locations(ast.copy_location(call, place))
