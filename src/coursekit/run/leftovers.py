"""What a student's code keeps from one test to the next, and the words for a failure from it.

Nothing is reset between tests, as such state is a real fault that a long game would meet too.
"""

import ast
import linecache
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from textwrap import indent
from types import FunctionType, ModuleType
from typing import Any

from coursekit import loader
from coursekit.feedback.places import Places
from coursekit.guard.kinds import CONTAINERS, PLAIN, bare
from coursekit.model.course import Course
from coursekit.model.scoring import CaseResult

_MOST_PARTS = 2_000
_MOST_NAMED = 3
_CAUSE = "left by another test"


@dataclass(frozen=True)
class Holder:
    """A name whose value outlives every object: a global, a class's attribute or a default.

    Attributes:
        owner: The class or function that it is in, if any.
        default_at: The line of that function, if this is one of its parameters.
    """

    file: str
    name: str
    owner: str = ""
    default_at: int = 0

    def __str__(self) -> str:
        if self.default_at:
            return f"The default value of `{self.name}` in {self.owner} is made only once"
        if self.owner:
            return f"`{self.owner}.{self.name}` belongs to the class, and not to one object"
        return f"`{self.name}` belongs to the whole file, and not to one object"


class Leftovers:
    """Remembers what the modules held when they were imported, except the reference's."""

    def __init__(self, course: Course, sources: loader.Sources) -> None:
        self._exercises = {f"stages/{s.name}/{n}" for s in course.assignments for n in s.exercises}
        self._places = Places(course, sources)
        self._seen: set[str] = set()
        self._modules: list[ModuleType] = []
        self._at_first: dict[Holder, list[object]] = {}

    def note_imports(self) -> None:
        """Take in the modules that are new since the last call."""
        for file, module in loader.served_modules().items():
            if file not in self._seen:
                self._seen.add(file)
                if str(self._places.served_as(Path(file))).startswith("stages/"):
                    self._modules.append(module)
                    self._at_first |= {held: _parts(value) for held, value in _holders(module)}

    def changed(self) -> list[Holder]:
        """Return the names that hold something else by now."""
        return [
            holder
            for module in self._modules
            for holder, value in _holders(module)
            if not _are_same(self._at_first.get(holder, []), _parts(value))
        ]

    def explain(
        self, result: CaseResult, diagnosed: CaseResult, changed: Sequence[Holder], alone: str
    ) -> CaseResult:
        """Reword a failure that depends on earlier tests.

        Args:
            diagnosed: The result with a place and a cause, which were found without knowing this.
            alone: The message that the case fails with by itself, or "" if it passes.
        """
        lines = ["This test passes when it is run alone."]
        if alone:
            lines = ["When it is run alone, this test fails in another way:", indent(alone, "  ")]
        if changed:
            lines.append("Your code keeps something from one test to the next.")
        else:
            lines.append("An earlier test left something changed, or the result depends on chance.")
        located = [(holder, line) for holder in changed if (line := _line_of(holder))][:_MOST_NAMED]
        places = [
            self._places.name(Path(holder.file), line)
            for holder, line in located
            if self._places.served_as(Path(holder.file)) in self._exercises
        ]
        is_named = any(f"`{holder.name}`" in diagnosed.cause_text for holder, _ in located)
        if diagnosed.cause and (is_named or diagnosed.where in dict(places)):
            told = _told(result, [*lines, diagnosed.cause_text])
            return replace(diagnosed, message=told.message, cause_text=told.cause_text)
        if result.next_step:  # Finding the fault is the exercise.
            return _told(result, lines)
        lines += [f"{holder}. Your code changes it, and the change stays." for holder, _ in located]
        if not places:
            return _told(replace(diagnosed, message=result.message), lines)
        (where, function), *others = places
        also = "\n".join(f"{place}, in {name}" if name else place for place, name in others)
        return replace(_told(result, lines), where=where, function=function, other_places=also)


def _told(result: CaseResult, lines: Sequence[str]) -> CaseResult:
    text = "\n".join(lines)
    return replace(result, message=f"{result.message}\n{text}", cause=_CAUSE, cause_text=text)


def _holders(module: ModuleType) -> Iterator[tuple[Holder, object]]:
    file = str(module.__file__)
    spaces: list[tuple[str, Any]] = [("", module)]
    for name, value in vars(module).items():
        if issubclass(type(value), type) and vars(value).get("__module__") == module.__name__:
            spaces.append((name, value))
    for owner, space in spaces:
        for name, value in list(vars(space).items()):
            function = value.__func__ if type(value) in (classmethod, staticmethod) else value
            if type(function) is FunctionType and function.__code__.co_filename == file:
                line = function.__code__.co_firstlineno
                for parameter, default in _defaults(function).items():
                    yield Holder(file, parameter, function.__qualname__, line), default
            elif name.isidentifier() and not name.startswith("__"):
                yield Holder(file, name, owner), value


def _defaults(function: FunctionType) -> dict[str, object]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    positional = zip(reversed(names), reversed(function.__defaults__ or ()), strict=False)
    return dict(positional) | (function.__kwdefaults__ or {})


def _parts(value: object) -> list[object]:
    """List a value and all that is inside it, without running any of the student's code."""
    parts: list[object] = []
    opened: set[int] = set()
    waiting = deque([value])
    while waiting and len(parts) < _MOST_PARTS:
        parts.append(part := waiting.popleft())
        if type(part) not in PLAIN and id(part) not in opened:
            opened.add(id(part))
            waiting.extend(islice(_inside(part), _MOST_PARTS))
    return parts


def _inside(value: Any) -> Iterator[object]:
    kind = type(value)
    if issubclass(kind, dict):
        return chain.from_iterable(dict.items(value))
    if issubclass(kind, CONTAINERS):
        return chain(bare(value))
    if str(kind.__module__).startswith("stages.") and not issubclass(kind, type):
        with suppress(Exception):  # It may have slots, or a `__dict__` of its own making.
            return chain(object.__getattribute__(value, "__dict__").values())
    return iter(())


def _are_same(before: Sequence[object], now: Sequence[object]) -> bool:
    return len(before) == len(now) and all(
        one is other or (type(one) in PLAIN and type(other) in PLAIN and one == other)
        for one, other in zip(before, now, strict=True)
    )


def _line_of(holder: Holder) -> int:
    """Return the line that assigns to a name from a function, or else the one that makes it."""
    if holder.default_at:
        return holder.default_at
    tree = ast.parse("".join(linecache.getlines(holder.file)))
    spellings = {holder.name}
    body = tree.body
    if holder.owner:
        spellings = {f"{start}.{holder.name}" for start in (holder.owner, "cls", "type(self)")}
        spellings.add(f"self.__class__.{holder.name}")
        classes = (node for node in body if isinstance(node, ast.ClassDef))
        body = next((node.body for node in classes if node.name == holder.owner), [])
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        nodes = ast.walk(function)
        is_global = any(isinstance(n, ast.Global) and holder.name in n.names for n in nodes)
        for node in _assigned(function):
            if isinstance(node, ast.Name) and not is_global:
                continue
            if spellings & {ast.unparse(node), ast.unparse(getattr(node, "value", node))}:
                return node.lineno
    for statement in body:
        is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
        if is_assignment and holder.name in map(ast.unparse, _assigned(statement)):
            return statement.lineno
    return 0


def _assigned(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", None), ast.Store):
            yield node
