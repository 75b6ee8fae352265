"""Recognises the causes that a stage declares in its suite's `causes.py`, by trying each probe."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from types import CodeType

from coursekit.feedback.causes.facts import Cause, Facts
from coursekit.feedback.failing_run import FailingRun, Surround
from coursekit.feedback.trace import Call, CaseTracer, Trace
from coursekit.guard.accidents import EndlessLoop
from coursekit.loader import imported_afresh
from coursekit.model.course import Stage
from coursekit.model.files import read_text
from coursekit.model.outline import required
from coursekit.syntax.nodes import find
from coursekit.syntax.statements import Statement

FILE = "causes.py"


@dataclass(frozen=True)
class Probe:
    """One declared cause. `cause` describes the attributes."""

    name: str
    text: str
    shows: Callable[[], object]
    rules: tuple[str, ...]
    at: str
    line: str

    def explains(self, rule: str) -> bool:
        """Whether it can be the reason that the rule with this id fails."""
        return any(is_named(rule, pattern) for pattern in self.rules)

    def fires(self, guarded: Surround) -> bool:
        """Try it on the code that is being served."""
        with guarded():
            return self.shows() is True


def cause(*rules: str, at: str = "", line: str = "") -> Callable[[Callable[[], object]], Probe]:
    """Declare a function that returns True for one mistake. Its docstring is for the student.

    Args:
        rules: The tests whose failure it explains, without `test_`. A `*` matches any text.
        at: The function or class at fault, if it is the same in every style of answer.
        line: A regular expression that picks the line, among those that ran there.
    """

    def declare(function: Callable[[], object]) -> Probe:
        text = " ".join((inspect.getdoc(function) or "").split())
        return Probe(function.__name__, text, function, rules, at, re.compile(line).pattern)

    return declare


def is_named(rule: str, pattern: str) -> bool:
    """Whether one of a cause's `rules` means the rule with this id."""
    return fnmatchcase(rule.rpartition("::")[2], f"test_{pattern}")


def load_probes(stage: Stage, guarded: Surround) -> list[Probe]:
    """Return a stage's causes in the order written. This imports the code that is being served."""
    path = stage.suite / FILE
    if not path.is_file():
        return []
    names: dict[str, object] = {"__name__": path.stem}
    with guarded():
        exec(_compiled(read_text(path), path), names)
    return [each for each in names.values() if type(each) is Probe]


@lru_cache(maxsize=1)  # Each diagnosis of a run loads the same file.
def _compiled(source: str, path: Path) -> CodeType:
    return compile(source, path, "exec")


def firing(probes: list[Probe], rule: str, guarded: Surround) -> Probe | None:
    """Return the first probe that explains this rule and fires. One that raises says nothing."""
    for probe in (each for each in probes if each.explains(rule)):
        try:
            if probe.fires(guarded):
                return probe
        except EndlessLoop:  # Every other probe might take as long.
            break
        except BaseException:
            continue
    return None


def recognise(facts: Facts) -> Cause | None:
    """Return the stage's own cause for a failure, if it has one."""
    run = facts.run
    try:
        probes = load_probes(run.stage, run.guarded)
    except BaseException:  # A broken import has its own message.
        return None
    probe = firing(probes, run.result.rule_id, run.guarded)
    if probe is None:
        return None
    # What the tests and the other probes left behind in the modules must not be what it saw.
    with imported_afresh(f"tests.{run.stage.name}"):
        again = [each for each in load_probes(run.stage, run.guarded) if each.name == probe.name]
        if not firing(again, run.result.rule_id, run.guarded):
            return None
    return Cause(probe.name, probe.text, _place(probe, run) if probe.at else None)


def _place(probe: Probe, run: FailingRun) -> tuple[str, int] | None:
    """Run the probe again, and return the line that did the work, if just one function has any."""
    tracer = CaseTracer(run.own_files.__contains__, run.trace.module)
    try:
        with run.guarded(), tracer.tracing():
            probe.shows()
    except BaseException:
        return None
    first_lines: dict[object, tuple[str, int]] = {}
    for file, line in _lines_under(probe.at, tracer.finish(None), run.stage):
        unit = run.trace.module(file).unit_at(line)
        if probe.line:
            fits = bool(re.search(probe.line, linecache.getline(file, line).partition("#")[0]))
        else:
            statement = run.trace.module(file).statement_at(line)
            in_helper = unit is not None and unit.name != probe.at
            fits = in_helper or (statement is not None and _does_work(statement))
        if fits:
            first_lines.setdefault(unit, (file, line))
    return next(iter(first_lines.values())) if len(first_lines) == 1 else None


def _does_work(statement: Statement) -> bool:
    """Whether it does more than pass a result on. A helper's arguments may be the mistake."""
    has_constant = find(statement.node, ast.Constant)
    return bool(statement.logic or statement.writes or statement.hands_over or has_constant)


def _lines_under(name: str, trace: Trace, stage: Stage) -> Iterator[tuple[str, int]]:
    """Yield the lines that ran in a function or class, and in the helpers that it called."""
    asked_for = {each for task in stage.tasks for each in required(task)}

    def is_helper(call: Call) -> bool:
        owner, _, method = call.name.rpartition(".")
        is_designed = owner in asked_for and not re.match("_[^_]", method)
        return call.name not in asked_for and not is_designed

    inside: set[int] = set()
    for number, call in enumerate(trace.calls):
        from_inside = call.made_at >= 0 and trace.steps[call.made_at].call in inside
        if f"{call.name}.".startswith(f"{name}.") or (from_inside and is_helper(call)):
            inside.add(number)
    return ((trace.calls[s.call].file, s.line) for s in trace.steps if s.call in inside)
