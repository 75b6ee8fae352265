"""Grading a class: on every core, keeping each result as it comes, and never doing one twice."""

import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.notes import Note
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursestaff.autograde import cache
from coursestaff.autograde.folders import as_text
from coursestaff.intake.submissions import find_submissions, one_submission
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.out_folder import claim, mirror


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
class _Piece:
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
        progress: Is told how many pieces are done, and how many are needed.
        admit: Is shown the students before any of their files is written, and may rename them.
    """
    course, out = batch.course, batch.out.resolve()
    for stage in (*course.before(batch.stages[-1]), *batch.stages):
        if not stage.reference.is_dir():
            raise CourseError(f"Grading needs solutions/{stage.name}. Run it in the full course.")
    finder, stored = (
        AnswerFinder(course),
        cache.Cache(out / "cache", course, isolated=batch.isolated),
    )
    handed_in: list[tuple[Grade, list[_Piece]]] = []
    with ExitStack() as stack:
        leave_out = {out, *(path.resolve() for path in batch.leave_out)}
        if batch.alone:
            submissions = one_submission(batch.submissions)
        else:
            submissions = find_submissions(
                batch.submissions, finder.exercises, leave_out, stack, batch.ids
            )
        claim(out, batch.submissions.resolve())
        students = admit([submission.student for submission in submissions])
        for submission, student in zip(submissions, students, strict=True):
            work, sources = submission.work(finder), out / "sources" / student.slug
            mirror(sources, contents := work.contents)
            texts = {path: as_text(content) for path, content in contents.items()}
            pieces = [
                _Piece(stage, sources, stored.path(stage, texts))
                for stage in batch.stages
                if any(f"{stage.name}/{name}" in work.files for name in stage.exercises)
            ]
            grade = Grade(student, (), (*work.notes,), (*work.flags,), (*sorted(work.files),))
            handed_in.append((grade, pieces))
    stubs = workspace.stubs(course.root)
    mirror(out / "base", {p.removeprefix("stages/"): text.encode() for p, text in stubs.items()})

    needed = {p.result: p for _, pieces in handed_in for p in pieces if not cache.load(p.result)}
    if needed:
        _run_all(batch, list(needed.values()), progress)
    criteria = {stage.name: stage.criteria for stage in batch.stages}
    return [_complete(grade, pieces, batch, criteria) for grade, pieces in handed_in]


def _run_all(batch: Batch, needed: list[_Piece], progress: Callable[[int, int], None]) -> None:
    from coursekit.run.pool import workers
    from coursestaff.autograde.stage_grader import StageGrader
    from coursestaff.autograde.worker import grade_and_store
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
        stages = {piece.stage.name: piece.stage for piece in needed}
        preparing = {
            name: pool.submit(
                StageGrader.prepare, course, stage, Path(folder).resolve(), confinement
            )
            for name, stage in stages.items()
        }
        graders = {name: future.result() for name, future in preparing.items()}
        futures = [
            pool.submit(grade_and_store, graders[p.stage.name], p.sources, p.result) for p in needed
        ]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done, len(needed))


def _complete(
    grade: Grade,
    pieces: list[_Piece],
    batch: Batch,
    criteria: Mapping[str, Sequence[Criterion]],
) -> Grade:
    stages = batch.stages
    found: dict[str, StageGrade] = {}
    notes, flags = list(grade.notes), list(grade.flags)
    for piece in pieces:
        stored = cache.load(piece.result)
        assert stored is not None, "every result was stored or has raised"
        found[piece.stage.name] = cache.reweighed(stored.grade, criteria[piece.stage.name])
        result = stored.grade.only(piece.stage, batch.tasks)
        notes += stored.notes
        flags += stored.flags
        if result.on_own_stages:
            notes.append(Note(GradeNote.OWN_STAGES, stage=result.stage))
        if result.forged:
            flags.append(Note(GradeNote.TAMPERED, stage=result.stage))
        if reason := result.reason_for_nothing:
            notes.append(Note(GradeNote.SCORED_ZERO, stage=result.stage, detail=reason))
        missing = [n for n in piece.stage.exercises if f"{result.stage}/{n}" not in grade.files]
        if missing and (result.failures or not batch.tasks):
            notes.append(Note(GradeNote.MISSING_FILES, tuple(missing)))
    if grade.files and (absent := [stage.name for stage in stages if stage.name not in found]):
        notes.append(Note(GradeNote.MISSING_STAGES, tuple(absent)))
    results = tuple(found.get(s.name, _nothing(s)).only(s, batch.tasks) for s in stages)
    return replace(grade, stages=results, notes=(*notes,), flags=(*dict.fromkeys(flags),))


def nothing_handed_in(batch: Batch) -> tuple[StageGrade, ...]:
    """Return the results of a student with no submission."""
    return tuple(_nothing(stage).only(stage, batch.tasks) for stage in batch.stages)


def _nothing(stage: Stage) -> StageGrade:
    return StageGrade(stage.name, 0, stage.points)
