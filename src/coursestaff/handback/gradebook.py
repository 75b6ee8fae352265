"""Putting each grade in the right row of a gradebook, or in none."""

from collections import defaultdict
from collections.abc import Sequence

from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.listing import Listing
from coursestaff.lms.protocol import Cells, Match, Person, Sheet
from coursestaff.sheets.spreadsheets import number, quoted

_NO_SUBMISSION = "In the gradebook with no submission, left as they were"
_Remarks = dict[str, list[str]]


def fill(sheet: Sheet, grades: Sequence[Grade]) -> tuple[list[Cells], list[str]]:
    """Return the rows to upload, and lines about everything that the instructor should check.

    Only filled rows are sent. Any other would undo what was entered since the export.
    """
    matches = [_match(sheet, grade) for grade in grades]
    claims, remarks = _claims(grades, matches), _about_matches(sheet, grades, matches)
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
    lines = [f"Filled in {column} for {len(rows)} of {students} students."]
    if len(rows) < students:
        lines[0] += " The others are left out of the upload, and keep the grades that they have."
    lines += [Listing(f"{what}:", who) for what, who in remarks.items()]
    return [*sheet.top, *rows], lines


def rows_by_grade(sheet: Sheet, grades: Sequence[Grade]) -> list[list[int]]:
    """Return, for each grade, the positions in `sheet.people` that it belongs to.

    A group's grade has several. One that fits nobody, or could be either of two people's, has none.
    """
    rows: list[list[int]] = [[] for _ in grades]
    claims = _claims(grades, [_match(sheet, grade) for grade in grades])
    for position, claimed in sorted(claims.items()):
        for n in claimed:
            rows[n].append(position)
    return rows


def unclear_rows(sheet: Sheet, grades: Sequence[Grade]) -> set[int]:
    """Return the rows of those who have the same name as a submission, and as each other."""
    matches = (_match(sheet, grade) for grade in grades)
    return {position for match in matches if match.is_unclear for position in match.rows}


def _match(sheet: Sheet, grade: Grade) -> Match:
    student = grade.student
    if student.lms == sheet.lms.name:
        return sheet.lms.rows_of(student, sheet)
    return sheet.find(student.name)


def _claims(grades: Sequence[Grade], matches: Sequence[Match]) -> dict[int, list[int]]:
    """Return the grades that claim each row. One's own beats a group's, and both beat absence."""
    ranks = [(g.absent, match.is_group) for g, match in zip(grades, matches, strict=True)]
    claims: dict[int, list[int]] = defaultdict(list)
    for n, match in enumerate(matches):
        for position in () if match.is_unclear else match.rows:
            claims[position].append(n)
    for claimed in claims.values():
        best = min(ranks[n] for n in claimed)
        claimed[:] = [n for n in claimed if ranks[n] == best]
    return claims


def _about_matches(sheet: Sheet, grades: Sequence[Grade], matches: Sequence[Match]) -> _Remarks:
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
