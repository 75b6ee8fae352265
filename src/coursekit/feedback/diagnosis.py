"""Runs a failing case again, to find the place of its fault and, if it can, the cause."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from coursekit.feedback.causes.failed_case import FailedCase
from coursekit.feedback.causes.finding import find_cause
from coursekit.feedback.code_map import CodeMap
from coursekit.feedback.coverage import Coverage
from coursekit.feedback.locating.clues import suspects
from coursekit.feedback.locating.experiments import Experiments, RunCase, Surround
from coursekit.feedback.locating.ranking import chances, likeliest
from coursekit.feedback.observations import CaseCoverage, Observations
from coursekit.feedback.places import Places
from coursekit.feedback.trace import CaseTracer
from coursekit.feedback.tracer import TraceFull
from coursekit.loader import Sources
from coursekit.model.course import Course, Stage, Task
from coursekit.model.scoring import CaseResult

_SURE_WITHOUT_EXPERIMENTS = 0.97


class Diagnoser:
    """Is told of every case as it ends, and can then diagnose those that failed."""

    def __init__(self, course: Course, sources: Sources, guarded: Surround) -> None:
        self.coverage = Coverage()
        self._sources, self._guarded = sources, guarded
        self._places = Places(course, sources)
        self._maps = cache(CodeMap.of)
        self._cases: dict[str, dict[str, CaseCoverage]] = {}

    def note(self, result: CaseResult, stage: Stage, task: Task) -> None:
        """Keep what a case ran. Hidden cases are left out, so that every copy finds one place."""
        blocks = self.coverage.take()
        if result.status != "todo" and not result.hidden:
            case = CaseCoverage(
                result.id, result.rule_id, task.number, result.status == "passed", blocks
            )
            self._cases.setdefault(stage.name, {})[result.id] = case

    def diagnose(
        self, result: CaseResult, stage: Stage, task: Task, run: RunCase, *, thorough: bool
    ) -> CaseResult:
        """Return a failing case's result with its place, and with its cause if that is known.

        Only a `thorough` diagnosis makes experiments, which take most of the time.
        """
        folders = (str(stage.suite), *map(str, self._sources.values()))
        tracer = CaseTracer(cache(lambda file: file.startswith(folders)), self._maps)
        error = run(result.id, tracer.tracing)
        cases = self._cases[stage.name]
        seen = Observations(
            stage,
            task,
            tuple(self._own_files(stage)),
            str(stage.suite),
            type(error).__name__,
            tracer.finish(error),
            cases[result.id],
            list(cases.values()),
        )
        error = None if isinstance(error, TraceFull) else error
        cause = find_cause(
            FailedCase(result, error, seen, self._sources, self._maps, self._guarded)
        )
        if cause:
            result = replace(result, message=f"{result.message}\n{cause.text}", cause=cause.name)
        if cause and cause.place:
            found = [cause.place]
        else:
            found = self._locate(seen, run if error and thorough else None)
        self.coverage.take()
        if not found:
            return result
        (where, function), *others = (self._places.name(Path(file), line) for file, line in found)
        also = "\n".join(f"{place}, in {name}" for place, name in others)
        return replace(result, where=where, function=function, other_places=also)

    def _locate(self, seen: Observations, run: RunCase | None) -> list[tuple[str, int]]:
        ranked = chances(suspects(seen, self._maps))
        everyone = [suspect for _, suspect in ranked]
        if run and ranked and ranked[0][0] < _SURE_WITHOUT_EXPERIMENTS:
            Experiments(seen, self._maps, run).add_clues(everyone)
        return [(each.unit.file, each.line) for each in likeliest(everyone)]

    def _own_files(self, stage: Stage) -> Iterator[str]:
        """Yield the stage's exercise files, and the modules that the student has added."""
        for path in sorted(self._sources[stage.name].rglob("*.py")):
            if self._places.is_students(path, stage):
                yield str(path)
