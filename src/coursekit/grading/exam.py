"""Marking one stage of one submission."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit import workspace
from coursekit.course import Course, Stage
from coursekit.errors import CourseError
from coursekit.files import read_text, walk, write
from coursekit.grading.isolation import Confinement
from coursekit.grading.leaning import leaned_on
from coursekit.grading.results import StageGrade
from coursekit.loader import Sources, folders_in
from coursekit.outline import Rule, rules
from coursekit.running.supervisor import Job, supervise
from coursekit.scoring import Result, StageScore, score_stage


@dataclass(frozen=True)
class Paper:
    """The visible or the hidden half of a suite, in a folder with only the earlier references.

    The halves run in separate processes, so what a student reads in their feedback comes from
    one that never had the hidden tests.
    """

    course: Course
    stage: Stage
    cases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exam:
    """All that is needed to mark a stage, prepared once for the class.

    Attributes:
        whole: Both halves as one paper, for trial runs whose results nobody reads.
    """

    course: Course
    stage: Stage
    papers: tuple[Paper, ...]
    whole: Paper
    rules: tuple[Rule, ...]
    confinement: Confinement


def set_exam(course: Course, stage: Stage, folder: Path, confinement: Confinement) -> Exam:
    """Lay out a stage's papers, list their cases, and prove that the reference passes them."""
    listed = tuple(rules(stage))
    papers = []
    halves = {rule.hidden for rule in listed}
    for number, parts in enumerate([*({half} for half in sorted(halves)), halves]):
        paper = _lay_out(course, stage, folder / f"{stage.name}-{number}", parts)
        sources = folders_in(paper.course.root / "solutions") | {stage.name: stage.reference}
        # This run is not confined, so that pytest can cache the compiled tests for all the rest.
        run = supervise(Job(paper.course, paper.stage, sources))
        papers.append(replace(paper, cases=tuple(run.cases)))
    exam = Exam(course, stage, tuple(papers[:-1]), papers[-1], listed, confinement)
    answers = {
        f"{stage.name}/{name}": read_text(stage.reference / name) for name in stage.exercises
    }
    for failure in mark(exam, answers).failures:
        raise CourseError(
            f"The reference itself fails {failure.id} here, so no grade would be fair. "
            f"{failure.message} Run `course verify {stage.number}`."
        )
    return exam


def mark(exam: Exam, files: Mapping[str, str]) -> StageGrade:
    """Mark on top of the earlier references; or on the student's own stages, if that is better."""
    name = exam.stage.name
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        Path(folder).chmod(0o711)
        answer = {name: _assemble(exam.course, exam.stage, files, Path(folder))}
        loops: set[tuple[str, int]] = set()
        score, forged, results = _sit(exam, answer, loops)
        grade = StageGrade.of(score, on_own_stages=False, forged=forged)
        theirs = {path.partition("/")[0] for path in files}
        earlier = [s for s in exam.course.graded if s.name < name and s.name in theirs]
        unwritten = all(f.status == "todo" for f in grade.failures if not f.hidden)
        if score.passed or not earlier or exam.stage.reference_only:
            return grade
        if unwritten and not score.score:
            return grade
        own = {s.name: _assemble(exam.course, s, files, Path(folder)) for s in earlier}
        needed = leaned_on(exam.stage, earlier, files)
        mixes = [{s.name: own[s.name] for s in needed}] if 0 < len(needed) < len(earlier) else []
        for mix in (*mixes, own):
            # It can do better only if something that failed now passes, so try just those first.
            passed = [result for result in results if result.status == "passed"]
            if score.passed or _sit(exam, answer | mix, loops, passed)[0].score <= score.score:
                continue
            attempt = _sit(exam, answer | mix, loops)
            if attempt[0].score > score.score:
                score, forged_too, results = attempt
                grade = StageGrade.of(score, on_own_stages=True, forged=forged or forged_too)
        return grade


def _sit(
    exam: Exam, answer: Sources, loops: set[tuple[str, int]], assumed: list[Result] | None = None
) -> tuple[StageScore, bool, list[Result]]:
    """Run the papers; or, as a trial, just the cases whose results are not `assumed`.

    `loops` gathers this stage's endless loops, so that each is waited for only once.
    """
    known = {result.id: result for result in assumed or ()}
    results: list[Result] = []
    forged = False
    for paper in exam.papers if assumed is None else (exam.whole,):
        confinement = exam.confinement
        if confinement.readable is not None:
            readable = (*confinement.readable, paper.course.root, *answer.values())
            confinement = replace(confinement, readable=readable)
        sources = {**folders_in(paper.course.root / "solutions"), **answer}
        job = Job(paper.course, paper.stage, sources, confinement, loops=frozenset(loops))
        run = supervise(job, known=known)
        loops |= {loop for loop in run.loops if f".{exam.stage.name}." in loop[0]}
        forged = forged or run.forged
        results += run.complete(paper.cases)
    return score_stage(exam.stage, results, listed=exam.rules), forged, results


def _lay_out(course: Course, stage: Stage, root: Path, halves: set[bool]) -> Paper:
    """Copy out a suite. `halves` holds False for its visible tests and True for its hidden ones."""
    secret = stage.suite / "instructor"
    files = [course.root / "pyproject.toml"]
    files += (path for s in course.stages if s.name < stage.name for path in walk(s.reference))
    for path in walk(stage.suite):
        is_test = path.parent in (stage.suite, secret) and path.name.startswith("test_")
        if is_test:
            files += [path] * ((path.parent == secret) in halves)
        elif not path.is_relative_to(secret) or (True in halves and path.match("instructor/*.py")):
            files.append(path)
    for path in files:
        target = root / path.relative_to(course.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    moved = tuple(replace(each, root=root) for each in course.stages if each.name <= stage.name)
    return Paper(replace(course, root=root, stages=moved), moved[-1])


def _assemble(course: Course, stage: Stage, files: Mapping[str, str], parent: Path) -> Path:
    """Write a stage's folder: the student's files, the course's given ones, stubs for the rest."""
    folder, stubs = parent / stage.name, workspace.stubs(course.root)
    for name in stage.exercises:
        write(folder / name, stubs[f"stages/{stage.name}/{name}"])
    for path, text in files.items():
        if path.startswith(f"{stage.name}/"):
            write(parent / path, text)
    for given in walk(stage.reference):
        if (name := given.relative_to(stage.reference).as_posix()) not in stage.exercises:
            write(folder / name, given.read_bytes())
    return folder
