"""One run of `course grade`: check the instructor's files, grade, settle each grade, write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import printable
from coursestaff.autograde.batch import Batch, grade_class, nothing_handed_in
from coursestaff.handback.writer import HandBack
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.remarks import Remark, brief
from coursestaff.ledger.submissions import SubmissionStore
from coursestaff.likeness.check import check_likeness
from coursestaff.lms.systems import read_sheet
from coursestaff.marking.applying import DesignMarks
from coursestaff.policy.adjustments import Adjustments
from coursestaff.policy.kept import load_policy, save_policy
from coursestaff.policy.lateness import percentage
from coursestaff.policy.members import Members, gradebook_entries
from coursestaff.policy.roster import read_roster

_OUTPUTS = ("grades.csv", "gradebook.csv", "results.json", "adjustments.json", "report.html")


@dataclass(frozen=True)
class Options:
    """What the instructor gave beside the submissions. `None` keeps what an earlier run had."""

    gradebook: Path | None = None
    column: str | None = None
    adjust: Sequence[Path] = ()
    roster: Path | None = None
    due: str | None = None
    late_penalty: str | None = None
    time_zone: str | None = None
    add: bool = False
    marks: Sequence[Path] = ()
    design: str | None = None

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.gradebook, self.roster, *self.adjust, *self.marks) if path]


class Grading:
    """Reads the instructor's files at once, so that a mistake in one shows before any grading."""

    def __init__(self, batch: Batch, options: Options, store: SubmissionStore) -> None:
        self._batch, self._store = replace(batch, leave_out=options.files), store
        out, stages = batch.out, [stage.name for stage in batch.stages]
        _protect(options, out)
        if options.add and store.earlier and (store.stages, store.tasks) != (stages, batch.tasks):
            raise CourseError(
                f"{out} holds the grades of other stages or tasks. With --add, leave out --stages "
                "and --tasks; or give --out a new folder."
            )
        self._sheet = read_sheet(options.gradebook, options.column) if options.gradebook else None
        self._adjustments = Adjustments(batch.course, options.adjust, out, stages, add=options.add)
        self._design = DesignMarks(batch.course, batch.stages, out, options.marks, options.design)
        self._assignment = [*stages, *map(str, batch.tasks)]
        self._remarks: list[str] = []
        self.submissions = self.flagged = 0
        self._policy = load_policy(out / "policy.json", self._assignment)
        self._take_policy(options)

    def _take_policy(self, options: Options) -> None:
        late, roster, kept = self._policy.late, self._policy.roster, []
        if options.due is not None:
            late = replace(late, due="" if options.due.lower() == "none" else options.due)
        elif late.due:
            kept.append("--due")
        if options.late_penalty is not None:
            late = replace(late, percent=percentage(options.late_penalty))
        elif late.percent:
            kept.append("--late-penalty")
        if options.time_zone is not None:
            late = replace(late, time_zone=options.time_zone)
        late.check()
        if options.roster:
            roster, self._remarks = read_roster(options.roster)
        elif roster:
            kept.append("--roster")
        if kept:
            self._remarks.append(f"Kept from the last run in this folder: {', '.join(kept)}.")
        self._policy = replace(self._policy, late=late, roster=roster)

    def test(self, progress: Callable[[int, int], None]) -> list[Grade]:
        """Run the tests on the submissions."""
        batch = replace(self._batch, ids=self._known_ids())
        self._adjustments.remember_code(self._store.earlier)
        return grade_class(batch, progress, partial(self._store.admit, batch.stages, batch.tasks))

    def _known_ids(self) -> set[str]:
        listed = {entry.identifiers[0] for entry in self._policy.gradebook}
        if self._sheet:
            listed = {person.id for person in self._sheet.people}
        return listed | self._store.download_names

    def finish(self, tested: list[Grade]) -> list[str]:
        """Settle the grades and write every file. Return lines to tell the instructor."""
        batch = self._batch
        try:
            submissions = self._store.merge(batch.stages, tested)
            grades, remarks = self._settle(submissions)
            graded = Graded(batch.out, tuple(batch.stages), tuple(grades))
            grades, alike = check_likeness(batch.course, graded)
            self.submissions = len(submissions)
            self.flagged = sum(bool(grade.flags) for grade in grades)
            hand_back = HandBack(batch.stages, batch.out, self._sheet)
            lines = hand_back.write(batch.course, grades, [*remarks, *alike])
        except OSError as error:
            raise CourseError(
                f"Cannot finish writing to {batch.out}: {error}. Close any of its files that are "
                "open in a spreadsheet, then run the same command. No result is lost."
            ) from error
        return [printable(brief(line)) for line in lines]

    def _settle(self, submissions: list[Grade]) -> tuple[list[Grade], list[Remark]]:
        """Go from what the tests gave to final grades. The order is that of the sum."""
        policy = self._policy
        if self._sheet:
            policy = replace(policy, gradebook=gradebook_entries(self._sheet, submissions))
        save_policy(self._batch.out / "policy.json", policy, self._assignment)
        members = Members(submissions, nothing_handed_in(self._batch))
        members.add_gradebook(policy.gradebook)
        if policy.roster:
            members.add_roster(policy.roster)
        members.choose_submissions(policy.late)
        remarks: list[Remark] = [*self._store.remarks, *self._remarks, *members.remarks]
        remarks += policy.late.remarks(members.grades)
        members.grades, on_design = self._design.apply(members.grades)
        remarks += on_design
        members.share()
        remarks += self._adjustments.apply(members)
        return members.grades, remarks


def _protect(options: Options, out: Path) -> None:
    if options.column is not None and options.gradebook is None:
        raise CourseError("--column names a column of a gradebook. Give --gradebook FILE too.")
    for given in options.files:
        for output in (out / name for name in _OUTPUTS):
            if given.exists() and output.exists() and given.samefile(output):
                raise CourseError(f"Grading would overwrite {given}. Move it out of {out}.")
    upload = out / "gradebook.csv"
    if options.gradebook and upload.exists() and not (out / "results.json").exists():
        raise CourseError(f"{upload} is not from a grading. Move it out of {out}.")
