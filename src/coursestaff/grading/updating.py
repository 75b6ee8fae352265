"""Brings the files of one graded folder into line with its facts."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from coursekit.model import workspace
from coursekit.model.files import contents_of
from coursestaff.autograde.autograder import Autograder
from coursestaff.grading.assignment import Assignment
from coursestaff.grading.working_out import WorkingOut
from coursestaff.handback.feedback_zip import FEEDBACK_ZIP
from coursestaff.handback.gradebook import Upload
from coursestaff.handback.writer import HandBack
from coursestaff.ledger import out_folder
from coursestaff.ledger.facts import EXPORT, LEDGER, Delivery
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.options import PenaltyBy
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.ledger.standings import STANDINGS, Standing, Standings, read_standings
from coursestaff.ledger.upgrade import copy_old_results, remove_old_records
from coursestaff.likeness.check import check_likeness
from coursestaff.marking.applying import DesignMarks
from coursestaff.policy import adjustment_sheets
from coursestaff.policy.adjustment_sheets import AdjustmentRow
from coursestaff.policy.roll import Roll
from coursestaff.sheets.spreadsheets import quoted, to_csv

_FACTS = (LEDGER, adjustment_sheets.KEPT, "design.json")
_PAGES = ("grades.csv", "results.json", "report.html", "feedback")


@dataclass(frozen=True)
class Updated:
    """What an update found. `standings` are by key. `news` are the remarks not made last time."""

    standings: dict[str, Standing]
    counts: str
    news: list[Remark]
    remarks: list[Remark]


@dataclass(frozen=True)
class Updater:
    """One assignment, with what it takes from the rest of the run.

    Attributes:
        from_the_term: Its rows of the term's adjustments.
        penalty_by: What this folder says, or else any other of its term.
    """

    assignment: Assignment
    roll: Roll
    autograder: Autograder
    design: DesignMarks
    from_the_term: Sequence[AdjustmentRow]
    penalty_by: PenaltyBy | None

    def current(self, slip_days: Mapping[str, int]) -> dict[str, Standing] | None:
        """Return the stored standings, unless anything that they came from has changed."""
        out = self.assignment.out
        stored, is_whole = read_standings(out), all((out / name).exists() for name in _PAGES)
        return stored.students if is_whole and stored.inputs == self._inputs(slip_days) else None

    def snapshot(self) -> out_folder.Snapshot:
        """Return all that is changed before any test is run."""
        names = (*_FACTS, EXPORT, STANDINGS, "gradebook.csv", FEEDBACK_ZIP)
        return out_folder.Snapshot(self.assignment.out, names)

    def clear(self) -> None:
        """Take the uploads away before any fact is saved, so no stopped run leaves a stale one."""
        assignment, out = self.assignment, self.assignment.out
        out_folder.claim(out)
        if (out / "gradebook.csv").exists() and not assignment.sheet:
            assignment.remarks.append("There is no gradebook.csv until you give --gradebook again.")
        assignment.remarks += copy_old_results(out)
        assignment.remarks += out_folder.remove_sheet(out / "gradebook.csv")
        (out / FEEDBACK_ZIP).unlink(missing_ok=True)
        replace(read_standings(out), inputs="").save(out)

    def save_facts(self) -> None:
        assignment, ledger = self.assignment, self.assignment.ledger
        ledger.keys = list(dict.fromkeys((*ledger.keys, *self.roll.lasting_keys)))
        stages = [stage.name for stage in assignment.counted.stages]
        adjustment_sheets.keep_rows(assignment.out, assignment.adjustments, stages)
        ledger.save(assignment.out)

    def update(self, slip_days: Mapping[str, int], received: Sequence[Delivery] = ()) -> Updated:
        """Work out the grades and write every file. `received` is what the command named."""
        assignment, out, tested = self.assignment, self.assignment.out, self.autograder.anew
        working = WorkingOut(assignment, self.roll, slip_days)
        own = [row for row in assignment.adjustments if assignment.is_named_by(row.assignment)]
        grades = working.grades(self.autograder, self.design, [*own, *self.from_the_term])
        before = read_standings(out)
        changes = list(_changes(before.students, grades))
        remarks = [*changes, *assignment.remarks, *assignment.what_is_left_out(), *working.remarks]
        remarks += working.passed_over(received)
        grades, remarks = self._hand_back(grades, remarks)
        remarks += out_folder.replace_sheet(out / "attempts.csv", to_csv(working.attempt_rows()))
        self.save_facts()
        remove_old_records(out)
        standings = {grade.student.key: Standing.of(grade) for grade in grades}
        Standings(standings, self._inputs(slip_days), tuple(map(str, remarks))).save(out)
        news = [each for each in remarks if each in changes or str(each) not in before.remarks]
        counts = (
            f"Submissions: {sum(bool(grade.attempts) for grade in grades)}. "
            f"Flagged for review: {sum(bool(grade.flags) for grade in grades)}. "
            f"Stages tested anew: {self.autograder.anew - tested}."
        )
        return Updated(standings, counts, news, remarks)

    def _hand_back(
        self, grades: list[Grade], remarks: list[Remark]
    ) -> tuple[list[Grade], list[Remark]]:
        assignment = self.assignment
        course, out, stages = assignment.course, assignment.out, assignment.counted.stages
        stubs = workspace.stubs(course.root).items()
        out_folder.mirror(out / "base", {p.removeprefix("stages/"): t.encode() for p, t in stubs})
        grades, alike = check_likeness(course, Graded(out, stages, tuple(grades)))
        return grades, HandBack(stages, out, self._upload()).write(
            course, grades, [*remarks, *alike]
        )

    def _upload(self) -> Upload | None:
        assignment = self.assignment
        if not assignment.sheet:
            return None
        rows = self.roll.places[assignment.name].rows
        owners = {row.identifiers[0]: member.key for member, row in rows.items()}
        return Upload(assignment.sheet, owners, assignment.ledger.uploaded, self.penalty_by)

    def _inputs(self, slip_days: Mapping[str, int]) -> str:
        """Return a digest of all that the grades and the files are made from."""
        assignment, name, sheet = self.assignment, self.assignment.name, self.assignment.sheet
        places, finder = self.roll.places[name], self.roll.finder(name)
        adjusted = [
            (replace(row, saved=0), [m.key for m in finder.match(row.student, row.identifiers)])
            for row in (*assignment.adjustments, *self.from_the_term)
        ]
        facts = (
            [contents_of(assignment.out / each) for each in _FACTS],
            (assignment.settings, assignment.ledger.gradebook, sheet and (sheet.top, sheet.people)),
            [(self.autograder.cache.state(s), s.criteria) for s in assignment.counted.stages],
            [(member.key, slip_days[member.key]) for member in self.roll.of(name)],
            [(key, member.key) for key, member in sorted(places.senders.items())],
            [(row, member.key) for row, member in places.roster],
            (adjusted, self.penalty_by, sorted(member.key for member in self.roll.mistaken())),
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _changes(before: Mapping[str, Standing], grades: Sequence[Grade]) -> Iterator[Remark]:
    changes = []
    for grade in grades:
        keys = (key for key in (grade.student.key, *grade.aliases) if key in before)
        was, who = before.get(next(keys, "")), quoted(grade.student.key)
        if was and was.excused != grade.excused:
            changes.append(f"{who} is {'excused' if grade.excused else 'no longer excused'}")
        elif was and was.maximum != grade.maximum:
            old, new = f"{was.total:g}/{was.maximum:g}", f"{grade.total:g}/{grade.maximum:g}"
            changes.append(f"{who} from {old} to {new}")
        elif was and was.total != grade.total:
            changes.append(f"{who} from {was.total:g} to {grade.total:g}")
    if changes:
        yield NameList(f"Grades that have changed ({len(changes)}):", changes)
