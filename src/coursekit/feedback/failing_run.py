"""The record of one failing case, from which both its cause and its place are worked out."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property

from coursekit.feedback.coverage import CaseCoverage
from coursekit.feedback.dependence_by_name import Dependence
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
        return self.dependence.distances(self.trace.failed_at)

    @cached_property
    def dependence(self) -> Dependence:
        return Dependence(self.trace, str(self.stage.suite))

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
