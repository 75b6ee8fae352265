"""Writes a term's totals.csv and term.html."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.scoring import tidy
from coursestaff.handback.summary import distribution
from coursestaff.ledger.facts import LEDGER
from coursestaff.ledger.out_folder import replace_sheet
from coursestaff.ledger.remarks import Remark
from coursestaff.ledger.standings import Standing
from coursestaff.sheets.spreadsheets import inert, label, number, quoted, read_table, to_csv
from coursestaff.templating import environment
from coursestaff.term.settings import TERM_FILE, Term
from coursestaff.term.totals import LOW, RULE, Line, is_missing, lines_of

TOTALS, PAGE = "totals.csv", "term.html"
_FILTERS: dict[str, Callable[[Line], object]] = {
    "Falling behind": lambda line: line.behind,
    "Not final": lambda line: line.pending,
    "Something missing": lambda line: any(map(is_missing, line.standings.values())),
    "Something excused": lambda line: any(each.excused for each in line.standings.values()),
    "Used slip days": lambda line: line.slip_days,
}


def write_term(
    course: Course,
    term: Term,
    standings: Mapping[str, Mapping[str, Standing]],
    remarks: Sequence[Remark],
) -> list[str]:
    """Write both files, and return what to tell the instructor."""
    graded = {name: each for name, each in standings.items() if _is_graded(each.values())}
    left_out = list(_left_out(term, graded))
    lines = lines_of(term, graded)
    changes = list(_changed_scores(term, graded))
    copies = replace_sheet(term.folder / TOTALS, to_csv(_rows(list(graded), lines)))
    said = [*left_out, *changes, *remarks]
    write(term.folder / PAGE, _page(course, term, list(graded), lines, said))
    counts = (
        f"Assignments graded: {len(graded)} of {len(term.assignments)}. Students: {len(lines)}. "
        f"Falling behind: {sum(bool(line.behind) for line in lines)}."
    )
    if pending := sum(bool(line.pending) for line in lines):
        counts += f" Totals that are not final: {pending}."
    wrote = f"{counts} Wrote {TOTALS} and {PAGE} in {term.folder}."
    return [*changes, *copies, *left_out, wrote]


def _is_graded(standings: Collection[Standing]) -> bool:
    """A sheet that lists the class but has no scores yet must not give everyone 0."""
    counted = [each for each in standings if not each.excused]
    return not all(map(is_missing, counted)) if counted else bool(standings)


def _left_out(term: Term, graded: Collection[str]) -> Iterator[str]:
    """Name what a misspelling in term.toml would keep out of the totals."""
    for name, settings in term.assignments.items():
        if settings.scores and name not in graded:
            yield f"{name} is in no total yet, as there are no scores in {settings.scores}."
    for ledger in sorted(term.folder.glob(f"*/{LEDGER}")):
        if (name := ledger.parent.name) not in term.assignments:
            yield f"The graded folder {name} is in no total, as {TERM_FILE} has no table for it."


def _changed_scores(term: Term, graded: Mapping[str, Mapping[str, Standing]]) -> Iterator[str]:
    """Compare scores from outside with the last totals, as no folder remembers them."""
    try:
        table = read_table(term.folder / TOTALS, lambda labels: "student" in labels, "")
    except CourseError:
        return
    before = {row["student"]: row for row in table.rows}
    for name in (name for name in graded if term.assignments[name].scores):
        changes = []
        for key, standing in graded[name].items():
            row = before.get(inert(key)) or before.get(key)
            was, now = row[label(name)] if row else "", _cell(standing)
            if was and now not in (was, number(was)):
                changes.append(f"{quoted(key)} from {was} to {now}")
        if changes:
            yield f"{name}: Percentages that have changed ({len(changes)}): {', '.join(changes)}."


def _cell(standing: Standing) -> str | float:
    return "excused" if standing.excused else tidy(standing.percent)


def _rows(graded: Sequence[str], lines: Sequence[Line]) -> Iterator[list[str | float]]:
    yield ["student", *graded, "total"]
    for line in lines:
        row: list[str | float] = [inert(line.student)]
        row += map(_cell, line.standings.values())
        yield [*row, "" if line.total is None else tidy(line.total)]


def _page(
    course: Course,
    term: Term,
    graded: Sequence[str],
    lines: Sequence[Line],
    remarks: Sequence[Remark],
) -> str:
    pages = environment(Path(__file__).with_name("templates"))
    pages.filters.update(tidy=tidy, distribution=lambda scores: distribution("", scores, 100))
    pages.tests.update(missing=is_missing)
    filters = {
        title: [n for n, line in enumerate(lines) if applies(line)]
        for title, applies in _FILTERS.items()
    }
    return pages.get_template(PAGE).render(
        course=course,
        term=term,
        graded={name: [line.standings[name] for line in lines] for name in graded},
        behind=sorted(filters["Falling behind"], key=lambda n: lines[n].total or 0),
        lines=lines,
        filters=filters,
        remarks=remarks,
        rule=RULE,
        low=LOW,
    )
