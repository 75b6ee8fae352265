"""Grading a class: on every core, keeping each result as it comes, and never doing one twice."""

import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.handin.answers import AnswerFinder
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.restrictions import Restriction
from coursestaff.autograde import cache
from coursestaff.autograde.folders import as_text
from coursestaff.intake.submissions import find_submissions, one_submission
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.notes import NOTHING_HANDED_IN, OWN_STAGES, SCORED_ZERO
from coursestaff.ledger.out_folder import claim, mirror

_RULES = {rule.value for rule in Restriction}


@dataclass(frozen=True)
class Batch:
    """What to grade, and how.

    Attributes:
        leave_out: Files that are among the submissions but are the instructor's own.
        user: The id of a user to run student code as.
        ids: What is known of the class already, as in `Lms.labels`.
        alone: Whether `submissions` is known to be one student's work.
        tasks: The numbers of the tasks that count, if not all do.
    """

    course: Course
    stages: Sequence[Stage]
    submissions: Path
    out: Path
    jobs: int
    isolated: bool = True
    leave_out: Collection[Path] = ()
    user: int | None = None
    alone: bool = False
    ids: Collection[str] = ()
    tasks: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Marking:
    """One stage of one submission, and the file that will hold its result."""

    stage: Stage
    sources: Path
    result: Path


def grade_class(
    batch: Batch,
    progress: Callable[[int, int], None],
    admit: Callable[[list[Student]], list[Student]] = list,
) -> list[Grade]:
    """Grade everyone.

    Args:
        progress: Is told how many markings are done, and how many are needed.
        admit: Is shown the students before any of their files is written, and may rename them.
    """
    course, out = batch.course, batch.out.resolve()
    for stage in (*course.before(batch.stages[-1]), *batch.stages):
        if not stage.reference.is_dir():
            raise CourseError(f"Grading needs solutions/{stage.name}. Run it in the full course.")
    intake, stored = (
        AnswerFinder(course),
        cache.Cache(out / "cache", course, isolated=batch.isolated),
    )
    handed_in: list[tuple[Grade, list[_Marking]]] = []
    with ExitStack() as stack:
        leave_out = {out, *(path.resolve() for path in batch.leave_out)}
        if batch.alone:
            submissions = one_submission(batch.submissions)
        else:
            submissions = find_submissions(
                batch.submissions, intake.exercises, leave_out, stack, batch.ids
            )
        claim(out, batch.submissions.resolve())
        students = admit([submission.student for submission in submissions])
        for submission, student in zip(submissions, students, strict=True):
            work, sources = submission.work(intake), out / "sources" / student.slug
            mirror(sources, contents := work.contents)
            texts = {path: as_text(content) for path, content in contents.items()}
            markings = [
                _Marking(stage, sources, stored.path(stage, texts))
                for stage in batch.stages
                if any(f"{stage.name}/{name}" in work.files for name in stage.exercises)
            ]
            grade = Grade(student, (), (*work.notes,), (*work.flags,), (*sorted(work.files),))
            handed_in.append((grade, markings))
    stubs = workspace.stubs(course.root)
    mirror(out / "base", {p.removeprefix("stages/"): text.encode() for p, text in stubs.items()})

    needed = {
        m.result: m for _, markings in handed_in for m in markings if not cache.load(m.result)
    }
    if needed:
        _mark_all(batch, list(needed.values()), progress)
    criteria = {stage.name: stage.criteria for stage in batch.stages}
    return [_complete(grade, markings, batch, criteria) for grade, markings in handed_in]


def _mark_all(batch: Batch, needed: list[_Marking], progress: Callable[[int, int], None]) -> None:
    from coursekit.run.pool import workers
    from coursestaff.autograde.marker import mark_and_store
    from coursestaff.autograde.stage_grader import StageGrader
    from coursestaff.sandbox import isolation

    course = batch.course
    secrets = (course.root, batch.submissions, batch.out)
    readable = isolation.system_paths(secrets) if batch.isolated else None
    confinement = isolation.Confinement(readable, course.memory_mb, batch.user)
    progress(0, len(needed))
    with (
        tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder,
        workers(batch.jobs, isolation.bare_environment(), isolation.__name__) as pool,
    ):
        Path(folder).chmod(0o711)
        stages = {marking.stage.name: marking.stage for marking in needed}
        preparing = {
            name: pool.submit(
                StageGrader.prepare, course, stage, Path(folder).resolve(), confinement
            )
            for name, stage in stages.items()
        }
        graders = {name: future.result() for name, future in preparing.items()}
        futures = [
            pool.submit(mark_and_store, graders[m.stage.name], m.sources, m.result) for m in needed
        ]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done, len(needed))


def _complete(
    grade: Grade,
    markings: list[_Marking],
    batch: Batch,
    criteria: Mapping[str, Sequence[Criterion]],
) -> Grade:
    stages = batch.stages
    found: dict[str, StageGrade] = {}
    notes, flags = list(grade.notes), list(grade.flags)
    for marking in markings:
        stored = cache.load(marking.result)
        assert stored is not None, "every marking was stored or has raised"
        found[marking.stage.name] = cache.reweighed(stored[0], criteria[marking.stage.name])
        result = stored[0].only(marking.stage, batch.tasks)
        notes += [f"{result.stage} broke a rule: {line}" for line in stored[1] if line in _RULES]
        flags += [line for line in stored[1] if line not in _RULES]
        if result.on_own_stages:
            notes.append(result.stage + OWN_STAGES)
        if result.forged:
            flags.append(f"{result.stage} tampered with the test runner or its log.")
        if reason := result.reason_for_nothing:
            notes.append(f"{result.stage}{SCORED_ZERO}{reason}")
        missing = [n for n in marking.stage.exercises if f"{result.stage}/{n}" not in grade.files]
        if missing and (result.failures or not batch.tasks):
            notes.append(f"Missing or untouched: {', '.join(missing)}.")
    if grade.files and (absent := [stage.name for stage in stages if stage.name not in found]):
        notes.append(f"{NOTHING_HANDED_IN} for {', '.join(absent)}.")
    results = tuple(found.get(s.name, _nothing(s)).only(s, batch.tasks) for s in stages)
    return replace(grade, stages=results, notes=(*notes,), flags=(*dict.fromkeys(flags),))


def nothing_handed_in(batch: Batch) -> tuple[StageGrade, ...]:
    """Return the results of a student with no submission."""
    return tuple(_nothing(stage).only(stage, batch.tasks) for stage in batch.stages)


def _nothing(stage: Stage) -> StageGrade:
    return StageGrade(stage.name, 0, stage.points)
