"""Runs a failing case again, to find the place of its fault and, if it can, the cause."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from coursekit.feedback.causes.finding import find_cause
from coursekit.feedback.coverage import CaseCoverage, Coverage
from coursekit.feedback.failing_run import FailingRun, Surround
from coursekit.feedback.locating.clues import suspects
from coursekit.feedback.locating.experiments import Experiments, RunCase
from coursekit.feedback.locating.ranking import Suspect, chances, likeliest
from coursekit.feedback.places import Places
from coursekit.feedback.pointer import place_in_list
from coursekit.feedback.trace import CaseTracer
from coursekit.feedback.tracer import TraceFull
from coursekit.loader import Sources
from coursekit.model.course import Course, Stage, Task
from coursekit.model.scoring import CaseResult

# The message of these is about the line that raised them, so the pointer stays there.
_ABOUT_THEIR_OWN_LINE = SystemExit, NameError, UnboundLocalError, NotImplementedError


class Diagnoser:
    """Is told of every case as it ends, and can then diagnose those that failed."""

    def __init__(self, course: Course, sources: Sources, guarded: Surround) -> None:
        self.coverage = Coverage()
        self._sources, self._guarded = sources, guarded
        self._places = Places(course, sources)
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
        self, result: CaseResult, stage: Stage, task: Task, run_case: RunCase, *, thorough: bool
    ) -> CaseResult:
        """Return a failing case's result with its place, and with its cause if that is known.

        Only a `thorough` diagnosis makes experiments, which take most of the time.
        """
        folders = (str(stage.suite), *map(str, self._sources.values()))
        tracer = CaseTracer(cache(lambda file: file.startswith(folders)), self._places.module)
        error = run_case(result.id, tracer.tracing)
        run = FailingRun(
            result,
            stage,
            task,
            tracer.finish(error),
            None if isinstance(error, TraceFull) else error,
            tuple(self._own_files(stage)),
            self._cases[stage.name],
            self._guarded,
        )
        if cause := find_cause(run):
            message = f"{result.message}\n{cause.text}"
            result = replace(result, message=message, cause=cause.name, cause_text=cause.text)
        if cause and cause.place:
            where, function = self._places.name(Path(cause.place[0]), cause.place[1])
            result = replace(result, where=where, function=function)
        elif stage.reference_only:
            pass  # The student wrote tests. What one of them lacks has no place.
        elif not (result.where and type(error) in _ABOUT_THEIR_OWN_LINE):
            result = self._locate(result, run, run_case if thorough else None)
        self.coverage.take()
        return result

    def _locate(self, result: CaseResult, run: FailingRun, run_case: RunCase | None) -> CaseResult:
        everyone = suspects(run)
        if not everyone:
            return result
        if run_case and run.error:
            Experiments(run, run_case, self.coverage).add_clues(chances(everyone))
        (where, function, whole), *others = map(self._place_of, likeliest(everyone))
        also = "\n".join(place_in_list(at, name, whole_function=w) for at, name, w in others)
        return replace(
            result, where=where, function=function, whole_function=whole, other_places=also
        )

    def _place_of(self, suspect: Suspect) -> tuple[str, str, bool]:
        """Return its `FILE:LINE`, its name, and whether that line is only where it starts."""
        unit, line = suspect.unit, suspect.line
        return *self._places.name(Path(unit.file), line or unit.node.lineno), line is None

    def _own_files(self, stage: Stage) -> Iterator[str]:
        """Yield the stage's exercise files, and the modules that the student has added."""
        for path in sorted(self._sources[stage.name].rglob("*.py")):
            if self._places.is_students(path, stage):
                yield str(path)
