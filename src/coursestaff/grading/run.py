"""Brings a graded folder up to date, with the rest of its term if it is in one."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of
from coursestaff.autograde.autograder import Autograder, Machine
from coursestaff.grading.assignment import Assignment
from coursestaff.grading.request import Recording, Request
from coursestaff.grading.working_out import WorkingOut
from coursestaff.handback.feedback_zip import FEEDBACK_ZIP
from coursestaff.handback.gradebook import Upload
from coursestaff.handback.writer import HandBack
from coursestaff.ledger import out_folder
from coursestaff.ledger.facts import LEDGER
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import GRADING_MARKER, Grade
from coursestaff.ledger.remarks import NameList, Remark, brief
from coursestaff.ledger.standings import Standing, Standings, read_standings
from coursestaff.likeness.check import check_likeness
from coursestaff.marking.applying import DesignMarks
from coursestaff.policy import adjustment_sheets
from coursestaff.policy.adjustments import subject
from coursestaff.policy.roll import Roll
from coursestaff.sheets.spreadsheets import quoted, to_csv
from coursestaff.term.settings import Term, term_around
from coursestaff.term.sheets import ADJUST, TermSheets, outside_scores, read_sheets

_FACTS = (LEDGER, adjustment_sheets.KEPT, "design.json")
_PAGES = ("grades.csv", "results.json", "report.html", "feedback")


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
        run = _Run(course, term, machine, locks, {name: request.out})
        return run.finish(Recording(request, run.assignments[name], term), name, request.marks)


def update_term(course: Course, term: Term, machine: Machine) -> Outcome:
    """Work out again each assignment of a term that is stale."""
    with ExitStack() as locks:
        return _Run(course, term, machine, locks, {}).finish(None, "", ())


class _Run:
    def __init__(
        self,
        course: Course,
        term: Term | None,
        machine: Machine,
        locks: ExitStack,
        given: Mapping[str, Path],
    ) -> None:
        self._course, self._term = course, term
        self._autograder = Autograder(course, machine)
        folders = {name: term.folder / name for name in term.assignments} if term else {}
        self.assignments: dict[str, Assignment] = {}
        for name, out in {**folders, **given}.items():
            is_graded = (out / GRADING_MARKER).exists() and not (
                term and term.assignments[name].scores
            )
            if name in given or is_graded:
                locks.enter_context(out_folder.locked(out))
                assignment = Assignment.open(course, name, out, term)
                if name in given or assignment.ledger.deliveries:
                    self.assignments[name] = assignment
                if name not in given:
                    assignment.find_gradebook(term)
        self._sheets = read_sheets(course, term, self.assignments) if term else TermSheets()

    def finish(self, recording: Recording | None, given: str, marks: Sequence[Path]) -> Outcome:
        """Check everything, and only then change anything."""
        if recording:
            recording.take_download()
        for assignment in self.assignments.values():
            assignment.list_gradebook()
        rosters = {name: list(rows) for name, rows in self._sheets.roster.items()}
        for name, assignment in self.assignments.items():
            rosters.setdefault(name, []).extend(assignment.roster)
        roll = Roll({name: each.ledger for name, each in self.assignments.items()}, rosters)
        if recording:
            recording.take_decisions(roll)
        designs = {
            name: self._checked(assignment, roll, marks if name == given else ())
            for name, assignment in self.assignments.items()
        }
        outcome, term = Outcome(self._term, remarks=list(self._sheets.remarks)), self._term
        outside = {
            n: outside_scores(term, n, self._sheets, roll) for n in self._sheets.scores if term
        }

        if recording:
            self._record(self.assignments[given], roll, recording)
        spent: Counter[str] = Counter()
        own_remarks: list[Remark] = []
        for name in term.assignments if term else self.assignments:
            if name in outside:
                outcome.standings[name], remarks = outside[name]
            elif name in self.assignments:
                assignment = self.assignments[name]
                most, budget = assignment.settings.slip_days, term.slip_days if term else 0
                slip_days = {m.key: min(most, budget - spent[m.key]) for m in roll.members}
                mine = recording if name == given else None
                standings, remarks = self._update(assignment, roll, slip_days, designs[name], mine)
                people = (m.key for m in roll.members if m.group_in is None and m.key in standings)
                outcome.standings[name] = {key: standings[key] for key in people}
                spent.update({key: each.slip_days for key, each in standings.items()})
            else:
                continue
            if name == given:
                own_remarks = remarks
            else:
                outcome.remarks += (f"{name}: {brief(remark)}" for remark in remarks)
        outcome.remarks[:0] = own_remarks
        return outcome

    def _checked(self, assignment: Assignment, roll: Roll, marks: Sequence[Path]) -> DesignMarks:
        assignment.check_column()
        if shared := self._sheets.adjustments.get(assignment.name):
            about, own = partial(subject, roll.finder(assignment.name)), assignment.adjustments
            if edited := [row for row in own if row not in shared]:
                adjustment_sheets.require_apart(ADJUST, shared, edited[0].file, edited, about)
        design, stages = assignment.options.design, assignment.counted.stages
        percent = None if design is None else f"{design:g}"
        return DesignMarks(self._course, stages, assignment.out, marks, percent)

    def _record(self, assignment: Assignment, roll: Roll, recording: Recording | None) -> None:
        """Save the facts. The uploads go first, so that no stopped run can leave a stale one."""
        out, ledger = assignment.out, assignment.ledger
        out_folder.claim(out)
        had_upload = (out / "gradebook.csv").exists()
        assignment.remarks += out_folder.remove_sheet(out / "gradebook.csv")
        if had_upload and not assignment.sheet:
            assignment.remarks.append(
                "gradebook.csv was out of date. Give --gradebook to renew it."
            )
        (out / FEEDBACK_ZIP).unlink(missing_ok=True)
        Standings(read_standings(out).students).save(out)
        if recording:
            recording.keep_export()
            assignment.remarks += adjustment_sheets.report_dropped(out, recording.dropped)
        ledger.keys = list(dict.fromkeys((*ledger.keys, *roll.lasting_keys)))
        self._save(assignment)

    def _save(self, assignment: Assignment) -> None:
        stages = [stage.name for stage in assignment.counted.stages]
        adjustment_sheets.keep_rows(assignment.out, assignment.adjustments, stages)
        assignment.ledger.save(assignment.out)

    def _update(
        self,
        assignment: Assignment,
        roll: Roll,
        slip_days: Mapping[str, int],
        design: DesignMarks,
        recording: Recording | None,
    ) -> tuple[dict[str, Standing], list[Remark]]:
        """Return an assignment's standings. Of one that no command named, say only what changed."""
        out, before = assignment.out, read_standings(assignment.out)
        if not recording:
            is_whole = all((out / name).exists() for name in _PAGES)
            if is_whole and before.inputs == self._inputs(assignment, roll, slip_days):
                return before.students, []
            self._record(assignment, roll, None)
        tested = self._autograder.anew
        working = WorkingOut(assignment, roll, slip_days)
        rows = [row for row in assignment.adjustments if assignment.is_named_by(row.assignment)]
        if elsewhere := [row for row in assignment.adjustments if row not in rows]:
            names = adjustment_sheets.students_in(elsewhere)
            assignment.remarks.append(
                NameList("Adjustments to other assignments, not applied:", names)
            )
        rows += self._sheets.adjustments.get(assignment.name, ())
        grades = working.grades(self._autograder, design, rows)
        changes = list(_changes(before.students, grades))
        remarks = [*changes, *assignment.remarks, *_inferred_stages(assignment), *working.remarks]
        remarks += working.passed_over(recording.received if recording else ())
        try:
            grades, remarks = self._write(assignment, roll, grades, remarks)
            remarks += out_folder.replace_sheet(
                out / "attempts.csv", to_csv(working.attempt_rows())
            )
            self._save(assignment)
            standings = {grade.student.key: Standing.of(grade) for grade in grades}
            Standings(standings, self._inputs(assignment, roll, slip_days)).save(out)
        except OSError as error:
            raise CourseError(
                f"Cannot finish writing to {out}: {error}. Close any of its files that are "
                "open in a spreadsheet, then run the same command. No result is lost."
            ) from error
        counts = (
            f"Submissions: {sum(bool(grade.attempts) for grade in grades)}. "
            f"Flagged for review: {sum(bool(grade.flags) for grade in grades)}. "
            f"Stages tested anew: {self._autograder.anew - tested}."
        )
        if recording:
            return standings, [counts, *remarks]
        return standings, [f"Brought up to date. {counts} See {out / 'report.html'}.", *changes]

    def _write(
        self, assignment: Assignment, roll: Roll, grades: list[Grade], remarks: list[Remark]
    ) -> tuple[list[Grade], list[Remark]]:
        course, out, stages = self._course, assignment.out, assignment.counted.stages
        stubs = workspace.stubs(course.root).items()
        out_folder.mirror(out / "base", {p.removeprefix("stages/"): t.encode() for p, t in stubs})
        grades, alike = check_likeness(course, Graded(out, stages, tuple(grades)))
        upload = None
        if assignment.sheet:
            rows = roll.places[assignment.name].rows
            owners = {row.identifiers[0]: member.key for member, row in rows.items()}
            # It is said once for the term, in any of its folders.
            said = (each.options.penalty_by for each in (assignment, *self.assignments.values()))
            penalty_by = next(filter(None, said), None)
            upload = Upload(assignment.sheet, owners, assignment.ledger.uploaded, penalty_by)
        return grades, HandBack(stages, out, upload).write(course, grades, [*remarks, *alike])

    def _inputs(self, assignment: Assignment, roll: Roll, slip_days: Mapping[str, int]) -> str:
        """Return a digest of all that an assignment's grades and files are made from."""
        name, sheet, places = assignment.name, assignment.sheet, roll.places[assignment.name]
        stages, finder = assignment.counted.stages, roll.finder(name)
        rows = (*assignment.adjustments, *self._sheets.adjustments.get(name, ()))
        facts = (
            [contents_of(assignment.out / each) for each in _FACTS],
            (assignment.settings, assignment.ledger.gradebook, sheet and (sheet.top, sheet.people)),
            [(self._autograder.cache.state(stage), stage.criteria) for stage in stages],
            [(member.key, slip_days[member.key]) for member in roll.of(name)],
            [(key, member.key) for key, member in sorted(places.senders.items())],
            [(row, member.key) for row, member in places.roster],
            [
                (replace(r, saved=0), [m.key for m in finder.match(r.student, r.identifiers)])
                for r in rows
            ],
            [
                each.options.penalty_by
                for each in self.assignments.values()
                if each.options.penalty_by
            ][:1],
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _changes(before: Mapping[str, Standing], grades: Sequence[Grade]) -> Iterator[Remark]:
    changes = []
    for grade in grades:
        known = (before[key] for key in (grade.student.key, *grade.aliases) if key in before)
        was, now = next(known, None), Standing.of(grade)
        if was and (was.total, was.maximum) != (now.total, now.maximum):
            scale = (
                ("", "")
                if was.maximum == now.maximum
                else (f"/{was.maximum:g}", f"/{now.maximum:g}")
            )
            who = quoted(grade.student.key)
            changes.append(f"{who} from {was.total:g}{scale[0]} to {now.total:g}{scale[1]}")
    if changes:
        yield NameList(f"Grades that have changed ({len(changes)}):", changes)


def _inferred_stages(assignment: Assignment) -> Iterator[str]:
    if assignment.options.stages is None:
        keys = ",".join(stage.key for stage in assignment.counted.stages)
        yield f"Counted the stages that anyone has started: {keys}. For others, give --stages."
