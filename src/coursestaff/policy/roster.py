"""The list of a class, from the instructor's own sheet."""

import re
from collections import Counter
from pathlib import Path

from coursekit.model.errors import CourseError
from coursestaff.ledger.facts import ListedStudent
from coursestaff.policy.lateness import extension
from coursestaff.sheets.spreadsheets import Row, label, quoted, read_table

MAX_TEAM = 6
_NAME = r"student|(?:student |full |display )?name"
_FIRST, _LAST = r"(?:first|given) ?names?|forename", r"(?:last|family) ?name|surname"
_IDENTIFIER = (
    r"(?:(?:student|user|sis user|sis login|login|org ?defined|canvas|lms) ?)?id|identifier"
    r"|(?:id|student) (?:number|no\.?)|(?:sis )?login"
    r"|(?:git(?:hub|lab) )?user ?name|(?:student )?e-?mail(?: address)?"
)
WHO = "|".join((_NAME, _LAST, _IDENTIFIER))
"""The heading of any column that says who a row is about."""
_PARTNER = r"partners?(?:\(s\))?(?: ?[0-9]| name| id| login| e-?mail)?"
_TEAM = r"(?:team|group|pair)(?: name| id| number)?"
_EXTENSION = (
    r"(?:extensions?|extra days)(?: in)?(?: \(?(?:days|hours|date|until)\)?)?"
    r"|(?:new |extended )?(?:due(?: date)?|deadline)"
)
_EMPTY = r"[-–—?. ]*|none|#?n/a"
# Two students whose team is "TBD" are not partners. Some of these words are also names.
_ALONE = (
    rf"{_EMPTY}|na|no|tb[acd]|solo|alone|self|individual(?:ly)?|unassigned|unknown|false"
    r"|(?:no|not in an?y?) (?:team|group|pair|partner)"
)


def read_roster(path: Path) -> tuple[list[ListedStudent], list[str]]:
    """Read and check a roster. Also say which of its columns were not used."""
    table = read_table(
        path,
        lambda labels: any(re.fullmatch(WHO, each) for each in labels),
        "It needs a column called student, and may have id, partner, team and extension.",
    )
    entries = [entry for row in table.rows if (entry := _entry(row))]
    if not entries:
        raise CourseError(f"{path} lists no students. Put one on each row, below the header.")
    teams = Counter((entry.team, entry.assignment) for entry in set(entries) if entry.team)
    for (team, _), size in teams.items():
        if size > MAX_TEAM:
            raise CourseError(
                f"{path} has {size} students in the team {quoted(team)}, and at most {MAX_TEAM} "
                "may share a grade. If that column holds lab sections, rename it to section."
            )
    known = "|".join((WHO, _FIRST, _PARTNER, _TEAM, _EXTENSION, "assignment"))
    unused = [text for key, text in table.headings.items() if not _is(known, key)]
    remarks = []
    if unused:
        remarks.append(f"Columns of {path.name} that are not used: {', '.join(unused)}.")
    return list(dict.fromkeys(entries)), remarks


def _is(pattern: str, column: str) -> bool:
    return re.fullmatch(rf"(?:{pattern})(?: #[0-9]+)?", column) is not None


def _cells(row: Row, pattern: str, empty: str = _EMPTY) -> list[str]:
    found = (cell for key, cell in row.cells.items() if _is(pattern, key))
    return [cell for cell in found if not re.fullmatch(empty, label(cell))]


def who_in(row: Row) -> list[str]:
    """Return all that a row calls its student: any name first, and then the identifiers."""
    identifiers = [cell.removeprefix("#") for cell in _cells(row, _IDENTIFIER)]
    whole = " ".join((*_cells(row, _FIRST), *_cells(row, _LAST)))
    name, *more_names = [*_cells(row, _NAME), whole]
    return list(dict.fromkeys(filter(None, (name, *identifiers, *more_names))))


def _entry(row: Row) -> ListedStudent | None:
    who = who_in(row)
    if not who and _cells(row, f"{_PARTNER}|{_EXTENSION}"):
        raise CourseError(f"{row.place} names no student. Add the name, or delete the row.")
    if not who or label(who[0]) == "points possible":
        return None
    partners = map(str.strip, re.split(r"[;|&\n]", ";".join(_cells(row, _PARTNER, _ALONE))))
    return ListedStudent(
        name=who[0],
        identifiers=tuple(who[1:]),
        partners=tuple(filter(None, partners)),
        team=label(next(iter(_cells(row, _TEAM, _ALONE)), "")),
        extension=_extension(row),
        assignment=row["assignment"],
    )


def _extension(row: Row) -> str:
    for column, cell in row.cells.items():
        if _is(_EXTENSION, column):
            typed = f"{cell} hours" if "hours" in column and cell[-1:].isdecimal() else cell
            try:
                if extension(typed):
                    return typed
            except CourseError as error:
                raise CourseError(f"{row.place}: {error}") from error
    return ""
