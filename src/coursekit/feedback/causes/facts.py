"""Questions about a failed case that several recognisers ask. None runs the student's code."""

import ast
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from inspect import getattr_static
from types import FrameType
from typing import Any, Generic, TypeVar

from coursekit.feedback.evidence import asked_for
from coursekit.feedback.failing_run import FailingRun
from coursekit.loader import served_modules
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import find
from coursekit.syntax.statements import Statement

UNKNOWN = object()
Node = TypeVar("Node", bound=ast.stmt | ast.expr, covariant=True)


@dataclass(frozen=True)
class Cause:
    """What is wrong, in a sentence or two. `place` is a file and line, if the evidence has one."""

    name: str
    text: str
    place: tuple[str, int] | None = None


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

    @property
    def statement(self) -> Statement | None:
        return self.unit.module.statement_at(self.node.lineno)


def changed_by(unit: Unit) -> list[str]:
    """Return the attributes that a function can change, whether or not it did."""
    statements = filter(None, (Site(unit, node).statement for node in find(unit.node, ast.stmt)))
    names = {name for each in statements for name in each.writes | each.hands_over}
    return sorted(name[1:] for name in names if name.startswith("."))


class Facts:
    """Each answer is worked out when it is first needed, as most cases need few of them."""

    def __init__(self, run: FailingRun) -> None:
        self.run, self.units = run, run.units
        # A suite may catch the student's error, to word it better.
        worded = isinstance(run.error, AssertionError) and run.error.__cause__
        self.error = worded or run.error
        self.asked_for = asked_for(run.stage)
        self.objects = list(run.trace.objects.values())

    # What the student wrote.

    def sites(self, kind: type[Node]) -> list[Site[Node]]:
        """Return each node of this kind in the student's functions."""
        return [Site(unit, node) for unit in self.units if unit.function for node in unit.all(kind)]

    def unit(self, name: str) -> Unit | None:
        """Return the student's definition of, say, `Shape.area`."""
        return next((unit for unit in reversed(self.units) if unit.name == name), None)

    def constructor(self, method: Unit) -> Unit | None:
        """Return the `__init__` of a method's class."""
        return self.unit(f"{method.name.rpartition('.')[0]}.__init__")

    def is_used(self, attribute: str) -> bool:
        """Whether the student's files, or any file that took part, may read this attribute."""
        for file in {*self.run.own_files, *(call.file for call in self.run.trace.calls)}:
            for node in ast.walk(self.run.trace.module(file).tree):
                match node:
                    case ast.Attribute(attr=name, ctx=ast.Load()) | ast.Constant(str(name)):
                        if name == attribute:
                            return True
        return False

    # What ran.

    def that_ran(self, kind: type[Node]) -> Iterator[Site[Node]]:
        """Yield each node of this kind whose statement ran."""
        return (site for site in self.sites(kind) if site.statement in self.run.statements_run)

    @cached_property
    def behind_failure(self) -> set[Statement]:
        return self.run.behind_failure()

    def matters(self, name: str) -> bool:
        """Whether the wrong answer came from this variable, or this `.attribute`."""
        return any(name in statement.reads for statement in self.behind_failure)

    def is_involved(self, unit: Unit) -> bool:
        """Whether a function led to the wrong answer, or can change something that did."""
        return self.led_to_failure(unit) or any(self.matters(f".{n}") for n in changed_by(unit))

    def led_to_failure(self, unit: Unit) -> bool:
        return not self.behind_failure.isdisjoint(self.run.ran.get(unit, ()))

    @cached_property
    def failed(self) -> list[Statement]:
        """The statements that the error passed through, from the outermost."""
        return list(filter(None, map(self.run.trace.statement, self.run.trace.failed_at)))

    def raised_at(self, site: Site[Any]) -> bool:
        """Whether this is part of the statement that raised the error."""
        return bool(self.failed) and site.statement is self.failed[-1]

    # The live objects.

    def live(self, unit: Unit) -> object:
        """Return the class that a unit is or is in, or else the function or value that it is."""
        return self.modules.get(unit.file, {}).get(unit.name.partition(".")[0])

    @cached_property
    def modules(self) -> dict[str, dict[str, Any]]:
        """The names in each module of the stages, by its file."""
        return {file: vars(module) for file, module in served_modules().items()}

    @cached_property
    def frames(self) -> list[FrameType]:
        """The frames that the error passed through."""
        errors = [error for error in (self.run.error, self.error) if error is not None]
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
        if name == "self":
            owner = self.live(unit)
            made = (each for each in reversed(self.objects) if owner in type(each).__mro__)
            return next(made, UNKNOWN)
        if name in unit.locals:
            return UNKNOWN
        return self.modules.get(unit.file, {}).get(name, UNKNOWN)
