"""Putting each grade in the right row of a gradebook, or in none."""

from collections import defaultdict
from collections.abc import Sequence

from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.remarks import Remark, name_lists
from coursestaff.lms.matching import match_of, row_claims, unclear_rows
from coursestaff.lms.protocol import Cells, Gradebook, Person, RowMatch
from coursestaff.sheets.spreadsheets import number, quoted

_NO_SUBMISSION = "In the gradebook with no submission, left as they were"
_Remarks = dict[str, list[str]]


def fill(sheet: Gradebook, grades: Sequence[Grade]) -> tuple[list[Cells], list[Remark]]:
    """Return the rows to upload, and lines about everything that the instructor should check.

    Only filled rows are sent. Any other would undo what was entered since the export.
    """
    matches = [match_of(sheet, grade) for grade in grades]
    claims, remarks = row_claims(grades, matches), _about_matches(sheet, grades, matches)
    unclear, rows = unclear_rows(sheet, grades), []
    for position, person in enumerate(sheet.people):
        who = quoted(f"{person.name} ({person.id})")
        claimed = [grades[n] for n in claims[position] if _counts(grades[n])]
        if not claimed:
            if not claims[position] and position not in unclear and person.is_real:
                remarks[_NO_SUBMISSION].append(who)
        elif len(claimed) > 1:
            rivals = " and ".join(quoted(grade.student.key) for grade in claimed)
            remarks["Not filled in, as several submissions fit"].append(f"{who} ({rivals})")
        elif reason := _reason_to_keep(person, claimed[0]):
            remarks[f"Not filled in, as {reason}"].append(who)
        else:
            points = _scaled(claimed[0], person.maximum)
            if sheet.lms.skips_extra_credit and points > person.maximum:
                points = tidy(person.maximum)
                system = sheet.lms.name.capitalize()
                remarks[f"Cut to the maximum, as {system} skips anything higher"].append(who)
            if person.grade not in ("", "-", "N/A") and number(person.grade) != points:
                change = f"{who} from {quoted(person.grade)} to {points:g}"
                remarks["Existing grades that the upload will change"].append(change)
            rows.append([*person.cells[: sheet.column], points, *person.cells[sheet.column + 1 :]])
    column = quoted(str(sheet.top[0][sheet.column]))
    students = sum(bool(p.is_real or claims[n]) for n, p in enumerate(sheet.people))
    filled = f"Filled in {column} for {len(rows)} of {students} students."
    if len(rows) < students:
        filled += " The others are left out of the upload, and keep the grades that they have."
    return [*sheet.top, *rows], [filled, *name_lists(remarks)]


def _about_matches(
    sheet: Gradebook, grades: Sequence[Grade], matches: Sequence[RowMatch]
) -> _Remarks:
    remarks: _Remarks = defaultdict(list)
    for grade, match in zip(grades, matches, strict=True):
        who = quoted(grade.student.key)
        if not _counts(grade):
            continue
        if match.is_unclear:
            remarks["Submissions that fit several students, not filled in"].append(who)
        elif not match.rows:
            remarks[match.remark or "Submissions with no row in the gradebook"].append(who)
        elif match.remark:
            remarks[match.remark].append(f"{who} as {quoted(sheet.people[match.rows[0]].name)}")
    return remarks


def _counts(grade: Grade) -> bool:
    """Handing in nothing is no grade, until the instructor awards points."""
    return not grade.absent or grade.total > 0


def _scaled(grade: Grade, maximum: float) -> float:
    return tidy(grade.total * maximum / grade.maximum) if grade.maximum else 0


def _reason_to_keep(person: Person, grade: Grade) -> str:
    if person.grade.casefold() in ("ex", "excused", "exempt"):
        return "they are excused"
    if person.locked:
        return "the grade is locked"
    if grade.pending:
        return "the grade is not final"
    judged = any(s.handed_in for s in grade.stages) or grade.total > 0
    if person.grade and not judged:
        return "they have a grade and nothing in the submission could be graded"
    return ""
