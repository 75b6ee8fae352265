"""Questions about a failed case that several recognisers ask. None runs the student's code."""

import ast
import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from inspect import getattr_static
from types import FrameType
from typing import Any, Generic, TypeVar

from coursekit.feedback.causes.failed_case import FailedCase
from coursekit.feedback.code_map import Statement, Unit
from coursekit.feedback.locating.slicing import sources_of_failure
from coursekit.model.files import shorten

UNKNOWN = object()
Node = TypeVar("Node", bound=ast.stmt | ast.expr, covariant=True)


@dataclass(frozen=True)
class Site(Generic[Node]):
    """A piece of the student's code, and the function or class that it is in."""

    unit: Unit
    node: Node

    @property
    def place(self) -> tuple[str, int]:
        return self.unit.file, self.node.lineno

    @property
    def function(self) -> str:
        return self.unit.short_name


def quoted(node: ast.AST) -> str:
    """Show code in a sentence."""
    return f"`{shorten(ast.unparse(node), 60)}`"


def on_self(node: ast.AST) -> str:
    """Return `size` for `self.size`, and nothing for any other expression."""
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return ""


class Facts:
    """Each answer is worked out when it is first needed, as most cases need few of them."""

    def __init__(self, case: FailedCase) -> None:
        self.case, self.trace = case, case.seen.trace
        # A suite may catch the student's error, to word it better.
        worded = isinstance(case.error, AssertionError) and case.error.__cause__
        self.error = worded or case.error
        self.units = [unit for file in case.seen.own_files for unit in case.maps(file).units]
        self.objects = list(self.trace.objects.values())

    # What the student wrote.

    @cached_property
    def _sites(self) -> dict[type, list[Site[Any]]]:
        found = defaultdict(list)
        for unit in self.units:
            for node in ast.walk(unit.node) if unit.function else ():
                if isinstance(node, ast.stmt | ast.expr):
                    found[type(node)].append(Site(unit, node))
        return found

    def sites(self, kind: type[Node]) -> list[Site[Node]]:
        """Return each node of this kind in the student's functions."""
        return self._sites[kind]

    def unit(self, name: str) -> Unit | None:
        """Return the student's definition of, say, `Shape.area`."""
        return next((unit for unit in reversed(self.units) if unit.name == name), None)

    def constructor(self, method: Unit) -> Unit | None:
        """Return the `__init__` of a method's class."""
        return self.unit(f"{method.name.rpartition('.')[0]}.__init__")

    @cached_property
    def asked_for(self) -> set[str]:
        """Each part of each name that the stage's tasks ask for."""
        names = (n for task in self.case.seen.stage.tasks for n in (*task.writes, *task.designs))
        return {part for name in names for part in name.split(".")}

    def is_used(self, attribute: str) -> bool:
        """Whether the student's files, or any file that took part, may read this attribute."""
        for file in {*self.case.seen.own_files, *(call.file for call in self.trace.calls)}:
            for node in ast.walk(self.case.maps(file).tree):
                match node:
                    case ast.Attribute(attr=name, ctx=ast.Load()) | ast.Constant(str(name)):
                        if name == attribute:
                            return True
        return False

    # What ran.

    def statement(self, site: Site[Any]) -> Statement | None:
        return self.case.maps(site.unit.file).statement_at(site.node.lineno)

    def _at(self, step: int) -> Statement | None:
        call, line = self.trace.steps[step]
        return self.case.maps(self.trace.calls[call].file).statement_at(line)

    @cached_property
    def statements_run(self) -> dict[Statement, Unit | None]:
        """Every statement that ran, in any file, with the function that it is in."""
        lines = dict.fromkeys((self.trace.calls[c].file, line) for c, line in self.trace.steps)
        maps = self.case.maps
        return {
            statement: maps(file).unit_at(line)
            for file, line in lines
            if (statement := maps(file).statement_at(line))
        }

    def that_ran(self, kind: type[Node]) -> Iterator[Site[Node]]:
        """Yield each node of this kind whose statement ran."""
        return (site for site in self.sites(kind) if self.statement(site) in self.statements_run)

    @cached_property
    def behind_failure(self) -> set[Statement]:
        """The statements that the wrong answer came from."""
        suite = self.case.seen.suite
        steps = sources_of_failure(self.trace, self.case.maps, lambda f: f.startswith(suite))
        return set(filter(None, map(self._at, steps)))

    def matters(self, name: str) -> bool:
        """Whether the wrong answer came from this variable, or this `.attribute`."""
        return any(name in statement.reads for statement in self.behind_failure)

    def is_involved(self, unit: Unit) -> bool:
        """Whether a function led to the wrong answer, or can change something that did."""
        if any(self.statements_run[each] is unit for each in self.behind_failure):
            return True
        return any(self.matters(f".{name}") for name in self.changed_by(unit))

    def changed_by(self, unit: Unit) -> list[str]:
        """Return the attributes that a function can change, whether or not it did."""
        inside = (Site(unit, node) for node in ast.walk(unit.node) if isinstance(node, ast.stmt))
        statements = filter(None, map(self.statement, inside))
        names = {name for each in statements for name in each.writes | each.hands_over}
        return sorted(name[1:] for name in names if name.startswith("."))

    @cached_property
    def failed(self) -> list[Statement]:
        """The statements that the error passed through, from the outermost."""
        return list(filter(None, map(self._at, self.trace.failed_at)))

    def raised_at(self, site: Site[Any]) -> bool:
        """Whether this is part of the statement that raised the error."""
        return bool(self.failed) and self.statement(site) is self.failed[-1]

    # The live objects.

    @cached_property
    def modules(self) -> dict[str, dict[str, Any]]:
        """The names in each module of the stages, by its file."""
        served = (vars(m) for name, m in list(sys.modules.items()) if name.startswith("stages."))
        return {str(names.get("__file__")): names for names in served}

    @cached_property
    def frames(self) -> list[FrameType]:
        """The frames that the error passed through."""
        errors = [error for error in (self.case.error, self.error) if error is not None]
        return [f for e in errors for f, _ in traceback.walk_tb(e.__traceback__)]

    def value(self, unit: Unit, node: ast.expr) -> Any:
        """Return what a name or attribute holds now, or UNKNOWN. A property is given, not run."""
        match node:
            case ast.Name(name):
                return self._variable(unit, name)
            case ast.Attribute(owner, name):
                held = self.value(unit, owner)
                if name.startswith("__") and not name.endswith("__"):
                    name = f"_{unit.name.partition('.')[0]}{name}"
                return UNKNOWN if held is UNKNOWN else getattr_static(held, name, UNKNOWN)
        return UNKNOWN

    def _variable(self, unit: Unit, name: str) -> Any:
        for frame in reversed(self.frames):
            is_its = (frame.f_code.co_filename, frame.f_code.co_qualname) == (unit.file, unit.name)
            if is_its and name in frame.f_locals:
                return frame.f_locals[name]
        names = self.modules.get(unit.file, {})
        if name == "self":
            owner = names.get(unit.name.partition(".")[0])
            made = (each for each in reversed(self.objects) if owner in type(each).__mro__)
            return next(made, UNKNOWN)
        for node in ast.walk(unit.node):
            match node:
                case ast.arg(local) | ast.Name(local, ast.Store()) if local == name:
                    return UNKNOWN
        return names.get(name, UNKNOWN)
