"""Putting each grade in the right row of a gradebook, or in none."""

from collections import defaultdict
from collections.abc import Sequence

from coursekit.grading.lms.protocol import Cells, Person, Sheet
from coursekit.grading.names import Directory
from coursekit.grading.results import Grade
from coursekit.grading.spreadsheets import number, quoted
from coursekit.scoring import tidy


def fill(sheet: Sheet, grades: Sequence[Grade]) -> tuple[list[Cells], list[str]]:
    """Return the rows to upload, and lines about everything that the instructor should check."""
    claims, remarks = _match(sheet, grades)
    rows, filled = list(sheet.top), 0
    for position, person in enumerate(sheet.people):
        who, cells = quoted(f"{person.name} ({person.id})"), list(person.cells)
        claimed = claims[position]
        if not claimed:
            remarks["In the gradebook with no submission, left as they were"].append(who)
        elif len(claimed) > 1:
            rivals = " and ".join(quoted(grade.student.key) for grade in claimed)
            remarks["Not filled in, as several submissions fit"].append(f"{who} ({rivals})")
        elif reason := _reason_to_keep(person, claimed[0]):
            remarks[f"Not filled in, as {reason}"].append(who)
        else:
            points = _scaled(claimed[0], person.maximum)
            if sheet.lms.skips_extra_credit and points > person.maximum:
                points = person.maximum
                system = sheet.lms.name.capitalize()
                remarks[f"Cut to the maximum, as {system} skips anything higher"].append(who)
            if person.grade not in ("", "-", "N/A") and number(person.grade) != points:
                change = f"{who} from {quoted(person.grade)} to {points:g}"
                remarks["Existing grades that the upload will change"].append(change)
            cells[sheet.column] = points
            filled += 1
        if not sheet.lms.empty_cell_erases or cells[sheet.column] != "":
            rows.append(cells)
    column = quoted(str(sheet.top[0][sheet.column]))
    lines = [f"Filled in {column} for {filled} of {len(sheet.people)} students."]
    return rows, lines + [f"{what}: {', '.join(who)}." for what, who in remarks.items()]


def rows_by_grade(sheet: Sheet, grades: Sequence[Grade]) -> list[list[int]]:
    """Return, for each grade, the positions in `sheet.people` that it belongs to.

    A group's grade has several. One that fits nobody, or could be either of two people's, has none.
    """
    rows: dict[int, list[int]] = {id(grade): [] for grade in grades}
    for position, claimed in sorted(_match(sheet, grades)[0].items()):
        for grade in claimed:
            rows[id(grade)].append(position)
    return [rows[id(grade)] for grade in grades]


def _scaled(grade: Grade, maximum: float) -> float:
    possible = sum(stage.max_score for stage in grade.stages)
    return tidy(grade.total * maximum / possible) if possible else 0


def _reason_to_keep(person: Person, grade: Grade) -> str:
    if person.grade.casefold() in ("ex", "excused"):
        return "they are excused"
    if person.locked:
        return "the grade is locked"
    judged = any(s.handed_in for s in grade.stages) or grade.total > 0
    if person.grade and not judged:
        return "they have a grade and nothing in the submission could be graded"
    return ""


def _match(
    sheet: Sheet, grades: Sequence[Grade]
) -> tuple[dict[int, list[Grade]], dict[str, list[str]]]:
    """Return the grades that claim each row, and the submissions that claim none."""
    people = sheet.people
    directory = Directory(((person.id, *person.logins), person.name) for person in people)
    claims: dict[int, list[Grade]] = defaultdict(list)
    remarks: dict[str, list[str]] = defaultdict(list)
    for grade in grades:
        student, who = grade.student, quoted(grade.student.key)
        if student.lms != sheet.lms.name:
            found = directory.find(student.name)
            if len({people[n].id for n in found}) > 1:
                remarks["Submissions that fit several students, not filled in"].append(who)
                continue
        else:
            match = sheet.lms.rows_of(student, people)
            found = match.rows
            if match.names_differ:
                pair = f"{who} as {quoted(people[found[0]].name)}"
                remarks["Matched by number though the names differ, so check"].append(pair)
        if not found:
            remarks["Submissions with no row in the gradebook"].append(who)
        for position in found:
            claims[position].append(grade)
    return claims, remarks
