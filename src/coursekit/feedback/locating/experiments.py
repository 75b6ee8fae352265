"""Tries small changes to the suspects, in memory, to see which makes the tests pass.

The changes are never shown. That one of them works is a strong clue to where the fault is.
"""

import ast
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from math import inf
from types import CodeType, FunctionType

from coursekit.feedback.coverage import CaseCoverage, Coverage, Meter, block_mark
from coursekit.feedback.failing_run import FailingRun, Surround
from coursekit.feedback.locating.additions import additions
from coursekit.feedback.locating.edits import Edit, Vocabulary, blocks_of, edits, number_edits
from coursekit.feedback.locating.ranking import Clue, Suspect
from coursekit.loader import served_modules
from coursekit.syntax.index import Unit

RunCase = Callable[[str, Surround], BaseException | None]
"""Runs the case with this id inside the given context, and returns what it raised."""

# Effort is counted in code run, and not in seconds, so that every machine finds the same place.
_EFFORT = 160_000
_EFFORT_WHEN_SETTLED = 35_000
_CHANCE_THAT_SETTLES_IT = 0.95
_EFFORT_TO_JUDGE = 20_000
_EFFORT_TO_START_A_CASE = 250
_EFFORT_OF_A_BLOCK = 4
_EFFORT_TO_COMPILE_A_LINE = 15
_SUSPECTS = 7
_TRUST_IN_CLUES = 0.35  # Below 1, so that a less likely suspect has its turn too.
_LEAST_CHANCE = 0.002
_MOST_LEFT_FAILING = 3
# Changed code could do harm with these.
_REACHES_OUTSIDE = {"open", "os", "shutil", "pathlib", "subprocess", "socket", "threading"}


class Experiments:
    """The experiments on one failing case."""

    def __init__(self, run: FailingRun, run_case: RunCase, coverage: Coverage) -> None:
        self._run, self._run_case, self._coverage = run, run_case, coverage
        self._effort = _EFFORT
        self._most_blocks = len(run.trace.steps) + 500
        # The meter does not see the suite or earlier stages, so their share comes from the trace.
        self._effort_of_a_case = _EFFORT_TO_START_A_CASE + min(len(run.trace.steps), 1_000) // 2
        self._broken: Counter[str] = Counter()
        self._vocabulary = cache(Vocabulary)
        self._read = {name for statement in run.behind_failure() for name in statement.reads}

    def add_clues(self, ranked: Sequence[tuple[float, Suspect]]) -> None:
        """Try the most promising edits first, until the effort is spent."""
        if any(_reaches_outside(self._run.trace.module(file).tree) for file in self._run.own_files):
            return
        if ranked[0][0] >= _CHANCE_THAT_SETTLES_IT:  # Only the line is left to find.
            self._effort = _EFFORT_WHEN_SETTLED
        trials = [
            (chance**_TRUST_IN_CLUES * share, suspect, edit)
            for chance, suspect in ranked[:_SUSPECTS]
            if chance >= _LEAST_CHANCE
            for share, edit in self._edits_of(suspect)
        ]
        for _, suspect, edit in sorted(trials, key=lambda trial: -trial[0]):
            if self._effort <= 0:
                break
            if suspect.repairs.get(_place(edit), inf) <= edit.size:
                continue
            self._effort -= _EFFORT_TO_COMPILE_A_LINE * len(suspect.unit.lines)
            with _changed(suspect.unit, edit) as is_valid:
                if is_valid and self._passes(self._run.result.id):
                    self._judge(suspect, edit)
        repaired = [(min(each.repairs.values()), each) for _, each in ranked if each.repairs]
        for size, suspect in repaired:
            suspect.clues[Clue.LEAST_REPAIR] = size == min(other for other, _ in repaired)

    def _edits_of(self, suspect: Suspect) -> list[tuple[float, Edit]]:
        """Return the edits to a suspect, each with its share of the hope that one is a repair."""
        unit = suspect.unit
        found = list(number_edits(unit.node)) if _is_literal(unit) else []
        if unit.function and suspect.blocks and unit in self._run.ran and _live_function(unit):
            ran = {statement.node for statement in self._run.ran[unit]}
            found = edits(unit.function, ran, self._vocabulary(unit.module.tree))
            found += additions(unit, ran, self._read)
        relevant = {statement.node.lineno for statement in suspect.relevant}

        def hope(edit: Edit) -> float:
            start = max((line for line in suspect.blocks if line <= edit.line), default=0)
            weight = 1 if edit.line in relevant or not edit.is_exact else 0.4
            return weight * (suspect.blocks.get(start, 0.5) / edit.size) ** 2

        hopes = list(map(hope, found))
        total = sum(hopes)
        return [(each / total, edit) for each, edit in zip(hopes, found, strict=True)]

    def _judge(self, suspect: Suspect, edit: Edit) -> None:
        """Find out whether a change that fixes the case is a repair, or only a trick."""
        clues, stop = suspect.clues, self._effort - _EFFORT_TO_JUDGE
        clues[Clue.CASE_FIXED] = 1
        fixed, left_failing = 1, 0
        for case in self._witnesses(suspect.unit):
            if self._effort < stop or left_failing == _MOST_LEFT_FAILING:
                break
            passes = self._passes(case.id)
            if case.passed and not passes:
                self._broken[case.id] += 1
                return
            if not case.passed:
                fixed, left_failing = fixed + passes, left_failing + (not passes)
        clues[Clue.HELPED] = max(fixed / (fixed + left_failing), clues.get(Clue.HELPED, 0))
        if not left_failing:
            suspect.repairs[_place(edit)] = edit.size
            clues[Clue.REPAIRED] = 1
            # Another line or function may have a repair as good.
            self._effort = min(self._effort, _EFFORT_WHEN_SETTLED)

    def _witnesses(self, unit: Unit) -> list[CaseCoverage]:
        """Return the other cases that a change could affect, the likeliest to tell first.

        Those are cases that other changes broke, and then one of each rule, from the nearest.
        """
        cases = list(self._run.cases.values())
        place = list(self._run.cases).index(self._run.result.id)
        seen: Counter[tuple[str, bool]] = Counter()
        order = {}
        for index, case in enumerate(cases):
            if index != place and (case.ran(unit) or not unit.function):
                kind = case.rule, case.passed
                order[index] = -self._broken[case.id], seen[kind], abs(index - place)
                seen[kind] += 1
        return [cases[index] for index in sorted(order, key=order.__getitem__)]

    def _passes(self, case: str) -> bool:
        """Run a case. A change may have made a loop endless, so its blocks are counted."""
        meter = Meter(self._most_blocks)
        error = self._run_case(case, lambda: self._coverage.counted_by(meter))
        self._effort -= self._effort_of_a_case + _EFFORT_OF_A_BLOCK * meter.blocks
        # A long case that got no further than the limit says nothing against the change.
        return case != self._run.result.id if meter.is_full else error is None


def _place(edit: Edit) -> int | None:
    return edit.line if edit.is_exact else None


def _is_literal(unit: Unit) -> bool:
    """Whether it is a constant whose value can be made again without running any code."""
    try:
        ast.literal_eval(getattr(unit.node, "value", ""))
    except (ValueError, TypeError, SyntaxError):
        return False
    return unit.name in getattr(served_modules().get(unit.file), "__dict__", {})


@contextmanager
def _changed(unit: Unit, edit: Edit) -> Iterator[bool]:
    """Give a live function or constant its edited form for a moment. Yield whether it compiled."""
    holder, name = _live_function(unit), "__code__"
    if isinstance(unit.node, ast.Assign | ast.AnnAssign):
        holder, name = served_modules()[unit.file], unit.name  # type: ignore[assignment]
    before = getattr(holder, name)
    try:
        with edit.made(), warnings.catch_warnings(action="ignore"):
            setattr(holder, name, _value_of(unit))
    except (SyntaxError, ValueError, TypeError):
        yield False
    else:
        yield True
    finally:
        setattr(holder, name, before)


def _value_of(unit: Unit) -> object:
    """Return a constant's value, or a function's code with each of its loops on the meter."""
    if isinstance(unit.node, ast.Assign | ast.AnnAssign):
        return ast.literal_eval(unit.node.value or "")
    with ExitStack() as marks:
        for parent, field, block in list(blocks_of(unit.node)):
            if parent is unit.node or isinstance(parent, ast.For | ast.While):
                marked = [block_mark(block[0]), *block]
                marks.enter_context(Edit(0, 0, parent, field, marked).made())
        return _compiled(unit)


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


def _reaches_outside(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.alias(name) | ast.ImportFrom(str(name)):
                if name.partition(".")[0] in _REACHES_OUTSIDE:
                    return True
    return False
