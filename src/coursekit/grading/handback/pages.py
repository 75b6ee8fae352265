"""The feedback pages and the class report."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from markupsafe import Markup

from coursekit.course import Course, Stage
from coursekit.grading.handback.adjustments import describe
from coursekit.grading.handback.listings import listings
from coursekit.grading.handback.summary import distribution, troubles
from coursekit.grading.results import Failure, Grade, StageGrade
from coursekit.grading.templating import environment
from coursekit.outline import rules
from coursekit.scoring import CaseResult


class Pages:
    """Renders the pages for one grading."""

    def __init__(self, course: Course, stages: Sequence[Stage]) -> None:
        self._stages = {stage.name: stage for stage in stages}
        self._maximum = sum(stage.points for stage in stages)
        self._rules = {
            stage.name: [(rule, CaseResult(rule.id, "passed").sentence) for rule in rules(stage)]
            for stage in stages
        }
        self._templates = environment(Path(__file__).with_name("templates"))
        self._templates.globals.update(
            course=course, stages=self._stages, maximum=self._maximum, describe=describe
        )
        # Many students have the very same result for a task, most often full marks.
        self._task = lru_cache(maxsize=1024)(self._render_task)

    def feedback(self, grade: Grade) -> str:
        """Return one student's page. It is not given their flags, or anyone else's grade."""
        return self._templates.get_template("feedback.html").render(
            who=grade.student.key,
            total=grade.total,
            notes=grade.notes,
            adjustments=grade.adjustments,
            results=[(r, grade.points(r), self._tasks(r)) for r in grade.stages],
        )

    def _tasks(self, result: StageGrade) -> Iterator[Markup]:
        for number, score in enumerate(result.tasks, 1):
            failures = tuple(failure for failure in result.failures if failure.task == number)
            yield self._task(result.stage, number, score, failures)

    def _render_task(
        self, stage: str, number: int, score: float, failures: tuple[Failure, ...]
    ) -> Markup:
        failed = {failure.id for failure in failures}
        passed = [
            (sentence, rule.hidden)
            for rule, sentence in self._rules[stage]
            if rule.task == number and rule.id not in failed
        ]
        task = self._stages[stage].tasks[number - 1]
        template = self._templates.get_template("task.html")
        return Markup(template.render(task=task, score=score, failures=failures, passed=passed))

    def report(self, grades: Sequence[Grade], sources: Path, remarks: list[str]) -> Iterator[str]:
        """Yield the report piece by piece, so that the class's code is never all in memory."""
        by_stage = [
            distribution(
                stage.heading,
                [g.points(r) for g in grades for r in g.stages if r.stage == name and r.handed_in],
                stage.points,
            )
            for name, stage in self._stages.items()
        ]
        tasks, failed_rules = troubles(self._stages, grades)
        return self._templates.get_template("report.html").generate(
            grades=grades,
            overall=distribution("Total", [grade.total for grade in grades], self._maximum),
            by_stage=by_stage,
            tasks=tasks,
            rules=failed_rules,
            remarks=remarks,
            listings=partial(listings, sources),
        )
