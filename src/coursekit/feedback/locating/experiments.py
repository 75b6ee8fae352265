"""Tries small changes to the suspect functions, in memory, to see which makes the tests pass.

The changes are never shown. That one of them works is a strong clue to where the fault is.
"""

import ast
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, zip_longest
from types import CodeType, FrameType, FunctionType

from coursekit.feedback.code_map import CodeMap, Unit
from coursekit.feedback.locating.edits import Edit, edits
from coursekit.feedback.locating.suspect import Suspect
from coursekit.feedback.observations import Observations
from coursekit.feedback.tracer import TraceFull, Tracer

Surround = Callable[[], AbstractContextManager[None]]
RunCase = Callable[[str, Surround], BaseException | None]
"""Runs the case with this id inside the given context, and returns what it raised."""

# Effort is counted in lines run, and not in seconds, so that every machine finds the same place.
_EFFORT = 90_000
_EFFORT_TO_START_A_CASE = 450
_EFFORT_OF_A_CALL = 2
_SUSPECTS = 5
_HELPED = "a change to it fixes cases and breaks none"
_REPAIRED = "a change to it fixes every case tried"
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

    def __init__(
        self, seen: Observations, maps: Callable[[str], CodeMap], run_case: RunCase
    ) -> None:
        self._seen, self._maps, self._run_case = seen, maps, run_case
        self._effort = _EFFORT
        self._most_lines = 2 * len(seen.trace.steps) + 1_000

    def add_clues(self, ranked: Sequence[Suspect]) -> None:
        """Give the likeliest suspects turns, until one is repaired or the effort is spent."""
        if any(_reaches_outside(self._maps(file).tree) for file in self._seen.own_files):
            return
        chosen = [each for each in ranked if each.unit.function and each.ran]
        turns = zip_longest(*(self._changes(each) for each in chosen[:_SUSPECTS]))
        for suspect, function, edit in filter(None, chain.from_iterable(turns)):
            if self._effort <= 0:
                return
            if suspect.clues.get(_REPAIRED):
                continue
            with _changed(function, suspect.unit, edit) as is_valid:
                if is_valid and self._passes(self._seen.case.id):
                    self._judge(suspect, edit)

    def _changes(self, suspect: Suspect) -> Iterator[tuple[Suspect, FunctionType, Edit]]:
        unit, trace = suspect.unit, self._seen.trace
        if unit.function is None or (function := _live_function(unit)) is None:
            return
        code_map = self._maps(unit.file)
        lines = {line for call, line in trace.steps if trace.calls[call].file == unit.file}
        ran = {found.node for line in lines if (found := code_map.statement_at(line))}
        is_command = not any(isinstance(n, ast.Return) and n.value for n in ast.walk(unit.node))
        elsewhere = _statements_of_class(unit, code_map) if is_command else []
        yield from (
            (suspect, function, edit)
            for edit in edits(unit.function, ran, elsewhere, code_map.tree)
        )

    def _judge(self, suspect: Suspect, edit: Edit) -> None:
        """Find out whether a change that fixes the case is a repair, or only a trick."""
        unit, clues = suspect.unit, suspect.clues
        clues["a change to it fixes the case"] = 1
        lines = range(unit.node.lineno, (unit.node.end_lineno or 0) + 1)
        touching = [
            case
            for case in self._seen.cases
            if case is not self._seen.case
            and any(file == unit.file and line in lines for file, line in case.blocks)
        ]
        # The cases nearest to the failing one are the likeliest to tell.
        place = self._seen.cases.index(self._seen.case)
        touching.sort(key=lambda case: abs(self._seen.cases.index(case) - place))
        passing = [case.id for case in touching if case.passed]
        failing = {case.rule: case.id for case in touching if not case.passed}
        if not all(map(self._passes, passing[: 2 * _OTHER_RULES])):
            return
        fixed = [self._passes(case) for case in list(failing.values())[:_OTHER_RULES]]
        share = (1 + sum(fixed)) / (1 + len(fixed))
        if share > clues.get(_HELPED, 0):
            clues[_HELPED], suspect.line = share, edit.line
        if all(fixed):
            clues[_REPAIRED] = 1
            clues["that change is of one operator or number"] = edit.size == 1
            self._effort = min(self._effort, _EFFORT // 4)  # Another may have a repair as good.

    def _passes(self, case: str) -> bool:
        """Run a case. A change may have made a loop endless, so the lines are counted."""
        meter = _Meter(self._seen.own_files, self._most_lines)
        error = self._run_case(case, meter.tracing)
        self._effort -= _EFFORT_TO_START_A_CASE + _EFFORT_OF_A_CALL * meter.calls + meter.lines_run
        # A long case that got no further than the limit says nothing against the change.
        return error is None or (isinstance(error, TraceFull) and case != self._seen.case.id)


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
    modules = (module for name, module in list(sys.modules.items()) if name.startswith("stages."))
    found: object = next((m for m in modules if vars(m).get("__file__") == unit.file), None)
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


def _statements_of_class(unit: Unit, code_map: CodeMap) -> list[ast.stmt]:
    """Return what a method may have forgotten to do: its class's own assignments and calls."""
    owner = unit.name.rpartition(".")[0]
    nodes: list[ast.AST] = []
    for other in code_map.units:
        if owner and other.function and other.name.rpartition(".")[0] == owner:
            nodes += (node for statement in other.body for node in ast.walk(statement))
            is_plain = len(other.function.args.args) == 1 and not other.function.decorator_list
            if is_plain and other is not unit and not other.name.endswith("__"):
                nodes += ast.parse(f"self.{other.short_name}()").body
    kinds = ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr
    found = {ast.dump(node): node for node in nodes if isinstance(node, kinds)}
    return [node for node in found.values() if _variables(node) == {"self"}]


def _variables(node: ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr) -> set[str]:
    parts = (
        part for part in ast.iter_child_nodes(node) if part is not getattr(node, "annotation", 0)
    )
    return {each.id for part in parts for each in ast.walk(part) if isinstance(each, ast.Name)}


def _reaches_outside(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.alias(name) | ast.ImportFrom(str(name)):
                if name.partition(".")[0] in _REACHES_OUTSIDE:
                    return True
    return False
