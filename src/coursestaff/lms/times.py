"""Reading the times that an LMS writes for people, such as `Nov 2, 2026 905 AM`."""

import re
import unicodedata
from datetime import datetime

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
