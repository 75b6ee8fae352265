"""The evidence that an error leaves behind, read without running any of the student's code."""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType

from coursekit.feedback.places import Modules
from coursekit.loader import Sources
from coursekit.model.course import Stage
from coursekit.syntax.index import Module, Unit
from coursekit.syntax.nodes import find

_DOTTED = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")
_UNKNOWN = object()


def asked_for(stage: Stage) -> set[str]:
    """Return each part of each name that a stage's tasks ask for."""
    names = (name for task in stage.tasks for name in (*task.writes, *task.designs))
    return {part for name in names for part in name.split(".")}


@dataclass(frozen=True)
class Evidence:
    """Where an error happened: the innermost frame, whether it is the student's or the test's."""

    sources: Sources
    stage: Stage
    function: str
    frame: FrameType | None
    line: int
    importing: bool
    module: Modules

    @property
    def file(self) -> str:
        return self.frame.f_code.co_filename if self.frame else ""

    @property
    def code(self) -> str:
        """The line that failed."""
        return linecache.getline(self.file, self.line).strip()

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

    def definition(self, qualified: str) -> Unit | None:
        """Find the `def` that Python calls, say, `Shape.area` or `outer.<locals>.inner`."""
        outer, name = qualified.partition(".<locals>")[0], qualified.rpartition(".")[2]
        found = [
            Unit(module, node, qualified)
            for module in self._served().values()
            for unit in module.units
            if unit.name == outer
            for node in find(unit.node, ast.FunctionDef)
            if node.name == name
        ]
        return found[-1] if found else None

    def module_that_defines(self, name: str) -> str | None:
        """Find another module, in this stage or an earlier one, with this name at its top level."""
        for dotted, module in self._served().items():
            is_library = not dotted.rpartition(".")[2].startswith(("__", "test_"))
            if is_library and module.file != self.file and name in (u.name for u in module.units):
                return dotted
        return None

    def is_required(self, name: str) -> bool:
        """Whether a task names this method or class, or the stage's tests use it."""
        if name in asked_for(self.stage):
            return True
        lines = (line for p in self.stage.suite.glob("*.py") for line in linecache.getlines(str(p)))
        code = (line for line in lines if not line.lstrip().startswith(("from ", "import ")))
        return any(re.search(rf"\.{re.escape(name)}\b", line) for line in code)

    def is_optional(self, dotted: str) -> bool:
        """Whether this is named after a parameter, in the same file, whose default is None."""
        name = dotted.rpartition(".")[2].lstrip("_")
        return any(
            parameter.arg == name and default and ast.unparse(default) == "None"
            for node in find(self.module(self.file).tree, ast.FunctionDef)
            for parameter, default in (
                *zip(node.args.args[::-1], node.args.defaults[::-1], strict=False),
                *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
            )
        )

    def _served(self) -> dict[str, Module]:
        """Return the modules of this stage and the earlier ones, by name."""
        return {
            f"stages.{stage}.{path.stem}": self.module(str(path))
            for stage, folder in sorted(self.sources.items())
            if stage == self.stage.name or self.is_earlier(f"stages.{stage}")
            for path in sorted(folder.glob("*.py"))
        }
