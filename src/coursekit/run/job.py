"""A suite to run, and what came of running it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from coursekit.feedback.replay.recording import CaseToRecord, Recording
from coursekit.loader import Sources
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.scoring import CaseResult
from coursekit.run import events

Failures = Literal["all", "hidden", "none"]

QUIET = [
    "--import-mode=importlib",
    "--disable-plugin-autoload",
    "--noconftest",
    "--capture=sys",
    "--override-ini=addopts=",
    *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging", "warnings")),
    *(f"-pno:{name}" for name in ("doctest", "junitxml", "pastebin", "unittest", "terminal")),
    *(f"-pno:{name}" for name in ("unraisableexception", "threadexception", "debugging")),
]
"""Options for a pytest run that prints nothing and loads only what a suite needs."""


@dataclass(frozen=True)
class Job:
    """A suite, and the code to run it on.

    Attributes:
        prepare: Called first in the child, with its scratch folder. It must be picklable.
        copied: Stages to run from a copy in the scratch folder, where they may write files.
        diagnoses: How many failing rules to trace, to find their place and cause.
        tried_alone: Which failures to try on fresh imports too. That changes only their messages.
        replay: A case to record step by step. The run ends with it.
        review: When to review the design: "only" is in place of the tests.
        stop_at_failure: For callers that need only to know whether anything fails.
        locked: Whether to leave out the tests of the second part.
        loops: The module and line of loops known to be endless, which are stopped sooner.
        own_cases: Picklable functions to call, by name, in place of the tests. Each is given the
            job, guards the code that it runs, and returns the message of its result.
    """

    course: Course
    stage: Stage
    sources: Sources
    prepare: Callable[[Path], None] | None = None
    stop_at_failure: bool = False
    loops: events.Loops = frozenset()
    copied: tuple[str, ...] = ()
    diagnoses: int = 0
    tried_alone: Failures = "all"
    replay: CaseToRecord | None = None
    review: Literal["never", "if passed", "always", "only"] = "never"
    own_cases: Mapping[str, Callable[["Job"], str]] | None = None
    locked: bool = False


@dataclass
class Run:
    """What came of a job, built up from its events.

    Attributes:
        cases: The id of every case that was collected.
        began: Whether the latest process got as far as the student's code.
        current: The case that has started and not ended.
        problem: Why some cases have no result, if any have none.
        printed: What the student's files printed as they were imported.
        forged: Whether something other than the runner wrote to the runner's log.
        tampered: How the code under test changed the runner, if it did.
        loops: The loops that had to be stopped.
        recording: The steps of the case that the job asked to replay.
    """

    results: dict[str, CaseResult] = field(default_factory=dict)
    cases: list[str] = field(default_factory=list)
    began: bool = False
    current: str | None = None
    finished: bool = False
    problem: str = ""
    printed: str = ""
    forged: bool = False
    tampered: str = ""
    recording: Recording = field(default_factory=Recording)
    review: Review | None = None
    loops: events.Loops = frozenset()

    def record(self, event: events.Event) -> None:
        """Take in one event. The first word on a case stands."""
        match event:
            case events.SetUpFailed(reason) if not self.began:
                raise CourseError(reason)
            case events.Began():
                self.began = True
            case events.Collected(cases, error, printed):
                self.printed = printed
                self.cases = self.cases or list(cases)
                self.problem = error and f"The tests could not be loaded. {error}"
            case events.CaseStarted(case) if case not in self.results:
                self.current = case
            case events.CaseEnded(result, loops):
                self.results.setdefault(result.id, result)
                self.current = None
                self.loops = self.loops.union(loops)
            case events.Diagnosed(result):
                if self.results.get(result.id, result).status == result.status == "failed":
                    self.results[result.id] = result
            case events.Finished(tampered, review, recording):
                self.finished, self.review = True, review
                self.recording = recording or Recording()
                if tampered:
                    self.tampered = tampered
                    self.results.clear()
                    self.problem = (
                        f"Your code changed how the tests are run ({tampered}), so no test "
                        "counts. Take that out."
                    )

    def stop(self, reason: str) -> bool:
        """Note that the process was lost. Return whether a case took the blame."""
        case, self.current = self.current, None
        if case is None:
            self.problem = self.problem or f"{reason} It happened before any test could start."
        else:
            self.results[case] = CaseResult(case, "failed", reason)
        return case is not None

    def complete(self, expected: Collection[str] | None = None) -> list[CaseResult]:
        """Return a result for every expected case. One that gave none has failed."""
        ids = self.cases if expected is None else expected
        return [self.results.get(i) or CaseResult(i, "failed", self.missing.message) for i in ids]

    @property
    def missing(self) -> CaseResult:
        """The result for a test that never reported."""
        return CaseResult("", "failed", self.problem or "This test gave no result.")
