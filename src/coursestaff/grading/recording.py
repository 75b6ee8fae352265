"""How a command's options, sheets and decisions join a folder's facts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.grading.assignment import Assignment
from coursestaff.grading.download import Download
from coursestaff.grading.request import NONE, Request
from coursestaff.ledger.facts import EXPORT
from coursestaff.ledger.options import Options, flag
from coursestaff.lms.handin_times import read_times
from coursestaff.policy.adjustment_sheets import AdjustmentRow, read_adjustments, report_dropped
from coursestaff.policy.adjustment_versions import Merging
from coursestaff.policy.adjustments import subject
from coursestaff.policy.counting import choose_stages
from coursestaff.policy.lateness import LatePolicy
from coursestaff.policy.members import either
from coursestaff.policy.roll import Roll
from coursestaff.policy.roster import read_roster
from coursestaff.sheets.spreadsheets import quoted
from coursestaff.term.settings import TERM_FILE, Term
from coursestaff.term.sheets import ADJUST, ROSTER

_OUTPUTS = ("grades.csv", "gradebook.csv", "results.json", "adjustments.json", "report.html")


class Recording:
    """Adds a request to an assignment in memory, refusing whatever is wrong or unclear."""

    def __init__(self, request: Request, assignment: Assignment, term: Term | None) -> None:
        """Read the options and the sheets first, so that a mistake in one shows at once."""
        self._request, self._assignment, self._term = request, assignment, term
        self._dropped: list[AdjustmentRow] = []
        begun = assignment.begun_stages
        self._protect_the_sheets()
        self._require_the_terms_options()
        self._say_what_is_kept()
        self._take_options()
        self._take_gradebook()
        self._take_roster()
        self._take_times()
        self._adjustments = self._read_adjustments()
        self.download = Download(request, assignment)
        if begun and not term and self._is_another_assignment(begun):
            raise CourseError(
                f"{assignment.out} holds the grades of other stages, and its roster, deadline and "
                "adjustments are theirs. No grade was changed. Give --out a new folder."
            )

    def _is_another_assignment(self, begun: Sequence[Stage]) -> bool:
        """Whether the stages that are asked for, or a whole class's work, are not the folder's."""
        if not (self.download.new or self._request.add):
            return False  # The same download may be given again, to correct --stages.
        stages = begun if self._assignment.options.stages is None else self._assignment.stages
        if not any(stage in begun for stage in stages):
            return True
        return self.download.is_a_class_without(stages)

    def _protect_the_sheets(self) -> None:
        out = self._assignment.out
        for given in self._request.files:
            for output in (out / name for name in _OUTPUTS):
                if given.exists() and output.exists() and given.samefile(output):
                    raise CourseError(f"Grading would overwrite {given}. Move it out of {out}.")

    def _require_the_terms_options(self) -> None:
        assignment, given = self._assignment, self._request.options
        fixed = assignment.settings.given
        clashing = [key for key, value in given.given.items() if fixed.get(key, value) != value]
        if self._request.gradebook and assignment.settings.gradebook:
            clashing.append("gradebook")
        if clashing:
            raise CourseError(
                f"{TERM_FILE} sets `{clashing[0]}` for {assignment.name}. Change it there, under "
                f"[assignments.{assignment.name}], and leave out {flag(clashing[0])}."
            )

    def _say_what_is_kept(self) -> None:
        request, assignment, ledger = self._request, self._assignment, self._assignment.ledger
        overruled = request.options.given | assignment.settings.given
        kept = [k for k, value in ledger.options.given.items() if value and k not in overruled]
        sheets = {"gradebook": ledger.export, "roster": ledger.roster, "times": ledger.times}
        kept += [name for name, held in sheets.items() if held and not getattr(request, name)]
        if self._changes_the_stages() and "tasks" in kept:
            kept.remove("tasks")
        if kept:
            flags = ", ".join(map(flag, kept))
            assignment.remarks.append(f"Kept from earlier runs in this folder: {flags}.")

    def _changes_the_stages(self) -> bool:
        before, now = self._assignment.ledger.options.stages, self._request.options.stages
        stages = partial(choose_stages, self._assignment.course)
        return before is not None and now is not None and stages(before) != stages(now)

    def _take_options(self) -> None:
        assignment, ledger = self._assignment, self._assignment.ledger
        if self._changes_the_stages():
            ledger.options = replace(ledger.options, tasks=None)
        ledger.options = Options.combined(ledger.options, self._request.options)
        LatePolicy.of(assignment.options).check(flag)
        choose_stages(assignment.course, assignment.options.stages)

    def _take_gradebook(self) -> None:
        request, assignment, ledger = self._request, self._assignment, self._assignment.ledger
        if request.gradebook == NONE:
            ledger.export, ledger.gradebook = None, []
            ledger.options = replace(ledger.options, column=None)
        if request.gradebook and request.gradebook != NONE:
            assignment.read_gradebook(request.gradebook)
        else:
            assignment.find_gradebook(self._term)
        if request.options.column is not None and not assignment.sheet:
            raise CourseError("--column names a column of a gradebook. Give --gradebook FILE too.")
        if request.confirmed:
            ledger.confirmed_column = assignment.column

    def _take_roster(self) -> None:
        given, assignment = self._request.roster, self._assignment
        if given == NONE:
            assignment.ledger.roster = []
        elif given and not self._is_the_terms(given, ROSTER):
            assignment.ledger.roster, remarks = read_roster(given)
            assignment.remarks += remarks

    def _take_times(self) -> None:
        assignment = self._assignment
        if self._request.times:
            given = [path for path in self._request.times if path != NONE]
            column = assignment.column or assignment.options.column
            ledger = assignment.ledger
            kept = () if NONE in self._request.times else (*ledger.earlier_times, *ledger.times)
            ledger.times, ledger.earlier_times = read_times(given, column), [*dict.fromkeys(kept)]
        for report in assignment.ledger.times:
            LatePolicy.of(assignment.options).check_zone(report)

    def _read_adjustments(self) -> dict[str, list[AdjustmentRow]]:
        sheets: dict[str, list[AdjustmentRow]] = {}
        for path in {path.resolve(): path for path in self._request.adjust}.values():
            if not self._is_the_terms(path, ADJUST):
                rows = [] if path == NONE else read_adjustments(path, self._assignment.course)
                sheets.setdefault(path.name, []).extend(rows)
        return sheets

    def _is_the_terms(self, path: Path, name: str) -> bool:
        return self._term is not None and path.resolve() == self._term.folder / name

    def take_decisions(self, roll: Roll) -> None:
        """Add what names a student, once it is known who is who."""
        request, assignment, ledger = self._request, self._assignment, self._assignment.ledger
        places = roll.places[assignment.name]
        self.download.require_owners(places, is_in_a_term=self._term is not None)
        assignment.remarks[:0] = self.download.remarks(places)
        if self._adjustments:
            self._take_adjustments(roll)
        withdrawn = set(ledger.withdrawn)
        for typed in request.withdraw:
            withdrawn |= self._works_of(typed, "--withdraw", roll)
        for typed in request.restore:
            withdrawn -= self._works_of(typed, "--restore", roll)
        ledger.withdrawn = sorted(withdrawn)

    def _take_adjustments(self, roll: Roll) -> None:
        assignment, ledger = self._assignment, self._assignment.ledger
        merging = Merging(partial(subject, roll.finder(assignment.name)), ledger.adjustment_files)
        before = assignment.adjustments
        assignment.adjustments, remarks = merging.merged(before, self._adjustments)
        assignment.remarks += remarks
        standing = set(assignment.adjustments)
        self._dropped = [row for row in before if row not in standing]
        files = (row.file for row in (*before, *standing))
        ledger.adjustment_files = sorted({*ledger.adjustment_files, *files})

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

    def keep_sheets(self) -> None:
        """Copy the gradebook, so that later runs can fill it, and the adjustments that are gone."""
        given, assignment = self._request.gradebook, self._assignment
        if given and given != NONE:
            assignment.ledger.export = EXPORT
            write(assignment.out / assignment.ledger.export, given.read_bytes())
        assignment.remarks += report_dropped(assignment.out, self._dropped)
