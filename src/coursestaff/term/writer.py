"""Writes a term's totals.csv and term.html."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.files import write
from coursekit.model.scoring import tidy
from coursestaff.handback.summary import distribution
from coursestaff.ledger.out_folder import replace_sheet
from coursestaff.ledger.remarks import Remark
from coursestaff.ledger.standings import Standing
from coursestaff.sheets.spreadsheets import inert, to_csv
from coursestaff.templating import environment
from coursestaff.term.settings import Term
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
    # A sheet that lists the class but has no scores yet must not give everyone 0.
    graded = {
        name: students
        for name, students in standings.items()
        if not all(each.excused or is_missing(each) for each in students.values())
    }
    lines = lines_of(term, graded)
    copies = replace_sheet(term.folder / TOTALS, to_csv(_rows(list(graded), lines)))
    write(term.folder / PAGE, _page(course, term, list(graded), lines, remarks))
    counts = (
        f"Assignments graded: {len(graded)} of {len(term.assignments)}. Students: {len(lines)}. "
        f"Falling behind: {sum(bool(line.behind) for line in lines)}."
    )
    if pending := sum(bool(line.pending) for line in lines):
        counts += f" Totals that are not final: {pending}."
    return [*copies, f"{counts} Wrote {TOTALS} and {PAGE} in {term.folder}."]


def _rows(graded: Sequence[str], lines: Sequence[Line]) -> Iterator[list[str | float]]:
    yield ["student", *graded, "total"]
    for line in lines:
        row: list[str | float] = [inert(line.student)]
        row += ("excused" if s.excused else tidy(s.percent) for s in line.standings.values())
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
