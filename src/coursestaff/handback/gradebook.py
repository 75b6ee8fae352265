"""Putting each grade in the right row of a gradebook, or in none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.options import PenaltyBy
from coursestaff.ledger.remarks import Remark, name_lists
from coursestaff.lms.matching import is_excused
from coursestaff.lms.protocol import Cells, Gradebook, Person
from coursestaff.sheets.spreadsheets import number, quoted

_NO_SUBMISSION = "In the gradebook with no submission, left as they were"
_NO_ROW = "Submissions with no row in the gradebook"
_STILL_THERE = "Left out, though an earlier upload had a grade for them; check it in the LMS"


@dataclass(frozen=True)
class Upload:
    """A gradebook to fill.

    Attributes:
        owners: The key of the student in each row, by the row's id.
        earlier: The points that uploads have held, by key. `fill` adds to them.
    """

    sheet: Gradebook
    owners: Mapping[str, str]
    earlier: dict[str, list[float]] = field(default_factory=dict)
    penalty_by: PenaltyBy | None = None

    def fill(self, grades: Sequence[Grade]) -> tuple[list[Cells], list[Remark]]:
        """Return the rows to upload, and lines about everything that the instructor should check.

        Only filled rows are sent. Any other would undo what was entered since the export.
        """
        sheet, by_key = self.sheet, {grade.student.key: grade for grade in grades}
        remarks = self._without_a_row(grades)
        rows = []
        for person in sheet.people:
            who, own = quoted(f"{person.name} ({person.id})"), self.owners.get(person.id, "")
            if own not in by_key:
                continue
            grade, is_ours = by_key[own], self._holds_ours(person, own)
            if not _counts(grade) and not is_ours:
                remarks[_NO_SUBMISSION].append(who)
            elif reason := self._reason_to_leave(person, grade, is_ours=is_ours):
                remarks[f"Not filled in, as {reason}"].append(who)
                if is_ours:
                    remarks[_STILL_THERE].append(who)
            else:
                points = self._points(person, grade, remarks)
                self.earlier[own] = sorted({*self.earlier.get(own, ()), points})
                rows.append(
                    [*person.cells[: sheet.column], points, *person.cells[sheet.column + 1 :]]
                )
        column = quoted(str(sheet.top[0][sheet.column]))
        students = sum(person.is_real or person.id in self.owners for person in sheet.people)
        filled = f"Filled in {column} for {len(rows)} of {students} students."
        if len(rows) < students:
            filled += " The others are left out of the upload, and keep the grades that they have."
        return [*sheet.top, *rows], [filled, *name_lists(remarks)]

    def _without_a_row(self, grades: Sequence[Grade]) -> dict[str, list[str]]:
        remarks: dict[str, list[str]] = defaultdict(list)
        reached = {*self.owners.values(), *(grade.partner for grade in grades)}
        for grade in grades:
            if grade.student.key not in reached and _counts(grade):
                remarks[_NO_ROW].append(quoted(grade.student.key))
        filled_in = {grade.student.key for grade in grades} & {*self.owners.values()}
        for key in sorted(self.earlier.keys() - filled_in):
            remarks[_STILL_THERE].append(quoted(key))
        return remarks

    def _holds_ours(self, person: Person, key: str) -> bool:
        """Whether the LMS may hold a grade from an upload of ours, and not one entered by hand."""
        shown, sent = number(person.grade), self.earlier.get(key)
        return sent is not None and (shown is None or not sent or shown in sent)

    def _reason_to_leave(self, person: Person, grade: Grade, *, is_ours: bool) -> str:
        if grade.excused or is_excused(person.grade):
            return "they are excused"
        if person.unavailable:
            return "the assignment is not assigned to them"
        if person.locked:
            return "the grade is locked"
        if grade.pending:
            return "the grade is not final"
        judged = any(result.handed_in for result in grade.stages) or grade.total > 0
        if person.grade and not judged and not is_ours:
            return "they have a grade and nothing in the submission could be graded"
        if grade.penalty and self.sheet.lms.has_late_policy and not self.penalty_by:
            return (
                f"{self.sheet.lms.name.capitalize()} may take off a late penalty as well. If its "
                "own is off, give --penalty-by course once. If it is on, give --penalty-by lms"
            )
        return ""

    def _points(self, person: Person, grade: Grade, remarks: dict[str, list[str]]) -> float:
        lms, who = self.sheet.lms, quoted(f"{person.name} ({person.id})")
        system = lms.name.capitalize()
        if grade.penalty and self.penalty_by == "lms":
            grade = replace(grade, penalty=None)
            remarks[f"Filled in before the late penalty, which {system} takes off"].append(who)
        points = tidy(grade.total * person.maximum / grade.maximum) if grade.maximum else 0
        if points > person.maximum and lms.above_maximum == "skips":
            points = tidy(person.maximum)
            remarks[f"Cut to the maximum, as {system} skips anything higher"].append(who)
        elif points > person.maximum and lms.above_maximum == "may cap":
            remarks[f"Above the maximum, which {system} keeps only with Can Exceed"].append(who)
        if not _counts(grade):
            remarks["Set to 0, as the grade in an earlier upload no longer stands"].append(who)
        if person.grade not in ("", "-") and number(person.grade) != points:
            change = f"{who} from {quoted(person.grade)} to {points:g}"
            remarks["Existing grades that the upload will change"].append(change)
        return points


def _counts(grade: Grade) -> bool:
    """Handing in nothing is no grade, until the instructor awards points."""
    return not grade.absent or grade.total > 0
