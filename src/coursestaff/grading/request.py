"""What one `course grade` gives a folder, and how that joins the folder's facts."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.filenames import copy_marks
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.autograde.autograder import has_work
from coursestaff.grading.assignment import Assignment
from coursestaff.intake.receiving import receive
from coursestaff.intake.submissions import find_submissions, one_submission
from coursestaff.ledger.facts import Delivery
from coursestaff.ledger.options import Options, flag
from coursestaff.ledger.out_folder import claim
from coursestaff.lms.handin_times import read_times
from coursestaff.lms.matching import listed_in
from coursestaff.lms.systems import read_sheet
from coursestaff.policy import adjustment_sheets
from coursestaff.policy.adjustment_sheets import AdjustmentRow
from coursestaff.policy.adjustments import subject
from coursestaff.policy.counting import choose_stages
from coursestaff.policy.lateness import LatePolicy
from coursestaff.policy.roll import Roll, either
from coursestaff.policy.roster import read_roster
from coursestaff.sheets.spreadsheets import quoted
from coursestaff.term.settings import TERM_FILE, Term
from coursestaff.term.sheets import ADJUST, ROSTER

NONE = Path("none")
"""Given in place of a file, it makes the folder forget the files that it had."""
_OUTPUTS = ("grades.csv", "gradebook.csv", "results.json", "adjustments.json", "report.html")
_NOBODYS = ("submission", "submissions", "stages", "archive", "work", "homework", "assignment")


@dataclass(frozen=True)
class Request:
    """The arguments of `course grade`. What is None or empty stays as the folder has it."""

    out: Path
    download: Path | None = None
    options: Options = field(default_factory=Options)
    add: bool = False
    student: str | None = None
    gradebook: Path | None = None
    roster: Path | None = None
    times: Sequence[Path] = ()
    adjust: Sequence[Path] = ()
    marks: Sequence[Path] = ()
    withdraw: Sequence[str] = ()
    restore: Sequence[str] = ()
    confirmed: bool = False

    @property
    def files(self) -> list[Path]:
        paths = (self.gradebook, self.roster, *self.times, *self.adjust, *self.marks)
        return [path for path in paths if path and path != NONE]


class Recording:
    """Adds a request to an assignment in memory, refusing whatever is wrong or unclear."""

    def __init__(self, request: Request, assignment: Assignment, term: Term | None) -> None:
        """Read the options and the sheets, so that a mistake in one shows at once."""
        self._request, self._assignment, self._term = request, assignment, term
        self._earlier_stages = assignment.options.stages
        self.received: list[Delivery] = []
        self.dropped: list[AdjustmentRow] = []
        self._protect()
        self._take_options()
        ledger, course = assignment.ledger, assignment.course
        if request.gradebook == NONE:
            ledger.export, ledger.gradebook = None, []
        if request.gradebook and request.gradebook != NONE:
            assignment.sheet = read_sheet(request.gradebook, assignment.options.column)
        else:
            assignment.find_gradebook(term)
        if request.options.column is not None and not assignment.sheet:
            raise CourseError("--column names a column of a gradebook. Give --gradebook FILE too.")
        if request.confirmed:
            ledger.confirmed_column = assignment.column
        if request.roster == NONE:
            ledger.roster = []
        elif request.roster and not self._is_the_terms(request.roster, ROSTER):
            ledger.roster, remarks = read_roster(request.roster)
            assignment.remarks += remarks
        if request.times:
            given = [path for path in request.times if path != NONE]
            ledger.times = read_times(given, assignment.column or assignment.options.column)
        self._sheets: dict[str, list[AdjustmentRow]] = {}
        for path in {path.resolve(): path for path in request.adjust}.values():
            if not self._is_the_terms(path, ADJUST):
                rows = [] if path == NONE else adjustment_sheets.read_adjustments(path, course)
                self._sheets.setdefault(path.name, []).extend(rows)

    def _is_the_terms(self, path: Path, name: str) -> bool:
        return self._term is not None and path.resolve() == self._term.folder / name

    def _protect(self) -> None:
        out = self._assignment.out
        for given in self._request.files:
            for output in (out / name for name in _OUTPUTS):
                if given.exists() and output.exists() and given.samefile(output):
                    raise CourseError(f"Grading would overwrite {given}. Move it out of {out}.")

    def _take_options(self) -> None:
        assignment, given = self._assignment, self._request.options
        ledger, fixed = assignment.ledger, assignment.settings.given
        clashing = [key for key, value in given.given.items() if fixed.get(key, value) != value]
        if self._request.gradebook and assignment.settings.gradebook:
            clashing.append("gradebook")
        if clashing:
            raise CourseError(
                f"{TERM_FILE} sets `{clashing[0]}` for {assignment.name}. Change it there, under "
                f"[assignments.{assignment.name}], and leave out {flag(clashing[0])}."
            )
        if given.stages is not None and ledger.options.stages is not None:
            stages = partial(choose_stages, assignment.course)
            if stages(given.stages) != stages(ledger.options.stages):
                ledger.options = replace(ledger.options, tasks=None)
        kept = [key for key, value in ledger.options.given.items() if value]
        kept = [flag(key) for key in kept if key not in given.given and key not in fixed]
        for name, value in (
            ("gradebook", ledger.export),
            ("roster", ledger.roster),
            ("times", ledger.times),
        ):
            if value and not getattr(self._request, name):
                kept.append(flag(name))
        if kept:
            assignment.remarks.append(f"Kept from earlier runs in this folder: {', '.join(kept)}.")
        ledger.options = Options.combined(ledger.options, given)
        LatePolicy.of(assignment.options).check(flag)
        choose_stages(assignment.course, assignment.options.stages)

    def take_download(self) -> None:
        """Keep the files of each attempt, and add the facts about them."""
        request, assignment = self._request, self._assignment
        source, out, ledger = request.download, assignment.out, assignment.ledger
        if source is None:
            if not ledger.deliveries:
                raise CourseError(
                    f"{out} has no results yet. Name the folder or zip of submissions."
                )
            return
        if (
            source.resolve() == out.resolve()
            or out.resolve() / "sources" in source.resolve().parents
        ):
            raise CourseError("--out must not be the folder of submissions. Name a new folder.")
        finder = AnswerFinder(assignment.course)
        ids = {each.sender.download_name for each in ledger.deliveries} - {""}
        ids |= {row.identifiers[0] for row in ledger.gradebook}
        ids |= {person.id for person in (assignment.sheet.people if assignment.sheet else ())}
        leave_out = {path.resolve() for path in (out, *request.files)}
        with ExitStack() as stack:
            if request.student is None:
                found = find_submissions(source, finder.exercises, leave_out, stack, ids)
            else:
                found = one_submission(source, sender=request.student)
            claim(out)
            received = receive(found, finder, source, out)
        is_added = request.add or request.student is not None
        received = [replace(each, added=is_added and not each.sender.lms) for each in received]
        self.received = self._timed(received)
        known = {each.work for each in ledger.deliveries}
        new = [each for each in self.received if each.work not in known]
        self._require_an_owner(new)
        self._require_the_same_assignment(new)
        ledger.receive(self.received)

    def _timed(self, received: list[Delivery]) -> list[Delivery]:
        """Give each attempt the time that a worksheet from the same moment shows for it."""
        assignment, request = self._assignment, self._request
        if not assignment.sheet or not (request.gradebook or assignment.settings.gradebook):
            return received
        rows, _ = listed_in(assignment.sheet, (each.sender for each in received))
        shown = {row.submission: row for row in sorted(rows, key=lambda row: row.handed_in_at)}
        used = {
            (d.sender.key, d.sender.handed_in_at): d.content for d in assignment.ledger.deliveries
        }
        timed = []
        for each in received:
            row = shown.get(each.sender.key)
            time = row.handed_in_at if row and not each.sender.handed_in_at else ""
            # An older worksheet shows the time of the work that this has replaced.
            if row and time and used.get((each.sender.key, time), each.content) == each.content:
                each = replace(each, sender=replace(each.sender, handed_in_at=time, late=row.late))
            timed.append(each)
        return timed

    def _require_an_owner(self, new: Sequence[Delivery]) -> None:
        """Every student's `course submit` writes submission.zip, so that name is nobody's."""
        earlier = self._assignment.ledger.deliveries
        if self._request.student is not None or not (earlier or self._term):
            return
        for each in new:
            key = each.sender.key
            is_nobodys = copy_marks(key)[0].casefold() in _NOBODYS and (each.alone or each.added)
            namesakes = [other for other in earlier if other.sender.key == key]
            could_be_anothers = each.alone and namesakes and all(other.alone for other in namesakes)
            if is_nobodys or could_be_anothers:
                raise CourseError(
                    f"Whose is {quoted(key)}? Its name does not show that. No grade was changed. "
                    "Give that one zip with --student and the student's name, login or id."
                )

    def _require_the_same_assignment(self, new: Sequence[Delivery]) -> None:
        assignment = self._assignment
        if not new or self._earlier_stages is None or assignment.options.stages is None:
            return
        before = choose_stages(assignment.course, self._earlier_stages)
        is_another = not any(stage in before for stage in assignment.counted.stages)
        if is_another and any(has_work(d, s) for d in assignment.ledger.deliveries for s in before):
            raise CourseError(
                f"{assignment.out} holds the grades of other stages, and its roster, deadline and "
                "adjustments are theirs. No grade was changed. Give --out a new folder."
            )

    def take_decisions(self, roll: Roll) -> None:
        """Add what names a student, now that it is known who is who."""
        request, assignment = self._request, self._assignment
        finder, ledger = roll.finder(assignment.name), assignment.ledger
        for report in ledger.times:
            LatePolicy.of(assignment.options).check_zone(report)
        before = assignment.adjustments
        if self._sheets:
            rows, remarks = adjustment_sheets.merged(before, self._sheets, partial(subject, finder))
            assignment.adjustments, now = rows, set(rows)
            assignment.remarks += remarks
            self.dropped = [row for row in before if row not in now]
        withdrawn = set(ledger.withdrawn)
        for typed in request.withdraw:
            withdrawn |= self._works_of(typed, "--withdraw", roll)
        for typed in request.restore:
            withdrawn -= self._works_of(typed, "--restore", roll)
        ledger.withdrawn = sorted(withdrawn)

    def _works_of(self, typed: str, option: str, roll: Roll) -> set[tuple[str, str]]:
        """Find an attempt by its id, or by its student if they have only one."""
        attempts = self._assignment.attempts(roll)
        by_id = {each.id(member.key): each for member, own in attempts.items() for each in own}
        if typed.strip().lower() in by_id:
            return by_id[typed.strip().lower()].works
        found = roll.finder(self._assignment.name).find(typed)
        own = [(member, each) for member in found for each in attempts.get(member, ())]
        if len(own) == 1:
            return own[0][1].works
        ids = ", ".join(each.id(member.key) for member, each in own)
        problem = f"has the attempts {ids}, the oldest first" if own else "has no attempt here"
        raise CourseError(
            f"{option}: {either(found) or quoted(typed)} {problem}. Give one attempt's id, from "
            f"{self._assignment.out / 'attempts.csv'}."
        )

    def keep_export(self) -> None:
        """Copy the gradebook into the folder, so that later runs can fill it again."""
        given, assignment = self._request.gradebook, self._assignment
        if given and given != NONE:
            assignment.ledger.export = "given/gradebook-export"
            write(assignment.out / assignment.ledger.export, given.read_bytes())
