"""A trace, with each step put down to the function of the student's that led to it."""

from collections import defaultdict
from collections.abc import Callable

from coursekit.feedback.code_map import CodeMap, Statement, Unit
from coursekit.feedback.locating.slicing import sources_of_failure
from coursekit.feedback.observations import Observations


class FailingRun:
    """Answers questions about the steps of one failing case.

    Attributes:
        distances: The steps that the failure depends on; see `sources_of_failure`.
        own_step: For each step, the latest step of the student's that it is inside, or -1.
        units: The function of each of the student's calls, by the call's position.
        ran: The statements that each of their functions ran.
    """

    def __init__(self, seen: Observations, maps: Callable[[str], CodeMap]) -> None:
        self.seen, self.trace, self.maps = seen, seen.trace, maps
        self.distances = sources_of_failure(self.trace, maps, self.in_suite)
        self.own_step: list[int] = []
        self.units: dict[int, Unit | None] = {}
        self.ran: dict[Unit, set[Statement]] = defaultdict(set)
        for index, (number, line) in enumerate(self.trace.steps):
            call = self.trace.calls[number]
            if call.file in seen.own_files and number not in self.units:
                self.units[number] = maps(call.file).unit_at(line)
            inherited = self.own_step[call.made_at] if call.made_at >= 0 else -1
            self.own_step.append(index if call.file in seen.own_files else inherited)
            if (unit := self.units.get(number)) and (statement := self.statement(index)):
                self.ran[unit].add(statement)

    def in_suite(self, file: str) -> bool:
        return file.startswith(self.seen.suite)

    def unit(self, step: int) -> Unit | None:
        """Return the student's function that took this step, or called what took it."""
        own = self.own_step[step] if step >= 0 else -1
        return self.units[self.trace.steps[own].call] if own >= 0 else None

    def caller(self, step: int) -> int:
        """Return the step that called the student's function for this step."""
        return self.trace.calls[self.trace.steps[self.own_step[step]].call].made_at

    def line(self, step: int) -> int:
        return self.trace.steps[self.own_step[step]].line

    def file(self, step: int) -> str:
        return self.trace.calls[self.trace.steps[step].call].file

    def statement(self, step: int) -> Statement | None:
        return self.maps(self.file(step)).statement_at(self.trace.steps[step].line)

    def names_read(self, within: int | None = None) -> set[str]:
        """Return what was read on the way to the failure, no further back than `within`."""
        near = (step for step, far in self.distances.items() if within is None or far <= within)
        return {name for step in near if (found := self.statement(step)) for name in found.reads}
