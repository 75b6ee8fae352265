"""One assignment: its facts, and what they imply before any test is run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursestaff.autograde.autograder import Counted, has_work
from coursestaff.ledger.facts import Delivery, Ledger, ListedStudent, ReportedTime, read_ledger
from coursestaff.ledger.options import Options
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.ledger.upgrade import upgraded, worksheet_times
from coursestaff.lms.matching import fill_the_same, is_for_other_work, listed_in, with_senders
from coursestaff.lms.protocol import Gradebook, Item
from coursestaff.lms.systems import labels, read_sheet
from coursestaff.policy.adjustment_sheets import AdjustmentRow, kept_rows, students_in
from coursestaff.policy.adjustments import subject
from coursestaff.policy.attempts import Attempt, attempts_of
from coursestaff.policy.counting import choose_stages, choose_tasks, stages_named_in
from coursestaff.policy.members import Finder, Member
from coursestaff.policy.roll import Roll
from coursestaff.sheets.spreadsheets import label, quoted
from coursestaff.term.settings import AssignmentSettings, Term
from coursestaff.term.sheets import ADJUST, GRADEBOOK, on_roster


@dataclass
class Assignment:
    """A graded folder, in memory. Nothing is saved until every file and option has been checked.

    Attributes:
        settings: What term.toml says of it, which is nothing outside a term.
        adjustments: The rows that its folder was given.
        sheet: The gradebook to fill, if there is one.
        sheet_path: The file that it was read from.
    """

    course: Course
    name: str
    out: Path
    ledger: Ledger
    settings: AssignmentSettings
    adjustments: list[AdjustmentRow]
    remarks: list[Remark] = field(default_factory=list)
    sheet: Gradebook | None = None
    sheet_path: Path | None = None

    @classmethod
    def open(cls, course: Course, name: str, out: Path, term: Term | None) -> "Assignment":
        ledger, remarks = read_ledger(out), list[str]()
        if ledger is None:
            ledger, remarks = upgraded(out)
            ledger.deliveries = list(map(_with_serial, ledger.deliveries))
        settings = term.assignments[name] if term else AssignmentSettings()
        return cls(course, name, out, ledger, settings, kept_rows(out), [*remarks])

    @property
    def options(self) -> Options:
        return Options.combined(self.ledger.options, self.settings)

    @property
    def roster(self) -> list[ListedStudent]:
        return [on_roster(row, self.is_named_by(row.assignment)) for row in self.ledger.roster]

    def is_named_by(self, cell: str) -> bool:
        """Whether a row with this in its `assignment` column holds here."""
        return label(cell) in ("", "all", label(self.name))

    @property
    def stages(self) -> list[Stage]:
        """The stages that were asked for, or else those that somebody has started."""
        stages = choose_stages(self.course, self.options.stages)
        return self._started(stages) if self.options.stages is None else stages

    @property
    def begun_stages(self) -> list[Stage]:
        """Those of `stages` that somebody has started."""
        return self._started(self.stages)

    def _started(self, stages: Sequence[Stage]) -> list[Stage]:
        """Work that was added by hand does not change what the rest of the class is graded on."""
        withdrawn = set(self.ledger.withdrawn)
        sent = [each for each in self.ledger.deliveries if each.work not in withdrawn]
        sent = [each for each in sent if each.files and not each.added] or sent
        return [stage for stage in stages if any(has_work(each, stage) for each in sent)]

    @property
    def counted(self) -> Counted:
        stages = self.stages
        if not stages:
            raise CourseError(
                "No submission has work for any stage. Name the stages with --stages."
            )
        return Counted(tuple(stages), choose_tasks(stages, self.options.tasks))

    def read_gradebook(self, path: Path) -> None:
        self.sheet, self.sheet_path = read_sheet(path, self.options.column), path

    def find_gradebook(self, term: Term | None) -> None:
        """Read the export that term.toml names, or the one last given, or else the term's."""
        column = self.options.column
        own = term.folder / self.settings.gradebook if term and self.settings.gradebook else None
        if own and own.exists():
            self.read_gradebook(own)
        elif self.ledger.export:
            self.read_gradebook(self.out / self.ledger.export)
        elif term and column and (term.folder / GRADEBOOK).exists():
            try:
                self.read_gradebook(term.folder / GRADEBOOK)
            except CourseError as error:
                self.remarks.append(f"There is no upload of grades: {error}")
        elif term and (term.folder / GRADEBOOK).exists():
            self.remarks.append(
                f"There is no upload of grades until [assignments.{self.name}] has a `column`, "
                f"with the assignment's title in {term.folder / GRADEBOOK}."
            )

    def list_gradebook(self) -> None:
        """Keep the gradebook's students, and the times that it shows."""
        ledger = self.ledger
        senders = sorted((each.sender for each in ledger.deliveries), key=lambda s: s.key)
        if self.sheet and is_for_other_work(self.sheet, senders):
            raise CourseError(
                f"{self.sheet_path} and the work for {self.name} are from different assignments: "
                "they have the same students, under other participant numbers. No grade was "
                f"changed. Download the worksheet and the submissions of {self.name} again, and "
                "check that the worksheet has a file of its own."
            )
        if self.sheet:
            ledger.gradebook, remarks = listed_in(self.sheet, senders)
            times = (*ledger.worksheet_times, *worksheet_times(ledger.gradebook))
            ledger.worksheet_times = list(dict.fromkeys(times))
            self.remarks += remarks
        else:
            ledger.gradebook = with_senders(ledger.gradebook, senders)

    @property
    def column(self) -> str:
        """The heading of the gradebook's column, as the upload has it."""
        return str(self.sheet.top[0][self.sheet.column]) if self.sheet else ""

    def check_column(self) -> None:
        """Refuse to fill a column whose title names other stages, until told that it is right."""
        named, stages = stages_named_in(self.course, self.column), self.counted.stages
        is_odd = any(stage not in stages for stage in named)
        if self.options.stages is None:
            is_odd = bool(named) and named != list(stages)
        if is_odd and self.ledger.confirmed_column != self.column:
            nouns = ", ".join(stage.noun for stage in stages)
            raise CourseError(
                f"The column {quoted(self.column)} seems to be for other stages than {self.out} "
                f"counts: {nouns}. No grade was changed. Correct the stages or the column. If both "
                "are right, add --yes to `course grade`."
            )

    def check_adjustments(self, from_the_term: Sequence[AdjustmentRow], finder: Finder) -> None:
        """Refuse a row that was given to the folder and may be one of the term's, edited."""
        taken = {subject(finder, row) for row in from_the_term}
        own = (row for row in self.adjustments if self.is_named_by(row.assignment))
        both = [row for row in own if row not in from_the_term and subject(finder, row) in taken]
        if not both:
            return
        step = f"Put the rows that should count in the term's {ADJUST}, and leave out --adjust."
        if both[0] in kept_rows(self.out):
            step = (
                f"Delete those rows from the term's {ADJUST}. Or put all of {self.name}'s "
                f"adjustments there, and run `course grade --out {self.out} --adjust none`."
            )
        raise CourseError(
            f"The term's {ADJUST} and {both[0].file or 'a file'}, given to {self.name} with "
            f"--adjust, both adjust {', '.join(students_in(both)[:5])}, so one change might count "
            f"twice. No grade was changed. {step}"
        )

    def what_is_left_out(self) -> Iterator[Remark]:
        """Name the stages and the rows that do not count here, though nobody said so."""
        if self.options.stages is None:
            keys = ",".join(stage.key for stage in self.stages)
            yield f"Counted the stages that anyone has started: {keys}. For others, give --stages."
        other = f"for another assignment than {quoted(self.name)}, not applied:"
        if rows := [row for row in self.adjustments if not self.is_named_by(row.assignment)]:
            yield NameList(f"Adjustments {other}", students_in(rows))
        elsewhere = (row for row in self.ledger.roster if not self.is_named_by(row.assignment))
        if names := [quoted(r.name) for r in elsewhere if r.partners or r.team or r.extension]:
            yield NameList(f"Partners and extensions {other}", list(dict.fromkeys(names)))

    def reports(
        self, finder: Finder, *, earlier: bool = False
    ) -> tuple[dict[Member, list[ReportedTime]], list[str]]:
        """Return what `--times` says of each member, and the names in it that fit none."""
        reports, unknown = defaultdict(list), []
        for report in self.ledger.earlier_times if earlier else self.ledger.times:
            if len(found := finder.match(report.who[0], report.who[1:])) == 1:
                reports[found[0]].append(report)
            else:
                unknown.append(quoted(" ".join(report.who)))
        return reports, list(dict.fromkeys(unknown))

    def attempts(self, roll: Roll) -> dict[Member, list[Attempt]]:
        """Return the attempts of everyone who has any, withdrawn ones too."""
        ledger, senders = self.ledger, roll.places[self.name].senders
        reported, _ = self.reports(roll.finder(self.name))
        earlier, _ = self.reports(roll.finder(self.name), earlier=True)
        sent, shown = defaultdict(list), defaultdict(list)
        for delivery in ledger.deliveries:
            sent[senders[delivery.sender.key]].append(delivery)
        owners = {row.identifiers[0]: senders.get(row.submission) for row in ledger.gradebook}
        for report in ledger.worksheet_times:
            shown[owners.get(report.who[1])].append(report)
        for member, own in sent.items():  # A sheet may have only each student's latest time.
            if len(reported[member]) < len({each.content for each in own if not each.added}):
                reported[member][:0] = earlier[member]
        return {m: attempts_of(each, reported[m], shown[m]) for m, each in sent.items()}


def require_own_columns(assignments: Iterable[Assignment]) -> None:
    """Refuse two assignments whose uploads would overwrite each other."""
    for one, other in combinations(assignments, 2):
        if not (one.sheet and other.sheet):
            continue
        is_one_file = (one.sheet_path, one.column) == (other.sheet_path, other.column)
        if is_one_file or fill_the_same(one.sheet, other.sheet):
            files = " and ".join(dict.fromkeys(map(str, (one.sheet_path, other.sheet_path))))
            own = "`column`" if one.sheet.lms.ids_last else "worksheet, in a file of its own"
            raise CourseError(
                f"{one.name} and {other.name} would both fill {quoted(one.column)} of one "
                f"assignment in the LMS, by {files}. No grade was changed. Give each its own {own}."
            )


def _with_serial(delivery: Delivery) -> Delivery:
    """Version 1 kept no serial number, but the name of the work in the download may hold it."""
    sender = delivery.sender
    found = labels({sender.download_name: Item(is_bundle=False)}, [sender.lms_id])
    return replace(delivery, serial=max((each.serial for each in found.values()), default=0))
