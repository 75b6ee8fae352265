"""A student's code as the checks see it: its index, joined to its live classes and values.

Nothing here calls the student's code. Values are only looked up.
"""

import ast
import sys
from collections.abc import Collection, Iterable
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

from coursekit.syntax.index import Class, Module, Unit


class Observation(NamedTuple):
    """What a check saw, and no more. `cost` says why that will hurt, and what to try."""

    unit: Unit
    node: ast.AST
    seen: str
    cost: str


class Code:
    """The files that a student wrote for one stage.

    Attributes:
        units: The top of each file, its functions, and then each class with its methods.
        asked: The classes, functions and methods that the tasks name.
        interface: The classes that the tasks name. Any other is a helper of the student's own.
        unwritten: The functions that the tasks ask for and that are still stubs.
    """

    def __init__(self, modules: Iterable[Module], asked: Collection[str] = ()) -> None:
        self.classes: list[Class] = []
        units: list[Unit] = []
        for module in modules:
            self.classes += module.classes
            units += [module.top, *module.functions]
            units += (unit for each in module.classes for unit in (each, *each.methods))
        self.asked = asked
        self.interface = {name.partition(".")[0] for name in asked}
        stubs = [unit for unit in units if unit.function and unit.name in asked and unit.is_stub]
        self.unwritten = {unit.name for unit in stubs}
        self.units = [unit for unit in units if unit not in stubs]

    @cached_property
    def given_names(self) -> set[str]:
        """The members of the classes in earlier stages and given files, and of every enum."""
        modules = (module for key, module in sys.modules.items() if key.startswith("stages."))
        classes = {v for module in modules for v in vars(module).values() if is_of_the_course(v)}
        given = (each for each in classes if not self.class_of(each))
        return {"name", "value", *(name for each in given for name in vars(each))}

    def class_of(self, live: object) -> Class | None:
        """Return the student's class that this live one is."""
        return next((each for each in self.classes if each.live and each.live is live), None)

    def family(self, of: Class) -> list[Class]:
        """Return a class, and its ancestors among the student's classes."""
        return [of, *filter(None, map(self.class_of, ancestors(of)))]

    def named(self, names: Collection[str]) -> list[Unit]:
        """Return what these names cover: files, functions, and classes with what they inherit."""
        classes = [c for each in self.classes if each.name in names for c in self.family(each)]
        return [
            unit
            for unit in self.units
            if unit.title in names or unit.owner in classes or unit.module.top.title in names
        ]


def ancestors(of: Class) -> tuple[type, ...]:
    return of.live.__mro__[1:-1] if of.live else ()


def is_record(of: Class) -> bool:
    """Whether a class is declared as plain data: a dataclass or a named tuple."""
    return bool(of.live and {"__dataclass_fields__", "_fields"} & vars(of.live).keys())


def value_of(unit: Unit, node: ast.AST | None) -> Any:
    """Return the live value of a literal, a global, or a name in a module or class; or None."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if unit.function and name in unit.locals:
            return None
        case ast.Name(name) if unit.function and name in (a.name for a in unit.all(ast.alias)):
            return course_class(name)
        case ast.Name(name):
            return unit.module.names.get(name)
        case ast.Attribute(inner, name):
            holder = unit.owner and unit.is_self(inner) and name.isupper() and unit.owner.live
            holder = holder or value_of(unit, inner)
            if issubclass(type(holder), type | ModuleType):
                return vars(holder).get("_member_map_", {}).get(name, vars(holder).get(name))
    return None


def values_of(unit: Unit, nodes: Iterable[ast.AST | None]) -> list[Any]:
    return [value_of(unit, node) for node in nodes]


def is_of_the_course(value: object) -> bool:
    """Whether this is a class that some stage defines."""
    return isinstance(value, type) and str(value.__module__).startswith("stages.")


def course_class(name: str) -> type | None:
    """Find a class of this name in any stage that has been imported."""
    modules = (module for key, module in sys.modules.items() if key.startswith("stages."))
    return next(filter(is_of_the_course, (vars(module).get(name) for module in modules)), None)


def listed(names: Iterable[str]) -> str:
    """Join names as a sentence does. A long list is cut short."""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > 4:
        words[3:] = [f"{len(words) - 3} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
