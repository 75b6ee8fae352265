"""The part of `course verify` that tries a stage's twins, on a lookup table and on honest work."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.files import write
from coursekit.model.fitting import FEWEST_CASES, twin_id
from coursekit.model.outline import Rule, public_files
from coursekit.model.scoring import CaseResult, StageScore, score_stage
from coursekit.run.job import Job, Run
from coursekit.run.supervisor import supervise
from coursestaff.authoring.lookup import AS_A_TABLE
from coursestaff.authoring.reference import answer_names, sources_for
from coursestaff.authoring.twins import read_twins, write_twins

Files = Mapping[str, str]


class TwinProof:
    """A copy of a stage's visible tests, with their twins. Each method returns what is amiss."""

    def __init__(self, course: Course, stage: Stage, listed: list[Rule], folder: Path) -> None:
        self._course, self._stage = course, stage
        self._rules = [rule for rule in listed if not rule.hidden]
        self._exempt = read_twins(stage).exempt
        self._copy = replace(stage, root=folder)
        for path in (course.root / "pyproject.toml", *public_files(stage)):
            target = self._copy.root / path.relative_to(course.root)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        write_twins(stage, self._copy.instructor)
        self._without_twins: dict[str, CaseResult] = {}

    def table(self, reference: Files) -> str:
        """The reference's answers to the visible tests, as a table, must lose every task."""
        answer = (name for name in answer_names(self._stage) if name.endswith(".py"))
        run = self._run({**reference, **{name: reference[name] + AS_A_TABLE for name in answer}})
        if run.problem:
            return f"A table of the visible tests' answers: {run.problem}"
        twinned = {result.rule_id for result in run.complete() if result.hidden}
        granted = {r.id: CaseResult(r.id, "passed") for r in run.complete() if not r.hidden}
        self._without_twins = {
            case: result
            for case, result in granted.items()
            if twin_id(result.rule_id) not in twinned
        }
        run.results |= granted
        kept = [
            str(each.task.number)
            for each in self._score(run).tasks
            if each.fit != "fitted" and str(each.task.number) not in self._exempt
        ]
        if not kept:
            return ""
        return (
            f"A table of the visible tests' answers keeps task {', '.join(kept)}. It must fail "
            f"most of a task's twins, and {FEWEST_CASES} cases. Add swaps to instructor/"
            f"{self._stage.twins.name}, or list the task under [exempt]."
        )

    def honest(self, name: str, files: Files, *, is_right: bool) -> str:
        """No honest answer may look fitted, and a right one must pass every twin."""
        run = self._run(files)
        failed = [r for r in run.complete() if r.hidden and r.status != "passed"]
        if run.problem:
            return f"{name}: {run.problem}"
        if is_right and failed:
            return f"{name} fails the twin {failed[0].id.partition('::')[2]}: {failed[0].message}"
        for each in self._score(run).tasks:
            if each.fit:
                return (
                    f"{name} looks fitted to task {each.task.number}, whose twins are harder than "
                    "its visible tests. Give them inputs of the same kind."
                )
        return ""

    def _run(self, files: Files) -> Run:
        """Run the copy, except for rules that are known by now to have no twin."""
        root = self._copy.root
        stages = tuple(replace(each, root=root) for each in self._course.stages)
        labs = tuple(replace(each, root=root) for each in self._course.labs)
        course = replace(self._course, root=root, stages=stages, labs=labs)
        with tempfile.TemporaryDirectory(prefix="course-") as folder:
            for name, text in files.items():
                write(Path(folder, name), text)
            sources = sources_for(self._course, self._stage, Path(folder))
            return supervise(Job(course, self._copy, sources), known=self._without_twins)

    def _score(self, run: Run) -> StageScore:
        return score_stage(self._stage, run.complete(), listed=self._rules)
