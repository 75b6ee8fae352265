"""The evidence that an error leaves behind, read without running any of the student's code."""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from coursekit.loader import Sources
from coursekit.model.course import Stage

_DOTTED = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")
_UNKNOWN = object()


@dataclass(frozen=True)
class Evidence:
    """Where an error happened: the innermost frame, whether it is the student's or the test's."""

    sources: Sources
    stage: Stage
    function: str
    frame: FrameType | None
    line: int
    importing: bool

    @property
    def code(self) -> str:
        """The line that failed."""
        file = self.frame.f_code.co_filename if self.frame else ""
        return linecache.getline(file, self.line).strip()

    @property
    def in_earlier_stage(self) -> bool:
        """Whether that line is in a stage before the one under test."""
        return bool(self.frame and self.is_earlier(self.frame.f_globals.get("__name__")))

    def is_earlier(self, module: object) -> bool:
        """Whether the module of this name belongs to a stage before the one under test."""
        found = re.match(r"stages\.s(\d\d)_", str(module))
        return bool(found and int(found[1]) < self.stage.position)

    def value(self, dotted: str) -> object:
        """Return what a name such as `self._items` held. Properties are not run."""
        if self.frame is None:
            return _UNKNOWN
        first, *rest = dotted.split(".")
        value = self.frame.f_locals.get(first, self.frame.f_globals.get(first, _UNKNOWN))
        for name in rest:
            if value is None or value is _UNKNOWN:
                return _UNKNOWN
            value = inspect.getattr_static(value, name, _UNKNOWN)
        return value

    def names(self) -> Iterator[str]:
        """Yield the names on the line: `a.b.c` gives `a`, `a.b` and `a.b.c`."""
        for dotted in _DOTTED.findall(self.code):
            parts = dotted.split(".")
            yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))

    def definition(self, qualified: str) -> ast.FunctionDef | None:
        """Find the `def` that Python calls, say, `Shape.area` or `outer.<locals>.inner`."""
        found = [node for name, node in self._functions() if name == qualified]
        return found[-1] if found else None

    def module_that_defines(self, name: str) -> str | None:
        """Find another module, in this stage or an earlier one, with this name at its top level."""
        defines = re.compile(rf"^(?:(?:def|class) {name}\b|{name} *[:=])", re.MULTILINE)
        here = self.frame.f_code.co_filename if self.frame else ""
        for stage, path in self._files():
            is_library = not path.name.startswith(("__", "test_")) and str(path) != here
            if is_library and defines.search("".join(linecache.getlines(str(path)))):
                return f"stages.{stage}.{path.stem}"
        return None

    def is_required(self, name: str) -> bool:
        """Whether a task names this method or class, or the stage's tests use it."""
        names = (each for task in self.stage.tasks for each in (*task.writes, *task.designs))
        if any(name in each.split(".") for each in names):
            return True
        lines = (line for p in self.stage.suite.glob("*.py") for line in linecache.getlines(str(p)))
        code = (line for line in lines if not line.lstrip().startswith(("from ", "import ")))
        return any(re.search(rf"\.{re.escape(name)}\b", line) for line in code)

    def is_optional(self, dotted: str) -> bool:
        """Whether this is named after a parameter, in the same file, whose default is None."""
        file = self.frame.f_code.co_filename if self.frame else ""
        name = dotted.rpartition(".")[2].lstrip("_")
        return any(
            parameter.arg == name and default and ast.unparse(default) == "None"
            for _, node in _functions_in(file)
            for parameter, default in (
                *zip(node.args.args[::-1], node.args.defaults[::-1], strict=False),
                *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
            )
        )

    def _functions(self) -> Iterator[tuple[str, ast.FunctionDef]]:
        for _, path in self._files():
            yield from _functions_in(path)

    def _files(self) -> Iterator[tuple[str, Path]]:
        for stage, folder in sorted(self.sources.items()):
            if stage == self.stage.name or self.is_earlier(f"stages.{stage}"):
                yield from ((stage, path) for path in sorted(folder.glob("*.py")))


def _functions_in(file: Path | str) -> Iterator[tuple[str, ast.FunctionDef]]:
    def within(parent: ast.AST, prefix: str) -> Iterator[tuple[str, ast.FunctionDef]]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef):
                yield prefix + node.name, node
                yield from within(node, f"{prefix}{node.name}.<locals>.")
            elif isinstance(node, ast.ClassDef):
                yield from within(node, f"{prefix}{node.name}.")
            elif isinstance(node, ast.stmt):
                yield from within(node, prefix)

    try:
        tree = ast.parse("".join(linecache.getlines(str(file))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # A file that cannot be read is no evidence.
    yield from within(tree, "")
