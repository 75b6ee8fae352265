"""Reading the times that an LMS writes for people, such as `Nov 2, 2026 905 AM`."""

import re
import unicodedata
import warnings
from contextlib import suppress
from datetime import datetime

from dateutil import parser

from coursekit.model.errors import CourseError
from coursestaff.sheets.spreadsheets import quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# The clock may have lost its colon to a file name, and then its hour need not have two digits.
_CLOCK = re.compile(
    r"(?P<date>.+?)[ ,t]+(?:at )?(?P<hour>[0-9]{1,2})[:._h -]?(?P<minute>[0-9]{2})"
    r"(?:[:._-](?P<second>[0-9]{2}))? ?(?:(?P<half>[ap])\.? ?m\.?)?"
)
_WEEKDAY = r"(?:[a-z]+,? )?"
_DAY, _MONTH, _YEAR = r"(?P<day>[0-9]{1,2})", r"(?P<month>[a-z]{3,9})\.?", r"(?P<year>[0-9]{4})"
_DATES = (
    re.compile(rf"{_WEEKDAY}{_MONTH} {_DAY},? {_YEAR}"),
    re.compile(rf"{_WEEKDAY}{_DAY}\.?[ -]{_MONTH},?[ -]{_YEAR}"),
    re.compile(rf"{_YEAR}-(?P<month>[0-9]{{2}})-{_DAY}"),
)
_ABBREVIATION = re.compile(r" \(?(?!AM|PM|UTC|GMT)([A-Z]{2,5})\)?$")
_DAY_AND_MONTH = re.compile(r"(?<![0-9:-])([0-9]{1,2})[-/. ]+([0-9]{1,2})[-/., ]+20[0-9]{2}")
_DEFAULTS = (datetime(1904, 1, 1, 0), datetime(1908, 12, 31, 23))


def exact_time(text: str, place: str) -> tuple[str, str]:
    """Return a time in ISO 8601, and any abbreviation such as PST that it had for an offset."""
    plain = " ".join(unicodedata.normalize("NFKC", text[:100]).replace("−", "-").split())
    plain = re.sub(r"(UTC|GMT) ?(?=[-+])", "", plain)  # dateutil takes GMT+2 to be -02:00.
    zone = _ABBREVIATION.search(plain)
    plain = _ABBREVIATION.sub("", plain)
    problem = "is not a whole date and time"
    days = _DAY_AND_MONTH.search(plain)
    if days and int(days[1]) != int(days[2]) and max(map(int, days.groups())) <= 12:
        problem = "does not show which is the month"
    else:
        with suppress(ValueError, OverflowError, Warning), warnings.catch_warnings(action="error"):
            # What lacks a part comes out in two ways.
            moment, other = (parser.parse(plain, default=each) for each in _DEFAULTS)
            if moment == other and moment.year >= 2000 and str(moment.year) in plain:
                return moment.isoformat(), zone[1] if zone and not moment.tzinfo else ""
    raise CourseError(f"{place}: {quoted(text)} {problem}. Write it like 2026-11-02 23:59.")


def read_time(text: str) -> str:
    """Return a time in ISO 8601, or nothing. `2/11/2026` could be either of two days."""
    plain = " ".join(unicodedata.normalize("NFKC", text[:100]).lower().split())
    clock = _CLOCK.fullmatch(plain)
    date = clock and next(filter(None, (each.fullmatch(clock["date"]) for each in _DATES)), None)
    if not clock or not date:
        return ""
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    try:
        month = date["month"]
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        day = (int(date["year"]), number, int(date["day"]))
        return datetime(*day, hour, int(clock["minute"]), int(clock["second"] or 0)).isoformat()
    except ValueError:
        return ""
