"""Tries small changes to the suspect functions, in memory, to see which makes the tests pass.

The changes are never shown. That one of them works is a strong clue to where the fault is.
"""

import ast
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, zip_longest
from types import CodeType, FrameType, FunctionType

from coursekit.feedback.failing_run import FailingRun, Surround
from coursekit.feedback.locating.edits import Edit, edits
from coursekit.feedback.locating.ranking import Clue, Suspect
from coursekit.feedback.tracer import TraceFull, Tracer
from coursekit.loader import served_modules
from coursekit.syntax.index import Unit
from coursekit.syntax.nodes import children, find

RunCase = Callable[[str, Surround], BaseException | None]
"""Runs the case with this id inside the given context, and returns what it raised."""

# Effort is counted in lines run, and not in seconds, so that every machine finds the same place.
_EFFORT = 90_000
_EFFORT_TO_START_A_CASE = 450
_EFFORT_OF_A_CALL = 2
_SUSPECTS = 5
_OTHER_RULES = 5
# Changed code could do harm with these.
_REACHES_OUTSIDE = {"open", "os", "shutil", "pathlib", "subprocess", "socket", "threading"}


class _Meter(Tracer):
    """Counts the calls and lines that run in some files."""

    def __init__(self, files: Sequence[str], most_lines: int) -> None:
        super().__init__(most_lines)
        self._files, self.calls = files, 0

    def follows(self, frame: FrameType) -> bool:
        if frame.f_code.co_filename not in self._files:
            return False
        self.calls += 1
        return True


class Experiments:
    """The experiments on one failing case."""

    def __init__(self, run: FailingRun, run_case: RunCase) -> None:
        self._run, self._run_case = run, run_case
        self._effort = _EFFORT
        self._most_lines = 2 * len(run.trace.steps) + 1_000

    def add_clues(self, ranked: Sequence[Suspect]) -> None:
        """Give the likeliest suspects turns, until one is repaired or the effort is spent."""
        if any(_reaches_outside(self._run.trace.module(file).tree) for file in self._run.own_files):
            return
        chosen = [each for each in ranked if each.unit.function and each.unit in self._run.ran]
        turns = zip_longest(*(self._changes(each) for each in chosen[:_SUSPECTS]))
        for suspect, function, edit in filter(None, chain.from_iterable(turns)):
            if self._effort <= 0:
                return
            if suspect.clues.get(Clue.REPAIRED):
                continue
            with _changed(function, suspect.unit, edit) as is_valid:
                if is_valid and self._passes(self._run.result.id):
                    self._judge(suspect, edit)

    def _changes(self, suspect: Suspect) -> Iterator[tuple[Suspect, FunctionType, Edit]]:
        unit = suspect.unit
        if unit.function is None or (function := _live_function(unit)) is None:
            return
        ran = {statement.node for statement in self._run.ran[unit]}
        is_command = not any(node.value for node in unit.all(ast.Return))
        elsewhere = _statements_of_class(unit) if is_command else []
        for edit in edits(unit.function, ran, elsewhere, unit.module.tree):
            yield suspect, function, edit

    def _judge(self, suspect: Suspect, edit: Edit) -> None:
        """Find out whether a change that fixes the case is a repair, or only a trick."""
        unit, clues = suspect.unit, suspect.clues
        clues[Clue.CASE_FIXED] = 1
        ids = list(self._run.cases)
        touching = [
            case
            for case in self._run.cases.values()
            if case.id != self._run.result.id
            and any(file == unit.file and line in unit.lines for file, line in case.blocks)
        ]
        # The cases nearest to the failing one are the likeliest to tell.
        place = ids.index(self._run.result.id)
        touching.sort(key=lambda case: abs(ids.index(case.id) - place))
        passing = [case.id for case in touching if case.passed]
        failing = {case.rule: case.id for case in touching if not case.passed}
        if not all(map(self._passes, passing[: 2 * _OTHER_RULES])):
            return
        fixed = [self._passes(case) for case in list(failing.values())[:_OTHER_RULES]]
        share = (1 + sum(fixed)) / (1 + len(fixed))
        if share > clues.get(Clue.HELPED, 0):
            clues[Clue.HELPED], suspect.line = share, edit.line
        if all(fixed):
            clues[Clue.REPAIRED] = 1
            clues[Clue.SMALL_REPAIR] = edit.size == 1
            self._effort = min(self._effort, _EFFORT // 4)  # Another may have a repair as good.

    def _passes(self, case: str) -> bool:
        """Run a case. A change may have made a loop endless, so the lines are counted."""
        meter = _Meter(self._run.own_files, self._most_lines)
        error = self._run_case(case, meter.tracing)
        self._effort -= _EFFORT_TO_START_A_CASE + _EFFORT_OF_A_CALL * meter.calls + meter.lines_run
        # A long case that got no further than the limit says nothing against the change.
        return error is None or (isinstance(error, TraceFull) and case != self._run.result.id)


@contextmanager
def _changed(function: FunctionType, unit: Unit, edit: Edit) -> Iterator[bool]:
    """Give a live function its edited code for a moment. Yield whether that could be done."""
    before = function.__code__
    try:
        with edit.made(), warnings.catch_warnings(action="ignore"):
            function.__code__ = _compiled(unit)
    except (SyntaxError, ValueError, TypeError):
        yield False
    else:
        yield True
    finally:
        function.__code__ = before


def _compiled(unit: Unit) -> CodeType:
    """Compile a function inside an empty class of the right name, for `super()` and `__names`."""
    node, path = unit.node, unit.name.split(".")
    for name in reversed(path[:-1]):
        [owner] = ast.parse(f"class {name}: pass").body
        owner.body, node = [node], owner  # type: ignore[attr-defined]
    code = compile(ast.Module([node], []), unit.file, "exec", dont_inherit=True)
    for name in path:
        [code] = (c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
    return code


def _live_function(unit: Unit) -> FunctionType | None:
    found: object = served_modules().get(unit.file)
    for name in unit.name.split("."):
        members = getattr(found, "__dict__", {})
        mangled = f"_{getattr(found, '__name__', '').lstrip('_')}{name}"
        found = members.get(name, members.get(mangled))
    if isinstance(found, property):
        found = found.fget
    elif isinstance(found, classmethod | staticmethod):
        found = found.__func__
    is_it = isinstance(found, FunctionType) and found.__code__.co_name == unit.short_name
    return found if is_it and isinstance(found, FunctionType) else None


def _statements_of_class(unit: Unit) -> list[ast.stmt]:
    """Return what a method may have forgotten to do: its class's own assignments and calls."""
    kinds = ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr
    nodes: list[ast.stmt] = []
    for other in unit.owner.methods if unit.owner else ():
        nodes += (node for statement in other.body for node in find(statement, *kinds))
        is_plain = len(other.parameters) == 1 and not other.decorators
        if is_plain and other is not unit and not other.name.endswith("__"):
            nodes += ast.parse(f"self.{other.short_name}()").body
    distinct = {ast.dump(node): node for node in nodes}
    return [node for node in distinct.values() if _variables(node) == {"self"}]


def _variables(node: ast.stmt) -> set[str]:
    return {name.id for part in children(node) for name in find(part, ast.Name)}


def _reaches_outside(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.alias(name) | ast.ImportFrom(str(name)):
                if name.partition(".")[0] in _REACHES_OUTSIDE:
                    return True
    return False
