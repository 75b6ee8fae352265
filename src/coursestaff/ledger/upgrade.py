"""Makes a ledger for a folder in version 1, which kept only its last results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.handin.notes import FileNote, Note
from coursekit.model.course import key_of
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.records import read_record
from coursestaff.ledger.facts import LEDGER, Delivery, Ledger, ListedStudent, ReportedTime
from coursestaff.ledger.grades import GRADING_MARKER, Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.options import Options
from coursestaff.ledger.out_folder import store_content
from coursestaff.ledger.standings import Standing, Standings
from coursestaff.ledger.stored import read_results

_REMEDY = "Restore it, or give your download and sheets to a new --out folder."
_BEFORE = "before-upgrade"
_RECORDS = ("submissions.json", "policy.json", "unfinished.json")
_RESULTS = ("grades.csv", "gradebook.csv", "results.json")
# The other notes are about results, and are worked out again.
_OF_THE_FILES = {*FileNote, GradeNote.AS_WRITTEN, GradeNote.SAME_NAME}


@dataclass(frozen=True)
class _Submissions:
    submissions: list[Grade]


@dataclass(frozen=True)
class _Lateness:
    due: str = ""
    percent: float = 0
    time_zone: str = ""


@dataclass(frozen=True)
class _Policy:
    late: _Lateness
    roster: list[ListedStudent]
    gradebook: list[ListedStudent]


@dataclass(frozen=True)
class _Design:
    percents: dict[str, float]


@dataclass(frozen=True)
class _Unfinished:
    students: list[str]


def upgraded(out: Path) -> tuple[Ledger, list[str]]:
    """Return the facts that a folder's results imply, and what to tell the instructor."""
    if (out / "attempts.csv").exists() and (out / GRADING_MARKER).exists():
        raise CourseError(f"{out / LEDGER} is missing. {_REMEDY}")
    stored = read_record(out / "submissions.json", _Submissions, _REMEDY, version=2)
    results = read_results(out / "results.json")
    final = results.students if results else ()
    handed_in = stored.submissions if stored else [g for g in final if g.has_own_submission]
    if not handed_in:
        return Ledger(), []
    policy = read_record(out / "policy.json", _Policy, _REMEDY) or _Policy(_Lateness(), [], [])
    graded = handed_in[0].stages
    design = read_record(out / "design.json", _Design, _REMEDY, version=2) or _Design({})
    ledger = Ledger(
        options=Options(
            stages=",".join(key_of(result.stage) for result in graded),
            tasks=",".join(map(str, graded[0].counted)) or None,
            due=policy.late.due or None,
            late_penalty=policy.late.percent or None,
            time_zone=policy.late.time_zone or None,
            design=max(design.percents.get(result.stage, 0) for result in graded) or None,
        ),
        deliveries=[_delivery(out, grade) for grade in handed_in],
        roster=policy.roster,
        gradebook=policy.gradebook,
        worksheet_times=worksheet_times(policy.gradebook),
        keys=[grade.student.key for grade in final or handed_in],
    )
    if (out / "gradebook.csv").exists():
        listed = {row.submission for row in policy.gradebook}
        sent = (g for g in final if not listed or g.student.lms or g.student.key in listed)
        ledger.uploaded = {g.student.key: [] for g in sent if g.total and not g.pending}
    Standings({grade.student.key: Standing.of(grade) for grade in final}).save(out)
    stopped = read_record(out / "unfinished.json", _Unfinished, "Delete it.")
    remark = "An earlier run was stopped before it had graded its download. Give that again."
    return ledger, [remark] if stopped else []


def copy_old_results(out: Path) -> list[str]:
    """Before a folder's first ledger is saved, keep what version 1 had. Say where."""
    found = [out / name for name in (*_RECORDS, *_RESULTS) if (out / name).exists()]
    if not found or (out / LEDGER).exists():
        return []
    for path in found:
        write(out / _BEFORE / path.name, path.read_bytes())
    return [f"This folder is from an earlier release. Its results are kept in {out / _BEFORE}."]


def remove_old_records(out: Path) -> None:
    """Once the ledger is saved, remove the files that it replaces."""
    for name in _RECORDS:
        if (out / _BEFORE / name).exists():
            (out / name).unlink(missing_ok=True)


def worksheet_times(rows: Sequence[ListedStudent]) -> list[ReportedTime]:
    """Return what a gradebook says of when its students handed in."""
    timed = (row for row in rows if row.handed_in_at)
    return [ReportedTime(("", r.identifiers[0]), r.handed_in_at, late=r.late) for r in timed]


def _delivery(out: Path, grade: Grade) -> Delivery:
    folder = out / "sources" / grade.student.slug
    paths = {path.relative_to(folder).as_posix(): path for path in walk(folder)}
    if missing := sorted(set(grade.files) - paths.keys()):
        raise CourseError(f"{folder / missing[0]} is missing. {_REMEDY}")
    saved = max((path.stat().st_mtime for path in paths.values()), default=0)
    return Delivery(
        sender=replace(grade.student, slug=""),
        content=store_content(out, {name: path.read_bytes() for name, path in paths.items()}),
        files=grade.files,
        notes=_about_files(grade.notes),
        flags=_about_files(grade.flags),
        inherited=True,
        first_saved=(saved, 0),
        last_saved=(saved, 0),
    )


def _about_files(notes: Sequence[Note]) -> tuple[Note, ...]:
    return tuple(note for note in notes if note.kind in _OF_THE_FILES)
