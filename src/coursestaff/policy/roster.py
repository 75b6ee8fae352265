"""The list of a class, from the instructor's own sheet."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.errors import CourseError
from coursestaff.policy.lateness import extension
from coursestaff.sheets.spreadsheets import Row, label, quoted, read_table

MAX_TEAM = 6
_NAME = r"student|(?:student |full |display )?name"
_FIRST, _LAST = r"(?:first|given) ?names?|forename", r"(?:last|family) ?name|surname"
_IDENTIFIER = (
    r"(?:(?:student|user|sis user|sis login|login|org ?defined|canvas|lms) ?)?id|identifier"
    r"|(?:id|student) (?:number|no\.?)|(?:sis )?login|user ?name|(?:student )?e-?mail(?: address)?"
)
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


@dataclass(frozen=True)
class ListedStudent:
    """One student on a list.

    Attributes:
        identifiers: Ids, logins and email addresses.
        team: Those with the same team are partners.
        lms: If the list is a gradebook, its LMS. The first identifier is then the LMS's own.
        submission: If the list is a gradebook, the key of the submission that it gave this row.
        handed_in_at: As in `Student`, where a gradebook says what its download does not.
    """

    name: str
    identifiers: tuple[str, ...] = ()
    partners: tuple[str, ...] = ()
    team: str = ""
    extension: str = ""
    lms: str = ""
    submission: str = ""
    handed_in_at: str = ""
    late: bool = False


def read_roster(path: Path) -> tuple[list[ListedStudent], list[str]]:
    """Read and check a roster. Also say which of its columns were not used."""
    who = "|".join((_NAME, _LAST, _IDENTIFIER))
    table = read_table(
        path,
        lambda labels: any(re.fullmatch(who, each) for each in labels),
        "It needs a column called student, and may have id, partner, team and extension.",
    )
    entries = [entry for row in table.rows if (entry := _entry(row))]
    if not entries:
        raise CourseError(f"{path} lists no students. Put one on each row, below the header.")
    for team, size in Counter(entry.team for entry in set(entries) if entry.team).items():
        if size > MAX_TEAM:
            raise CourseError(
                f"{path} has {size} students in the team {quoted(team)}, and at most {MAX_TEAM} "
                "may share a grade. If that column holds lab sections, rename it to section."
            )
    known = "|".join((who, _FIRST, _PARTNER, _TEAM, _EXTENSION))
    unused = [text for key, text in table.headings.items() if not _is(known, key)]
    remarks = []
    if unused:
        remarks.append(f"Columns of {path.name} that are not used: {', '.join(unused)}.")
    return list(dict.fromkeys(entries)), remarks


def _is(pattern: str, column: str) -> bool:
    return re.fullmatch(rf"(?:{pattern})(?: #[0-9]+)?", column) is not None


def _entry(row: Row) -> ListedStudent | None:
    def cells(pattern: str, empty: str = _EMPTY) -> list[str]:
        found = (cell for key, cell in row.cells.items() if _is(pattern, key))
        return [cell for cell in found if not re.fullmatch(empty, label(cell))]

    identifiers = [cell.removeprefix("#") for cell in cells(_IDENTIFIER)]
    whole = " ".join((*cells(_FIRST), *cells(_LAST)))
    names = [*cells(_NAME), *filter(None, [whole]), *identifiers]
    if not names and cells(f"{_PARTNER}|{_EXTENSION}"):
        raise CourseError(f"{row.place} names no student. Add the name, or delete the row.")
    if not names or label(names[0]) == "points possible":
        return None
    partners = map(str.strip, re.split(r"[;|&\n]", ";".join(cells(_PARTNER, _ALONE))))
    team = label(next(iter(cells(_TEAM, _ALONE)), ""))
    others = tuple(dict.fromkeys((*identifiers, *names[1:])))
    return ListedStudent(names[0], others, tuple(filter(None, partners)), team, _extension(row))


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
