"""The record of one failing case, from which both its cause and its place are worked out."""

import ast
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property

from coursekit.feedback.coverage import CaseCoverage
from coursekit.feedback.trace import Trace
from coursekit.model.course import Stage, Task
from coursekit.model.scoring import CaseResult
from coursekit.syntax.index import Unit
from coursekit.syntax.statements import Statement

Surround = Callable[[], AbstractContextManager[None]]


@dataclass(frozen=True)
class FailingRun:
    """A visible case that has failed, and has just been run again under the tracer.

    Attributes:
        error: What it raised that time. None if it passed, or was too long to follow.
        own_files: The student's files in the stage.
        cases: What each visible case of the stage ran, by its id.
        guarded: Must surround anything that runs the student's code.
    """

    result: CaseResult
    stage: Stage
    task: Task
    trace: Trace
    error: BaseException | None
    own_files: tuple[str, ...]
    cases: Mapping[str, CaseCoverage]
    guarded: Surround

    @cached_property
    def units(self) -> list[Unit]:
        """Every function, class and constant in the student's files."""
        return [unit for file in self.own_files for unit in self.trace.module(file).units]

    @cached_property
    def statements_run(self) -> dict[Statement, Unit | None]:
        """Every statement that ran, in any file, with the function that it is in."""
        lines = dict.fromkeys(map(self.trace.place, range(len(self.trace.steps))))
        return {
            statement: self.trace.module(file).unit_at(line)
            for file, line in lines
            if (statement := self.trace.module(file).statement_at(line))
        }

    @cached_property
    def ran(self) -> dict[Unit, set[Statement]]:
        """The statements that each of the student's functions ran."""
        found = defaultdict(set)
        for statement, unit in self.statements_run.items():
            if unit and unit.file in self.own_files:
                found[unit].add(statement)
        return dict(found)

    @cached_property
    def distances(self) -> dict[int, int]:
        """Each step that the failure depends on, with the number of stored values between.

        A step that worked out the wrong answer has 0. One that last wrote an attribute which that
        step read has 1, and so on.
        """
        if not self.trace.failed_at:
            return {}
        direct, stored = _dependencies(self.trace, str(self.stage.suite))
        distances: dict[int, int] = {}
        waiting = deque((step, 0) for step in self.trace.failed_at)
        while waiting:
            step, distance = waiting.popleft()
            if step not in distances:
                distances[step] = distance
                waiting.extendleft((each, distance) for each in direct[step])
                waiting.extend((each, distance + 1) for each in stored[step])
        return distances

    def behind_failure(self, within: int | None = None) -> set[Statement]:
        """Return the statements that the wrong answer came from, no further back than `within`."""
        near = (step for step, far in self.distances.items() if within is None or far <= within)
        return set(filter(None, map(self.trace.statement, near)))

    @cached_property
    def own_step(self) -> list[int]:
        """For each step, the latest step of the student's that it is inside, or -1."""
        found: list[int] = []
        for index, step in enumerate(self.trace.steps):
            call = self.trace.calls[step.call]
            inherited = found[call.made_at] if call.made_at >= 0 else -1
            found.append(index if call.file in self.own_files else inherited)
        return found

    @cached_property
    def own_calls(self) -> dict[int, Unit | None]:
        """The function of each of the student's calls, by the call's position."""
        found = {}
        for number, line in self.trace.steps:
            file = self.trace.calls[number].file
            if file in self.own_files and number not in found:
                found[number] = self.trace.module(file).unit_at(line)
        return found

    def unit(self, step: int) -> Unit | None:
        """Return the student's function that took this step, or called what took it."""
        own = self.own_step[step] if step >= 0 else -1
        return self.own_calls[self.trace.steps[own].call] if own >= 0 else None

    @property
    def was_not_refused(self) -> bool:
        """Whether the test ended in `pytest.fail`, as it does when it expects an error in vain."""
        return type(self.error).__name__ == "Failed"


def _dependencies(trace: Trace, suite: str) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """Link each step to those that it depends on: directly, and through an attribute.

    Attributes are told apart by name alone. That finds the right function, if not the right call.
    """
    direct: dict[int, list[int]] = defaultdict(list)
    stored: dict[int, list[int]] = defaultdict(list)
    followed: set[int] = set()
    for call in trace.calls:
        if call.made_at < 0 or call.last_step < 0:
            continue
        match (found := trace.statement(call.made_at)) and found.node:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if call.name.endswith(f".{name}"):
                followed.add(call.made_at)  # Its result is dropped, and its writes are traced.
            case _ if not call.name.endswith("__init__"):
                direct[call.made_at].append(call.last_step)
    attributes: dict[str, int] = {}
    variables: dict[tuple[int, str], int] = {}
    branch: dict[int, int] = {}
    previous: dict[int, tuple[int, object]] = {}
    for index, (number, _) in enumerate(trace.steps):
        call = trace.calls[number]
        if (statement := trace.statement(index)) is None:
            continue
        before, same = previous.get(number, (-1, None))
        previous[number] = index, statement
        if same is statement:  # Another line of a long statement.
            direct[index].append(before)
        for name in statement.reads:
            if name in attributes:
                stored[index].append(attributes[name])
            elif (number, name) in variables:
                direct[index].append(variables[number, name])
        if not call.file.startswith(suite):
            # It ran because of the last decision in its call, or because its caller chose to call.
            reason = branch.get(number, call.made_at)
            if reason >= 0 and not trace.place(reason)[0].startswith(suite):
                direct[index].append(reason)
            if statement.is_branch:
                branch[number] = index
        for name in statement.writes | (set() if index in followed else statement.hands_over):
            if name.startswith("."):
                attributes[name] = index
            else:
                variables[number, name] = index
    return direct, stored
