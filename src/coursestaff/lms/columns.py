"""A gradebook's column to fill: which it is, and what it is worth."""

import re

from coursekit.model.errors import CourseError
from coursestaff.sheets.spreadsheets import Row, Spreadsheet, label, quoted


def choose_column(
    table: Spreadsheet, pattern: re.Pattern[str], wanted: str | None, if_none: str
) -> re.Match[str]:
    """Match one heading. `wanted` is all of it, or its group `title`, `id` or `short`."""
    found = {key: match for key in table.headings if (match := pattern.fullmatch(key))}
    if not found:
        raise CourseError(f"{table.path} has no assignment column, {if_none}")

    def is_wanted(match: re.Match[str]) -> bool:
        parts = (match.groupdict().get(group) for group in ("title", "id", "short"))
        return wanted is None or label(wanted) in (match.string, *parts)

    chosen = [key for key, match in found.items() if is_wanted(match)]
    if len(chosen) == 1:
        return found[chosen[0]]
    problem = "has several assignments"
    if wanted is not None:
        problem = f"{problem if chosen else 'has no assignment'} called {quoted(wanted)}"
    choices = "".join(f"\n  {quoted(table.headings[key])}" for key in chosen or found)
    raise CourseError(f"{table.path} {problem}. Give --column one of these:{choices}")


def maximum_in_heading(table: Spreadsheet, column: re.Match[str]) -> float:
    """Return the points that a heading's `points` group gives."""
    place = f"{table.path}, heading {quoted(table.headings[column.string])}"
    return maximum_in(Row(place, {"points": column["points"]}), "points")


def maximum_in(row: Row, column: str) -> float:
    """Return the points that a gradebook gives the assignment."""
    maximum = row.number(column)
    if maximum <= 0:
        raise CourseError(
            f"{row.place}: the assignment is worth no points. Give it some, and download again."
        )
    return maximum
