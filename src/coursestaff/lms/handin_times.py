"""Reads `--times`: when work was handed in, for a download that does not say."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.model.records import Must, structure
from coursestaff.ledger.facts import ReportedTime
from coursestaff.lms.canvas import ASSIGNMENT, user_id
from coursestaff.lms.times import exact_time
from coursestaff.sheets.spreadsheets import Spreadsheet, label, quoted, read_bytes, read_table

MAX_JSON_MB = 50
_JSON = re.compile(r'\s*(while\(1\);|\[\s*[{\]]|\{\s*")')
_NAME = re.compile(r"student|(student |full )?name")
_IDENTIFIER = re.compile(
    r"(student |user |sis user |sis login )?id|login|username|e-?mail( address)?"
)
_TIME = re.compile(r"date|time|timestamp|(submitted|submission|handed in)( at| on| date| time)?")
_LATE_REPORT = {"student id", "assignment name", "submitted date"}
_Seconds = Annotated[float, Must("a length of time", lambda seconds: 0 <= seconds < 1e9)]


@dataclass(frozen=True)
class _Attachment:
    id: int


@dataclass(frozen=True, kw_only=True)
class _Attempt:
    submitted_at: str | None
    late: bool = False
    attachments: tuple[_Attachment, ...] | None = None

    @property
    def serials(self) -> tuple[int, ...]:
        return tuple(sorted(each.id for each in self.attachments or ()))


@dataclass(frozen=True, kw_only=True)
class _Submission(_Attempt):
    """A student's latest attempt, as Canvas's API gives it."""

    user_id: int
    assignment_id: int | None = None
    cached_due_date: str | None = None
    late_policy_status: str | None = None
    seconds_late: _Seconds | None = None
    excused: bool | None = None
    submission_history: tuple[_Attempt, ...] = ()


def read_times(paths: Sequence[Path], column: str | None) -> list[ReportedTime]:
    """Read the files. `column` is the title of the assignment in the gradebook, if it is known."""
    heading = ASSIGNMENT.fullmatch(column or "")
    title, number = (heading["title"], int(heading["id"])) if heading else (column or "", None)
    found: list[ReportedTime] = []
    for path in paths:
        data = read_bytes(path, MAX_JSON_MB)
        if _JSON.match(decode(data[:200])):
            found += _from_json(path, decode(data), number)
        else:
            expected = "It needs the columns student (or id, login or email) and time."
            found += _from_sheet(read_table(path, _is_header, expected), title)
    return list(dict.fromkeys(found))


def _is_header(labels: set[str]) -> bool:
    says_who = any(_NAME.fullmatch(each) or _IDENTIFIER.fullmatch(each) for each in labels)
    return says_who and any(map(_TIME.fullmatch, labels))


def _from_sheet(table: Spreadsheet, title: str) -> Iterator[ReportedTime]:
    times = sorted(key for key in table.headings if _TIME.fullmatch(key.partition(" #")[0]))
    if len(times) > 1 and times != ["date", "time"]:
        both = " and ".join(quoted(table.headings[key]) for key in times)
        raise CourseError(f"{table.path} has times under {both}. Keep one of those columns.")
    is_late_report = table.headings.keys() >= _LATE_REPORT
    rows = [row for row in table.rows if any(row[key] not in ("", "-") for key in times)]
    about = "assignment name" if "assignment name" in table.headings else "assignment"
    assignments = {label(row[about]): row[about] for row in rows}
    if len(assignments) > 1:
        if not title or label(title) not in assignments:
            names = ", ".join(map(quoted, assignments.values()))
            raise CourseError(
                f"{table.path} lists several assignments: {names}. Give a --gradebook whose column "
                "has one of these titles, or keep only the rows of one."
            )
        rows = [row for row in rows if label(row[about]) == label(title)]
    for row in rows:
        name = next((cell for key, cell in row.cells.items() if _NAME.fullmatch(key)), "")
        ids = [cell for key, cell in row.cells.items() if cell and _IDENTIFIER.fullmatch(key)]
        ids = [cell.removesuffix(".0") for cell in ids]  # Some programs save every number so.
        if not name and not ids:
            raise CourseError(f"{row.place} names no student. Add the name, or delete the row.")
        if is_late_report:
            ids = [user_id(row, "student id")]
        time, zone = exact_time(" ".join(row[key] for key in times), row.place)
        yield ReportedTime((name, *ids), time, zone, late=is_late_report)


def _from_json(path: Path, text: str, assignment: int | None) -> Iterator[ReportedTime]:
    try:
        listed = structure(json.loads(text.strip().removeprefix("while(1);")), list[_Submission])
    except (ValueError, RecursionError) as error:
        raise CourseError(
            f"{path} is not Canvas's list of submissions. Log in to Canvas, open "
            "/api/v1/courses/COURSE/assignments/ASSIGNMENT/submissions there, and save all of it."
        ) from error
    numbers = {each.assignment_id for each in listed if each.assignment_id}
    if numbers and assignment not in numbers and (assignment or len(numbers) > 1):
        raise CourseError(
            f"{path} is about Canvas's assignment {' and '.join(map(str, sorted(numbers)))}. Save "
            "the submissions of just the one whose number ends the heading in the gradebook."
        )
    for each in listed:
        if not assignment or each.assignment_id in (assignment, None):
            yield from _attempts(each, f"{path}, user {each.user_id}")


def _attempts(latest: _Submission, place: str) -> Iterator[ReportedTime]:
    who, excused = ("", str(latest.user_id)), bool(latest.excused)
    due = exact_time(latest.cached_due_date, place)[0] if latest.cached_due_date else ""
    waived = latest.late_policy_status in ("none", "extended")
    attempts = (*latest.submission_history, latest)
    timed = [(exact_time(a.submitted_at, place)[0], a) for a in attempts if a.submitted_at]
    if excused and not timed:
        yield ReportedTime(who, "", due=due, excused=True)
    seen = set()
    for time, attempt in sorted(timed, key=lambda pair: datetime.fromisoformat(pair[0])):
        serials, late = attempt.serials, attempt.late
        if serials and serials in seen:  # The same files, sent again, keep their first time.
            continue
        seen.add(serials)
        if latest.late_policy_status == "late" and due and serials == latest.serials:
            # A teacher has typed how late it is.
            delay = timedelta(seconds=latest.seconds_late or 0)
            time, late = (datetime.fromisoformat(due) + delay).isoformat(), True
        yield ReportedTime(who, time, "", serials, due, late, waived, excused)
