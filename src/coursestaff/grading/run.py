"""Brings a graded folder up to date, with the rest of its term if it is in one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursestaff.autograde.autograder import Autograder, Machine
from coursestaff.grading.assignment import Assignment, require_own_columns
from coursestaff.grading.recording import Recording
from coursestaff.grading.request import Request
from coursestaff.grading.updating import Updater
from coursestaff.ledger import out_folder
from coursestaff.ledger.grades import GRADING_MARKER
from coursestaff.ledger.remarks import Remark, brief
from coursestaff.ledger.standings import Standing
from coursestaff.marking.applying import DesignMarks
from coursestaff.policy.roll import Roll
from coursestaff.term.settings import Term, term_around
from coursestaff.term.sheets import TermSheets, outside_scores, read_sheets


@dataclass
class Outcome:
    """What a run found. `standings` are by assignment and key, in the order of the deadlines."""

    term: Term | None
    standings: dict[str, dict[str, Standing]] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def grade(course: Course, request: Request, machine: Machine) -> Outcome:
    """Record what `course grade` was given, and work out the grades."""
    term = term_around(course, request.out)
    name = request.out.resolve().name
    if term:
        name = term.assignment(name, str(request.out))
        if scores := term.assignments[name].scores:
            raise CourseError(f"{name} takes its scores from {scores}. Run `course term` instead.")
        if name != request.out.resolve().name:
            request = replace(request, out=term.folder / name)
    with ExitStack() as locks:
        assignments = _open(course, term, {name: request.out}, locks)
        return _Run(course, term, machine, assignments).finish(request, name)


def update_term(course: Course, term: Term, machine: Machine) -> Outcome:
    """Work out again each assignment of a term that is stale."""
    with ExitStack() as locks:
        return _Run(course, term, machine, _open(course, term, {}, locks)).finish(None, "")


def _open(
    course: Course, term: Term | None, given: Mapping[str, Path], locks: ExitStack
) -> dict[str, Assignment]:
    """Lock and read the folder that a command names, and each other of its term that has work."""
    folders = {}
    if term:
        folders = {name: term.folder / name for name, s in term.assignments.items() if s.stages}
    assignments = {}
    for name, out in {**folders, **given}.items():
        if name in given or (out / GRADING_MARKER).exists():
            locks.enter_context(out_folder.locked(out))
            assignment = Assignment.open(course, name, out, term)
            if name in given:
                assignments[name] = assignment
            elif assignment.ledger.deliveries:
                assignments[name] = assignment
                assignment.find_gradebook(term)
    return assignments


class _Run:
    def __init__(
        self,
        course: Course,
        term: Term | None,
        machine: Machine,
        assignments: Mapping[str, Assignment],
    ) -> None:
        self._course, self._term, self._assignments = course, term, assignments
        self._autograder = Autograder(course, machine)
        self._sheets = read_sheets(course, term, assignments) if term else TermSheets()
        self._outcome = Outcome(term, remarks=list(self._sheets.remarks))
        self._slip_days_spent: Counter[str] = Counter()

    def finish(self, request: Request | None, given: str) -> Outcome:
        """Check everything, and only then change anything. `given` is the request's assignment."""
        term, sheets = self._term, self._sheets
        recording = Recording(request, self._assignments[given], term) if request else None
        if recording and term:
            recording.download.require_its_week(
                each for name, each in self._assignments.items() if name != given
            )
        roll = self._roll()
        if recording:
            recording.take_decisions(roll)
        updaters = {
            name: self._updater(
                assignment, roll, request.marks if request and name == given else ()
            )
            for name, assignment in self._assignments.items()
        }
        outside = {name: outside_scores(term, name, sheets, roll) for name in sheets.scores if term}

        with _writing(), self._saved(recording, updaters.get(given)):
            for name in term.assignments if term else updaters:
                if name in outside:
                    self._outcome.standings[name], remarks = outside[name]
                    self._say(name, remarks)
                elif name in updaters:
                    self._update(updaters[name], recording if name == given else None)
        return self._outcome

    @contextmanager
    def _saved(self, recording: Recording | None, updater: Updater | None) -> Iterator[None]:
        """Save what was given, so that a stopped run keeps it. A refusal takes it back."""
        if not (recording and updater):
            yield
            return
        before = updater.snapshot()
        updater.clear()
        recording.keep_sheets()
        updater.save_facts()
        try:
            yield
        except CourseError:
            if updater.assignment.name not in self._outcome.standings:
                before.restore()
            raise

    def _roll(self) -> Roll:
        rosters = {name: list(rows) for name, rows in self._sheets.roster.items()}
        for name, assignment in self._assignments.items():
            assignment.list_gradebook()
            rosters.setdefault(name, []).extend(assignment.roster)
        require_own_columns(self._assignments.values())
        return Roll({name: each.ledger for name, each in self._assignments.items()}, rosters)

    def _updater(self, assignment: Assignment, roll: Roll, marks: Sequence[Path]) -> Updater:
        """Make the last checks on an assignment."""
        assignment.check_column()
        from_the_term = self._sheets.adjustments.get(assignment.name, [])
        assignment.check_adjustments(from_the_term, roll.finder(assignment.name))
        percent, stages = f"{assignment.options.design or 0:g}", assignment.counted.stages
        design = DesignMarks(self._course, stages, assignment.out, marks, percent)
        said = (each.options.penalty_by for each in (assignment, *self._assignments.values()))
        penalty_by = next(filter(None, said), None)
        return Updater(assignment, roll, self._autograder, design, from_the_term, penalty_by)

    def _update(self, updater: Updater, recording: Recording | None) -> None:
        """Of an assignment that the command did not name, say only what is new."""
        assignment, members = updater.assignment, updater.roll.members
        most, budget = assignment.settings.slip_days, self._term.slip_days if self._term else 0
        slip_days = {m.key: min(most, budget - self._slip_days_spent[m.key]) for m in members}
        if recording:
            updated = updater.update(slip_days, recording.download.received)
            self._outcome.remarks[:0] = [updated.counts, *updated.remarks]
            standings = updated.standings
        elif (current := updater.current(slip_days)) is not None:
            standings = current
        else:
            updater.clear()
            updater.save_facts()
            updated = updater.update(slip_days)
            done = f"Brought up to date. {updated.counts} See {assignment.out / 'report.html'}."
            self._say(assignment.name, [done, *updated.news])
            standings = updated.standings
        mistaken = updater.roll.mistaken()
        people = (m.key for m in members if m.group_in is None and m not in mistaken)
        in_doubt = Standing(0, 100, pending=True)  # A folder with an unclear name may be theirs.
        self._outcome.standings[assignment.name] = {k: standings.get(k, in_doubt) for k in people}
        self._slip_days_spent.update({key: each.slip_days for key, each in standings.items()})

    def _say(self, assignment: str, remarks: Sequence[Remark]) -> None:
        self._outcome.remarks += (f"{assignment}: {brief(remark)}" for remark in remarks)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CourseError(
            f"Cannot finish writing: {error}. Close any of the results that are open in a "
            "spreadsheet, or make room on the disk. Then run the same command. No result is lost."
        ) from error
