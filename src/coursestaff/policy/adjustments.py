"""Applies the instructor's own points and comments to the grades."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.handin.notes import Note
from coursekit.model.files import walk
from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Adjustment, Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.policy import holds
from coursestaff.policy.adjustment_sheets import AdjustmentRow, students_in
from coursestaff.policy.members import Finder, Member, either
from coursestaff.policy.teams import Teams
from coursestaff.sheets.spreadsheets import quoted


@dataclass
class Assigned:
    """Rows by the member whom they adjust.

    Attributes:
        in_doubt: Those whom a row may be meant for. Their grades wait until it is put right.
    """

    rows: dict[Member, list[AdjustmentRow]] = field(default_factory=lambda: defaultdict(list))
    in_doubt: set[Member] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)


def subject(finder: Finder, row: AdjustmentRow) -> object:
    """Return whose grade a row adjusts, and which part of it."""
    found = finder.match(row.student, row.identifiers)
    return found[0] if len(found) == 1 else row.student.casefold(), row.stage


def assign(rows: Sequence[AdjustmentRow], finder: Finder, stages: Sequence[str]) -> Assigned:
    """Find the student of each row, and say why any row does not apply."""
    done = Assigned()
    for row in rows:
        found = finder.match(row.student, row.identifiers)
        same = replace(row, student="")
        if not found:
            reason = "no student has that name. Copy it from grades.csv, or give --roster."
        elif len(found) > 1:
            reason = f"it could be for {either(found)}, whose grades wait. Write just one of them."
            done.in_doubt.update(found)
        elif row.stage and row.stage not in stages:
            reason = f"{row.stage} is not graded here."
        elif any(
            replace(r, student="") == same and r.file != row.file for r in done.rows[found[0]]
        ):
            reason = f"another file has the same row as {row.file}, and it counts once."
        else:
            done.rows[found[0]].append(row)
            continue
        done.remarks.append(f"Adjustment for {quoted(row.student)} not applied: {reason}")
    if rows:
        applied = f"Applied {len(rows) - len(done.remarks)} of {len(rows)} adjustments."
        files = sorted({row.file for row in rows} - {""})
        done.remarks.insert(0, f"{applied} They are from {', '.join(files)}." if files else applied)
    return done


def adjusted(
    grades: Mapping[Member, Grade], assigned: Assigned, teams: Teams
) -> dict[Member, Grade]:
    """Return the grades with their adjustments. One for an LMS's group is for all its members."""
    done = {}
    for member, grade in grades.items():
        group = teams.groups.get(member)
        rows = [*(assigned.rows[group] if group else ()), *assigned.rows[member]]
        changes = tuple(_adjustment(row, grade) for row in rows if row.comment or not row.excused)
        grade = replace(grade, adjustments=changes)
        if grade.excused or any(row.excused for row in rows):
            grade = replace(grade, excused=True, slip_days=0).with_note(Note(GradeNote.EXCUSED))
        if member in assigned.in_doubt:
            grade = replace(grade, pending=(*grade.pending, "An adjustment may be meant for them."))
        done[member] = holds.decided(grade, {row.stage for row in rows})
    return done


def _adjustment(row: AdjustmentRow, grade: Grade) -> Adjustment:
    maximum = sum(each.max_score for each in grade.stages if row.stage in ("", each.stage))
    points = tidy(row.points + row.percent * maximum / 100)
    return Adjustment(row.stage, points, row.comment, row.percent)


def unequal_partners(grades: Mapping[Member, Grade], teams: Teams) -> Iterator[Remark]:
    names = [
        f"{quoted(member.key)} {grade.total:g}"
        for member, grade in grades.items()
        if any(grades.get(other, grade).total != grade.total for other in teams.of(member))
    ]
    if names:
        yield NameList("An adjustment is for one student, so these partners differ:", names)


def codes_now(
    out: Path, grades: Mapping[Member, Grade], assigned: Assigned
) -> dict[AdjustmentRow, str]:
    """Return a digest of the code that each row applies to, for those who have handed in."""
    slugs, found = {grade.student.key: grade.student.slug for grade in grades.values()}, {}
    for member, grade in grades.items():
        folder = out / "sources" / slugs[grade.partner or member.key]
        for row in assigned.rows[member] if grade.files else ():
            stages = [row.stage] if row.stage else [result.stage for result in grade.stages]
            paths = sorted(path for stage in stages for path in walk(folder / stage))
            code = b"".join(path.name.encode() + b"\0" + path.read_bytes() for path in paths)
            found[row] = hashlib.sha256(code).hexdigest()[:16]
    return found


def changed_code(
    rows: Sequence[AdjustmentRow], codes: Mapping[AdjustmentRow, str]
) -> Iterator[Remark]:
    """Name the rows that were written for other code than counts now."""
    if changed := [row for row in rows if row.code and row.code != codes.get(row, row.code)]:
        before = "The code has changed since it was adjusted, for"
        after = "still applies. Delete its row, or confirm it by changing its comment."
        yield NameList(before, students_in(changed), f". The adjustment {after}")
