"""Finds the imports of standard modules that only some systems have."""

import ast
import re
from collections.abc import Iterator

_WINDOWS = "winsound msvcrt winreg nt _winapi"
_UNIX = "curses fcntl termios tty pty readline pwd grp resource syslog posix crypt spwd nis"
_MODULES = frozenset(f"{_WINDOWS} {_UNIX}".split())
_MENTIONED = re.compile(rf"\b({'|'.join(_MODULES)})\b")
_ASKS_WHICH_SYSTEM = re.compile(
    r"(?i)platform|os\.name|system|windows|win32|is_win\b|linux|darwin|mac_?os|is_mac\b|posix|unix"
    r"|'nt'|find_spec"
)
_NEVER_AT_GRADING = re.compile(r"__name__ == '__main__'|(typing\.)?TYPE_CHECKING")


def unguarded_imports(source: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the module of each such import that the code cannot do without."""
    if _MENTIONED.search(source):  # Few files get this far, and parsing takes time.
        yield from _imports_under(ast.parse(source))


def _imports_under(parent: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((node.lineno, name) for name in _top_names(node) if name in _MODULES)
        elif not _is_a_guard(node):
            yield from _imports_under(node)
        elif isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return):
            return  # The other systems have left the function.


def _top_names(node: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    return [] if node.level else [str(node.module).partition(".")[0]]


def _is_a_guard(node: ast.AST) -> bool:
    match node:
        case ast.Try(handlers=handlers):
            return any(each.type is None or _covers_imports(each.type) for each in handlers)
        case ast.With(items=items):
            return any(_covers_imports(each.context_expr) for each in items)
        case ast.If(test=test) | ast.Match(subject=test):
            text = ast.unparse(test)
            return bool(_ASKS_WHICH_SYSTEM.search(text) or _NEVER_AT_GRADING.fullmatch(text))
    return False


def _covers_imports(errors: ast.expr) -> bool:
    names = {node.id for node in ast.walk(errors) if isinstance(node, ast.Name)}
    return bool(names & {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"})
