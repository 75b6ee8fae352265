"""Looks for code that could reach the test runner. A finding is a reason to look, not a verdict."""

import ast
from collections.abc import Iterator

from coursekit.handin.notes import Note
from coursekit.syntax.nodes import parse
from coursestaff.ledger.notes import GradeNote

_MODULES = {"_pytest", "pluggy", "coursekit", "gc", "inspect", "ctypes", "importlib", "builtins"}
_MODULES |= {"subprocess", "socket", "multiprocessing", "signal", "atexit", "__main__"}
_NAMES = {"exec", "eval", "__import__", "__builtins__"}
_ATTRIBUTES = {"modules", "meta_path", "_getframe", "_exit", "settrace", "setprofile", "fork"}
_ATTRIBUTES |= {"f_back", "f_globals", "f_locals", "tb_frame", "gi_frame"}
_ATTRIBUTES |= {"__globals__", "__code__", "__closure__", "__subclasses__"}
_TEXTS = ("PYTEST_CURRENT_TEST", "_pytest", "/proc/")


def tampering(path: str, text: str) -> list[Note]:
    """Return a flag if a file uses something that no exercise needs."""
    try:
        tree = parse(text, newer=True)
    except SyntaxError:
        return []  # It cannot run either.
    is_test = path.rpartition("/")[2].startswith("test_")
    modules = _MODULES if is_test else _MODULES | {"pytest"}
    found = sorted({word for node in ast.walk(tree) for word in _signs(node, modules)})
    return [Note(GradeNote.MAY_TAMPER, tuple(found), path)] if found else []


def _signs(node: ast.AST, modules: set[str]) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from modules & {alias.name.partition(".")[0] for alias in names}
        case ast.ImportFrom(str(module), names, 0):
            yield from modules & {module.partition(".")[0]}
            yield from _ATTRIBUTES & {alias.name for alias in names}
        case ast.Name(name) if name in _NAMES:
            yield name
        case ast.Attribute(attr=name) if name in _ATTRIBUTES:
            yield name
        case ast.Assign([ast.Attribute(ast.Name("pytest"), name), *_]):
            yield f"pytest.{name}"
        case ast.Constant(str(text)):
            yield from (sign for sign in _TEXTS if sign in text)
            yield from _ATTRIBUTES & {text}
