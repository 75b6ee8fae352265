"""Grading a class: on every core, keeping each result as it comes, and never doing one twice."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.handin.notes import Note
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursestaff.autograde import cache
from coursestaff.autograde.folders import as_text
from coursestaff.autograde.too_new import held_if_too_new
from coursestaff.ledger.facts import Delivery
from coursestaff.ledger.grades import Grade, StageGrade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.out_folder import read_folder
from coursestaff.ledger.stored import CachedResult
from coursestaff.sandbox.interface import Wanted


@dataclass(frozen=True)
class Machine:
    """How student code is run.

    Attributes:
        progress: Is told how many stages are done and how many are needed, first before any runs.
        trusts_unisolated: Whether a stored result from a run without isolation will do.
    """

    jobs: int
    sandbox: Wanted = "auto"
    progress: Callable[[int, int], None] = lambda done, needed: None
    trusts_unisolated: bool = False


@dataclass(frozen=True)
class Counted:
    """The stages of an assignment, and the numbers of the tasks that count, if not all do."""

    stages: tuple[Stage, ...]
    tasks: tuple[int, ...] = ()

    @property
    def nothing(self) -> tuple[StageGrade, ...]:
        """The results of a student with no submission."""
        return tuple(StageGrade(s.name, 0, s.points).only(s, self.tasks) for s in self.stages)


@dataclass(frozen=True)
class _Piece:
    """One stage of one attempt, and the file that will hold its result."""

    stage: Stage
    sources: Path
    result: Path


class Autograder:
    """Gives attempts their results from today's tests. `anew` counts the stages that had to run."""

    def __init__(self, course: Course, machine: Machine) -> None:
        self._course, self._machine = course, machine
        self.cache, self.anew = cache.Cache(course), 0

    def grades(self, out: Path, counted: Counted, deliveries: Sequence[Delivery]) -> list[Grade]:
        """Return the tests' grade for each of these, whose files are kept in `out`."""
        for stage in (*self._course.before(counted.stages[-1]), *counted.stages):
            if not stage.reference.is_dir():
                raise CourseError(f"Grading needs solutions/{stage.name}. Use the full course.")
        pieces = [self._pieces(out.resolve(), counted, each) for each in deliveries]
        needed = {p.result: p for own in pieces for p in own if not cache.load(p.result)}
        if needed:
            self._run_all(out, list(needed.values()))
        obstacle = self._try_newest_python(out, (piece for own in pieces for piece in own))
        pairs = zip(deliveries, pieces, strict=True)
        return [_complete(delivery, own, counted, obstacle) for delivery, own in pairs]

    def _try_newest_python(self, out: Path, pieces: Iterable[_Piece]) -> str:
        """Run in WebAssembly what may have failed for want of its Python, or return why not.

        This does not ask which Python the student has, so any grader gives the same score.
        """
        again = {p.result: p for p in pieces if _stored(p).wants_newest}
        if again:
            in_wasm = Autograder(self._course, replace(self._machine, sandbox="wasm"))
            try:
                in_wasm._run_all(out, list(again.values()))
            except CourseError as error:
                return f"WebAssembly has a newer one, but failed: {error}"
        return ""

    def _pieces(self, out: Path, counted: Counted, delivery: Delivery) -> list[_Piece]:
        machine, sources = self._machine, out / "attempts" / delivery.content
        texts = {path: as_text(content) for path, content in read_folder(sources).items()}
        if missing := sorted(set(delivery.files) - texts.keys()):
            raise CourseError(
                f"{sources / missing[0]} is missing. Restore it, or give its download again."
            )
        pieces = []
        for stage in (each for each in counted.stages if has_work(delivery, each)):
            result = out / "cache" / self.cache.name(stage, texts, isolated=True)
            unisolated = out / "cache" / self.cache.name(stage, texts, isolated=False)
            if machine.sandbox == "none" or (machine.trusts_unisolated and cache.load(unisolated)):
                result = unisolated
            else:
                unisolated.unlink(missing_ok=True)  # A later run must not go back to it.
            is_named = machine.sandbox in ("native", "wasm")
            if is_named and (stored := cache.load(result)) and stored.sandbox != machine.sandbox:
                result.unlink()
            pieces.append(_Piece(stage, sources, result))
        return pieces

    def _run_all(self, out: Path, needed: list[_Piece]) -> None:
        from coursestaff.autograde.stage_grader import StageGrader
        from coursestaff.autograde.worker import grade_and_store
        from coursestaff.sandbox.choice import choose
        from coursestaff.sandbox.temporary import private_folder

        course, machine = self._course, self._machine
        machine.progress(0, len(needed))
        sandbox = choose(machine.sandbox, course, [out])
        with private_folder() as folder, sandbox.workers(machine.jobs) as pool:
            stages = {piece.stage.name: piece.stage for piece in needed}
            preparing = {
                name: pool.submit(StageGrader.prepare, course, stage, folder, sandbox)
                for name, stage in stages.items()
            }
            graders = {name: future.result() for name, future in preparing.items()}
            futures = [
                pool.submit(grade_and_store, graders[p.stage.name], p.sources, p.result)
                for p in needed
            ]
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                self.anew += 1
                machine.progress(done, len(needed))


def has_work(delivery: Delivery, stage: Stage) -> bool:
    """Whether any of a stage's exercise files was handed in."""
    return any(f"{stage.name}/{name}" in delivery.files for name in stage.exercises)


def _stored(piece: _Piece) -> CachedResult:
    stored = cache.load(piece.result)
    assert stored is not None, "every result was stored or has raised"
    return stored


def _complete(delivery: Delivery, pieces: list[_Piece], counted: Counted, obstacle: str) -> Grade:
    found: dict[str, StageGrade] = {}
    notes, flags = list(delivery.notes), list(delivery.flags)
    for piece in pieces:
        stored = _stored(piece)
        result = cache.reweighed(stored.grade, piece.stage.criteria).only(
            piece.stage, counted.tasks
        )
        result = held_if_too_new(result, stored, delivery.python, obstacle)
        found[result.stage] = result
        # A module of a newer Python looks like a package, which the rules forbid.
        if not any(reason.kind is GradeNote.NEWER_PYTHON for reason in result.held):
            notes += stored.notes
        flags += stored.flags
        if result.on_own_stages:
            notes.append(Note(GradeNote.OWN_STAGES, stage=result.stage))
        if result.forged:
            flags.append(Note(GradeNote.TAMPERED, stage=result.stage))
        if not result.held and (reason := result.reason_for_nothing):
            notes.append(Note(GradeNote.SCORED_ZERO, stage=result.stage, detail=reason))
        missing = [n for n in piece.stage.exercises if f"{result.stage}/{n}" not in delivery.files]
        if missing and (result.failures or not counted.tasks):
            notes.append(Note(GradeNote.MISSING_FILES, tuple(missing)))
    if delivery.files and (absent := [s.name for s in counted.stages if s.name not in found]):
        notes.append(Note(GradeNote.MISSING_STAGES, tuple(absent)))
    results = tuple(found.get(blank.stage, blank) for blank in counted.nothing)
    return Grade(delivery.sender, results, (*notes,), (*dict.fromkeys(flags),), delivery.files)
