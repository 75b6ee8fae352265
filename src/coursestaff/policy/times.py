"""Dates, times and time zones as people type them. What could mean two things is refused."""

import re
import warnings
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from coursekit.model.errors import CourseError
from coursestaff.sheets.spreadsheets import quoted

_EXAMPLE = "Write it like 2026-11-02 23:59, with a zone such as Europe/Paris or -05:00 if you wish."
_OFFSET = r"(?:UTC|GMT)? ?(?P<sign>[-+])(?P<hours>[01]?[0-9]):?(?P<minutes>[0-5][0-9])?"
_ZONE_AT_END = re.compile(
    rf"(?i)(?P<when>.*?)(?:\s+[(\[]?(?P<name>[a-z_]+/[\w/+-]+)[)\]]?"
    rf"|(?<=[0-9m ]) ?(?P<utc>Z|UTC|GMT))"
    rf"|(?P<time>.*?[0-9](?::[0-9.]+| ?[ap]m)+) ?(?P<offset>{_OFFSET})"
)
_FIRST, _LAST = datetime(1904, 1, 1), datetime(1908, 12, 31, 23, 59, 59)


@cache
def zone(typed: str) -> tzinfo:
    """Read `Europe/Paris`, `UTC` or `-05:00`."""
    text = typed.strip().replace("−", "-")
    if text.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if found := re.fullmatch(_OFFSET, text, re.IGNORECASE):
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return timezone(-offset if found["sign"] == "-" else offset)
    for name in available_timezones():
        if "/" in name and name.casefold() == text.replace(" ", "_").casefold():
            return ZoneInfo(name)
    raise CourseError(
        f"{quoted(typed)} is not a time zone. Name one such as America/New_York, or write -05:00."
    )


def deadline(typed: str) -> datetime:
    """Return the last second that is on time. A day lasts to its end, and so does a minute."""
    text, clock = " ".join(typed.replace("−", "-").split())[:100], None
    if found := _ZONE_AT_END.fullmatch(text):
        text = found["when"] or found["time"] or ""
        clock = zone(found["name"] or found["utc"] or found["offset"])
    if days := re.match(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]", text):
        first, second = int(days[1]), int(days[2])
        if first != second and max(first, second) <= 12:
            raise CourseError(f"{quoted(typed)} does not show which is the month. {_EXAMPLE}")
    try:
        with warnings.catch_warnings(action="error"):  # It only warns of a zone such as EST.
            early, late = (parser.parse(text, default=each) for each in (_FIRST, _LAST))
    except (ValueError, OverflowError, Warning) as error:
        raise CourseError(f"{quoted(typed)} is not a clear date and time. {_EXAMPLE}") from error
    if early.date() != late.date() or early.tzinfo or not 2000 <= early.year < 3000:
        raise CourseError(f"{quoted(typed)} is not a whole date. {_EXAMPLE}")
    if early.hour == late.hour:  # In "5pm", the minutes are 00.
        late = late.replace(minute=early.minute)
    return late.replace(tzinfo=clock)


def in_words(moment: datetime) -> str:
    """Spell a time so that it means the same in every country."""
    return f"{moment:%Y-%m-%d %H:%M} {moment.tzname() or ''}".strip()
