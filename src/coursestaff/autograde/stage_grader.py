"""Decides the grade for one stage of one submission."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.loader import Sources
from coursekit.model import workspace
from coursekit.model.completeness import required_rules
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.model.outline import Rule, hidden_tests, suite_files
from coursekit.model.scoring import CaseResult, StageScore, score_stage
from coursekit.run.events import Loops
from coursekit.run.job import Failures, Job
from coursestaff.authoring.reference import answer_names
from coursestaff.autograde.dependencies import stages_needed
from coursestaff.autograde.folders import SuiteCopy, assemble, copy_suite
from coursestaff.ledger.grades import StageGrade
from coursestaff.sandbox.interface import Sandbox

_DIAGNOSES = 8  # A stage's later failures show the line that raised, if one did.

Files = Mapping[str, str]
"""A submission's source, by paths such as `s03_hand/hand.py`."""


@dataclass(frozen=True)
class _Attempt:
    """One scoring of a submission. `loops` are its endless ones, each waited for only once."""

    score: StageScore
    forged: bool
    loops: Loops
    sources: Sources
    review: Review | None

    @property
    def results(self) -> list[CaseResult]:
        return [result for task in self.score.tasks for result in (*task.results, *task.twins)]

    @property
    def passing(self) -> dict[str, CaseResult]:
        return {result.id: result for result in self.results if result.status == "passed"}


@dataclass(frozen=True)
class StageGrader:
    """All that is needed to grade a stage, prepared once for the class.

    Attributes:
        whole: Every test. Its verdicts are used, and only staff read its messages.
        visible: The visible tests alone. What a student reads in their feedback comes from here,
            so from a process that never had the hidden tests.
    """

    course: Course
    stage: Stage
    whole: SuiteCopy
    visible: SuiteCopy
    rules: tuple[Rule, ...]
    stubs: Mapping[str, str]
    sandbox: Sandbox

    @classmethod
    def prepare(cls, course: Course, stage: Stage, folder: Path, sandbox: Sandbox) -> "StageGrader":
        """Copy the suite into `folder`, list its cases, and prove that the reference passes."""
        listed = tuple(required_rules(stage, hidden=True))
        every = suite_files(stage)
        shown = [path for path in every if path not in hidden_tests(stage)]
        whole, visible = (
            _with_cases(
                copy_suite(course, stage, folder / f"{stage.name}-{n}", tests), stage, sandbox
            )
            for n, tests in enumerate((every, shown))
        )
        stubs = workspace.stubs(course.root)
        grader = cls(course, stage, whole, visible, listed, stubs, sandbox)
        answers = {f"{stage.name}/{n}": read_text(stage.reference / n) for n in answer_names(stage)}
        if failures := grader.run(answers).failures:
            raise CourseError(
                f"The reference itself fails {failures[0].id} here, so no grade would be fair. "
                f"{failures[0].for_staff().message} Run `course verify {stage.key}`."
            )
        return grader

    def run(self, files: Files) -> StageGrade:
        """Grade on the earlier references; or on the student's own stages, if that is better."""
        with tempfile.TemporaryDirectory(prefix="course-") as name:
            folder = Path(name)

            def theirs(stages: Sequence[Stage]) -> Sources:
                return {each.name: assemble(self.stubs, each, files, folder) for each in stages}

            answer = theirs([self.stage])
            first = best = self._attempt(self.whole, answer)
            for earlier in self._own_stages_to_try(first.score, files):
                best = self._better_of(best, {**answer, **theirs(earlier)})
            on_own_stages = best.sources is not first.sources
            best = self._with_messages(best)
            review = self._review(best)
        grade = StageGrade.of(best.score, on_own_stages=on_own_stages, forged=best.forged)
        return replace(grade, review=review)

    def _review(self, attempt: _Attempt) -> Review | None:
        """Return the review that came with an attempt, or else run one without the hidden tests."""
        has_checks = any(criterion.check for criterion in self.stage.criteria)
        if not has_checks or attempt.forged or _is_unwritten(attempt.score):
            return None
        if attempt.review:
            return attempt.review
        suite = self.visible
        sandbox = self.sandbox.also_reading(suite.course.root)
        job = Job(suite.course, suite.stage, suite.sources(attempt.sources))
        job = replace(job, loops=attempt.loops, copied=tuple(attempt.sources), review="only")
        return sandbox.run(job).review

    def _own_stages_to_try(self, score: StageScore, files: Files) -> Iterator[list[Stage]]:
        """Yield the sets of the student's earlier stages that might raise this score."""
        handed_in = {path.partition("/")[0] for path in files}
        earlier = [
            s
            for s in self.course.before(self.stage)
            if s in self.course.graded and s.name in handed_in
        ]
        if not earlier or self.stage.reference_only or score.passed or _is_unwritten(score):
            return
        needed = stages_needed(self.stage, earlier, files)
        if 0 < len(needed) < len(earlier):
            yield needed
        yield earlier

    def _better_of(self, best: _Attempt, sources: Sources) -> _Attempt:
        """Return an attempt on `sources` if it scores more than `best`, and `best` if not."""
        if best.score.passed or best.forged:
            return best
        # It can do better only if something that failed now passes, so try just those first.
        quick = self._attempt(self.whole, sources, best.loops, best.passing, tried_alone="none")
        if quick.score.score <= best.score.score:
            return replace(best, forged=True) if quick.forged else best
        full = self._attempt(self.whole, sources, quick.loops)
        return full if full.score.score > best.score.score else best

    def _with_messages(self, attempt: _Attempt) -> _Attempt:
        """If a visible test did not pass, take all their results from a run of them alone."""
        results = attempt.results
        if all(result.hidden or result.status == "passed" for result in results):
            return attempt
        hidden = {result.id: result for result in results if result.hidden}
        alone = self._attempt(
            self.visible, attempt.sources, attempt.loops, hidden, tried_alone="all"
        )
        return replace(alone, forged=alone.forged or attempt.forged)

    def _attempt(
        self,
        suite: SuiteCopy,
        answer: Sources,
        loops: Loops = frozenset(),
        assumed: Mapping[str, CaseResult] | None = None,
        tried_alone: Failures = "hidden",
    ) -> _Attempt:
        """Run a suite, except for the cases whose results are `assumed`.

        `tried_alone` are the failures whose messages someone may read.
        """
        assumed = assumed or {}
        sandbox = self.sandbox.also_reading(suite.course.root)
        job = Job(suite.course, suite.stage, suite.sources(answer))
        # Each run has its own copy, so a file that one writes can tell the next nothing.
        diagnoses = _DIAGNOSES if suite is self.visible else 0
        job = replace(job, loops=loops, copied=tuple(answer), diagnoses=diagnoses)
        job = replace(job, tried_alone=tried_alone)
        job = replace(job, review="always" if suite is self.visible else "if passed")
        run = sandbox.run(
            job, known={case: assumed[case] for case in suite.cases if case in assumed}
        )
        others = [] if run.tampered else [assumed[c] for c in assumed if c not in suite.cases]
        results = [*run.complete(suite.cases), *others]
        score = score_stage(self.stage, results, missing=run.missing, listed=self.rules)
        loops |= {loop for loop in run.loops if f".{self.stage.name}." in loop[0]}
        # A review with no words in it cannot carry a hidden test's.
        review = run.review if suite is self.visible or run.review == Review() else None
        return _Attempt(score, run.forged or bool(run.tampered), loops, answer, review)


def _with_cases(suite: SuiteCopy, stage: Stage, sandbox: Sandbox) -> SuiteCopy:
    job = Job(suite.course, suite.stage, suite.sources({stage.name: stage.reference}))
    run = sandbox.also_reading(suite.course.root, stage.reference).rehearse(job)
    return replace(suite, cases=tuple(run.cases))


def _is_unwritten(score: StageScore) -> bool:
    visible = (result for task in score.tasks for result in task.results if not result.hidden)
    return not score.score and all(result.status != "failed" for result in visible)
