"""The sheets beside term.toml: the roster, the adjustments, and scores from outside."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.handin.filenames import data_names
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of
from coursekit.model.scoring import tidy
from coursestaff.ledger.facts import ListedStudent
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.ledger.standings import Standing
from coursestaff.lms.matching import is_excused
from coursestaff.policy.adjustment_sheets import AdjustmentRow, read_adjustments
from coursestaff.policy.adjustments import assign
from coursestaff.policy.counting import choose_stages
from coursestaff.policy.lateness import is_a_date
from coursestaff.policy.members import Finder, Member, Source, either
from coursestaff.policy.roll import Roll
from coursestaff.policy.roster import read_roster, who_in
from coursestaff.sheets.spreadsheets import Row, label, quoted, read_table
from coursestaff.term.settings import Term

ROSTER, ADJUST, GRADEBOOK = "roster.csv", "adjust.csv", "gradebook.csv"


@dataclass
class TermSheets:
    """The rows of a term's sheets, by the assignment that they hold for."""

    roster: dict[str, list[ListedStudent]] = field(default_factory=dict)
    adjustments: dict[str, list[AdjustmentRow]] = field(default_factory=dict)
    scores: dict[str, list[Row]] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    strangers: list[Member] | None = None
    """Those who have a score and are not in the class, once they have been looked for."""


def read_sheets(course: Course, term: Term, with_work: Collection[str]) -> TermSheets:
    """Read and check them all. `with_work` names the assignments that have a graded folder."""
    _refuse_copies(term)
    sheets = TermSheets()
    for name, settings in term.assignments.items():
        if settings.scores and (path := term.folder / settings.scores).exists():
            expected = "It needs the columns student and points."
            table = read_table(path, lambda labels: {"student", "points"} <= labels, expected)
            sheets.scores[name] = [row for row in table.rows if row["student"] or row["points"]]
    listed: list[ListedStudent] = []
    if (path := term.folder / ROSTER).exists():
        listed, remarks = read_roster(path)
        sheets.remarks += remarks
    for row in listed:
        if not row.assignment and is_a_date(row.extension):
            raise CourseError(
                f"{path}: the new deadline for {quoted(row.name)} would hold for every assignment. "
                "Name one in a column called assignment, or write a number of days."
            )
    named = {
        r.assignment: term.assignment(r.assignment, str(path)) for r in listed if _names_one(r)
    }
    for name in term.assignments:
        sheets.roster[name] = [
            on_roster(row, named.get(row.assignment, name) == name) for row in listed
        ]
        sheets.adjustments[name] = []
    if (path := term.folder / ADJUST).exists():
        for adjustment in read_adjustments(path, course):
            for name in _adjusted_by(adjustment, course, term, [*with_work, *sheets.scores]):
                sheets.adjustments[name].append(adjustment)
    return sheets


def _refuse_copies(term: Term) -> None:
    """A browser saves a new adjust.csv as `adjust (1).csv`, which nothing would read."""
    named = (name for each in term.assignments.values() for name in (each.gradebook, each.scores))
    read = {term.folder / name for name in (ROSTER, ADJUST, GRADEBOOK, *named) if name}
    for sheet in sorted(read):
        for copy in sorted(set(sheet.parent.glob("*")) - read):
            if _is_a_copy(copy, sheet) and contents_of(copy) != contents_of(sheet):
                raise CourseError(
                    f"{copy} looks like another version of {sheet.name}, and would not be read. "
                    f"No grade was changed. Keep the right one as {sheet.name}, and move any other "
                    "out of that folder."
                )


def _is_a_copy(file: Path, sheet: Path) -> bool:
    """The sheet's own name may end like a copy's, as in quiz-1.csv."""
    if not (file.name.startswith(sheet.stem) and file.is_file()):
        return False
    return data_names("x" + file.name.removeprefix(sheet.stem))[1] == f"x{sheet.suffix}"


def _names_one(row: ListedStudent | AdjustmentRow) -> bool:
    return label(row.assignment) not in ("", "all")


def on_roster(row: ListedStudent, holds_here: bool) -> ListedStudent:
    """A row for another assignment says only that its student is in the class."""
    return row if holds_here else ListedStudent(row.name, row.identifiers)


def _adjusted_by(
    row: AdjustmentRow, course: Course, term: Term, graded: Sequence[str]
) -> list[str]:
    place = str(term.folder / ADJUST)
    if _names_one(row):
        return [term.assignment(row.assignment, place)]
    if row.assignment:
        return list(term.assignments)
    fitting = list(graded)
    if row.stage:
        typed = {name: each.stages for name, each in term.assignments.items() if each.stages}
        fitting = [n for n in typed if course.stage(row.stage) in choose_stages(course, typed[n])]
    if len(fitting) > 1 or (row.stage and not fitting):
        raise CourseError(
            f"{place}: it is not clear which assignment the row for {quoted(row.student)} adjusts. "
            "Name one in a column called assignment, or write `all` there."
        )
    return fitting


def outside_scores(
    term: Term, name: str, sheets: TermSheets, roll: Roll
) -> tuple[dict[str, Standing], list[Remark]]:
    """Return the standings from an assignment's sheet. A student who is not on it is absent."""
    if sheets.strangers is None:
        sheets.strangers = _strangers(sheets, roll)
    out_of, members = term.assignments[name].out_of or 1, [*roll.of(name), *sheets.strangers]
    finder = Finder(members)
    given: dict[Member, Standing] = {}
    for row in sheets.scores[name]:
        if not row["student"]:
            raise CourseError(f"{row.place} names no student. Add the name, or delete the row.")
        found = finder.match(row["student"], who_in(row)[1:])
        if len(found) > 1:
            raise CourseError(f"{row.place} could be for {either(found)}. Write just one of them.")
        if found[0] in given:
            raise CourseError(f"{row.place}: {quoted(row['student'])} has two scores. Delete one.")
        given[found[0]] = _score(row, out_of)
    strangers = [member.key for member in sheets.strangers if member in given]
    standings = {}
    assigned = assign(sheets.adjustments[name], finder, stages=())
    mistaken = roll.mistaken() - given.keys()
    for member in (each for each in members if each not in mistaken):
        own, rows = given.get(member, Standing(0, out_of, absent=True)), assigned.rows[member]
        total = own.total + sum(row.points + row.percent * out_of / 100 for row in rows)
        excused = own.excused or any(row.excused for row in rows)
        pending = member in assigned.in_doubt
        standings[member.key] = replace(
            own, total=tidy(max(0, total)), excused=excused, pending=pending
        )
    remarks = assigned.remarks
    if strangers and roll.members:
        after = ". Each has a line of their own in the totals, so check the spelling."
        remarks.append(NameList("Scored, but not in the class:", [*map(quoted, strangers)], after))
    return standings, remarks


def _strangers(sheets: TermSheets, roll: Roll) -> list[Member]:
    """Make one member of each, however their several sheets spell them."""
    strangers: dict[str, Member] = {}
    for name, rows in sheets.scores.items():
        finder = Finder([*roll.of(name), *strangers.values()])
        for row in rows:
            key, identifiers = row["student"], who_in(row)[1:]
            if key and not finder.match(key, identifiers):
                member = strangers.setdefault(label(key), Member(key=key))
                member.learn(key, Source.ROSTER, key, identifiers)
    return list(strangers.values())


def _score(row: Row, out_of: float) -> Standing:
    if is_excused(row["points"]):
        return Standing(0, out_of, excused=True)
    if label(row["points"]) in ("", "-", "absent"):
        return Standing(0, out_of, absent=True)
    if not 0 <= (points := row.number("points")) <= 1.5 * out_of:
        raise CourseError(f"{row.place}: {points:g} is not a score out of {out_of:g}. Check both.")
    return Standing(points, out_of)
