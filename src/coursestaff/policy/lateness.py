"""What a late submission costs."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from functools import cached_property

from coursekit.handin.notes import Note
from coursekit.model.errors import CourseError
from coursekit.model.scoring import tidy
from coursestaff.ledger.facts import ReportedTime
from coursestaff.ledger.grades import Grade, Penalty, Student
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.options import Options
from coursestaff.policy import times
from coursestaff.sheets.spreadsheets import label, number, quoted

MAX_DAYS = 366
_HOURS_IN = {"": 24, "d": 24, "day": 24, "h": 1, "hr": 1, "hour": 1, "w": 168, "week": 168}
_NONE = ("", "-", "no", "none", "n/a", "na", "false")


def extension(typed: str) -> timedelta | datetime | None:
    """Read `2`, `2 days`, `36 hours` or a new deadline."""
    text = label(typed)
    if text in _NONE:
        return None
    found = re.fullmatch(r"\+?([0-9]*[.,]?[0-9]+) ?([a-z]*?)s?", text)
    if not found or found[2] not in _HOURS_IN:
        if not re.search("[0-9]", text):
            raise CourseError(f"{quoted(typed)} is not an extension. Write days, or a new date.")
        return times.deadline(typed)
    amount = number(found[1])
    if amount is None or amount * _HOURS_IN[found[2]] > MAX_DAYS * 24:
        raise CourseError(f"{quoted(typed)} is over {MAX_DAYS} days. Write days, or a new date.")
    return timedelta(hours=amount * _HOURS_IN[found[2]]) or None


def is_a_date(typed: str) -> bool:
    """Whether an extension is a new deadline, and not a length of time."""
    return isinstance(extension(typed), datetime)


def percentage(typed: str, flag: str) -> float:
    """Read `10` or `10%`."""
    found = number(typed.strip().removesuffix("%"))
    if found is None or not 0 <= found <= 100:
        raise CourseError(f"{flag} cannot take {quoted(typed)}. Give 0 to 100, such as 10.")
    return tidy(found)


@dataclass(frozen=True)
class Lateness:
    """How late an attempt is. `words` give the times, or say why a late mark costs nothing."""

    days: int = 0
    words: str = ""
    is_timed: bool = False


@dataclass(frozen=True)
class LatePolicy:
    """A deadline and its penalty, as they were typed.

    Attributes:
        percent: Of the assignment's maximum, for each day or part of a day.
        time_zone: The clock of the download's times. By default it is the deadline's.
    """

    due: str = ""
    percent: float = 0
    time_zone: str = ""

    @classmethod
    def of(cls, options: Options) -> "LatePolicy":
        return cls(options.due or "", options.late_penalty or 0, options.time_zone or "")

    @cached_property
    def deadline(self) -> datetime | None:
        found = times.deadline(self.due) if self.due else None
        return found and found.replace(tzinfo=found.tzinfo or self.clock)

    @cached_property
    def clock(self) -> tzinfo | None:
        return times.zone(self.time_zone) if self.time_zone else None

    def check(self, spell: Callable[[str], str]) -> None:
        """Refuse a deadline or a zone that cannot be read. `spell` names an option."""
        for option, name in (("time_zone", "clock"), ("due", "deadline")):
            try:
                getattr(self, name)
            except CourseError as error:
                raise CourseError(f"{spell(option)}: {error}") from error

    def check_zone(self, report: ReportedTime) -> None:
        """Refuse a time in a zone such as PST, unless the download's clock is called that."""
        clock = self.clock or (self.deadline and self.deadline.tzinfo)
        if report.zone and (not clock or report.zone != _read(report.time, clock).tzname()):
            raise CourseError(
                f"--times has a time in {quoted(report.zone)}. Say which zone that is with "
                "--time-zone, such as America/Los_Angeles."
            )

    def lateness(
        self, student: Student, extensions: Sequence[str], dues: Sequence[str]
    ) -> Lateness:
        """Judge an attempt. The longest of the extensions and the LMS's own `dues` counts."""
        own = [_read(due, self.clock).replace(second=59) for due in dues if due]
        due = self.deadline or min(own, default=None)
        granted = [each for each in map(extension, extensions) if each]
        if due is None:
            is_extended = bool(granted)
        else:
            later = [due + x if isinstance(x, timedelta) else x for x in (*granted, *own)]
            last = max(_on(each, due.tzinfo) for each in (due, *later))
            if student.handed_in_at:
                return self._by_time(student.handed_in_at, due, last)
            is_extended = last > due
        if student.late and is_extended:
            return Lateness(0, "No late penalty: there is an extension" if self.percent else "")
        return Lateness(1 if student.late else 0)

    def _by_time(self, time: str, due: datetime, last: datetime) -> Lateness:
        handed_in = _on(_read(time, self.clock), due.tzinfo)
        # Both are on one clock, so a day is a day even when the clocks change within it.
        days = max(0, math.ceil((handed_in - last) / timedelta(days=1)))
        when = f"Handed in {times.in_words(handed_in)}, due {times.in_words(last)}"
        if last != due:
            when += " with the extension"
        return Lateness(days, when if handed_in > due else "", is_timed=True)

    def apply(self, grade: Grade, lateness: Lateness, slip_days: int) -> Grade:
        """Spend up to so many slip days on a late attempt, and charge for the other days."""
        if lateness.is_timed:
            grade = replace(grade, student=replace(grade.student, late=lateness.days > 0))
        elif grade.student.late:
            grade = replace(grade, notes=(Note(GradeNote.LATE), *grade.notes))
        words = lateness.words
        if lateness.days and lateness.is_timed:
            words += f": {_days(lateness.days, 'day')} late"
        is_graded = any(result.handed_in for result in grade.stages)
        spent = min(lateness.days, slip_days) if self.percent and is_graded else 0
        days, grade = lateness.days - spent, replace(grade, slip_days=spent)
        if spent:
            words = f"{words or 'Marked late by the LMS'}, less {_days(spent, 'slip day')}"
        if not days or not self.percent:
            return grade.with_note(Note(GradeNote.TIMING, detail=words)) if words else grade
        if spent:
            words += f": {_days(days, 'day')}"
        words = f"{words} × " if lateness.is_timed else "The late penalty, once: "
        points = tidy(grade.maximum * min(100, days * self.percent) / 100)
        limit = ", up to the whole," if days * self.percent > 100 else ""
        reason = f"{words}{self.percent:g}%{limit} of {grade.maximum} points = {points:g}."
        return replace(grade, penalty=Penalty(points, reason))

    def remarks(self, grades: Sequence[Grade]) -> list[str]:
        """Say what was applied, and what could not be."""
        if not self.due and not self.percent:
            return []
        own = [grade for grade in grades if grade.has_own_submission]
        charged = sum(grade.penalty is not None for grade in own)
        due = f"Due {times.in_words(self.deadline)}. " if self.deadline else ""
        late = sum(grade.student.late for grade in own)
        if not self.percent:
            return [f"{due}Late: {late}. There is no late penalty."]
        lines = [f"{due}Late: {late}. Given the penalty of {self.percent:g}%: {charged}."]
        stamps = [datetime.fromisoformat(t) for g in own if (t := g.student.handed_in_at)]
        if spending := sum(grade.slip_days > 0 for grade in own):
            lines[0] += f" Spent slip days: {spending}."
        if stamps and not self.deadline:
            lines.append("The download has times, but without --due they cost nothing.")
        elif self.deadline and not self.clock and any(not each.tzinfo for each in stamps):
            lines.append(
                "The download's times name no zone, so they are read on the deadline's clock. "
                "If your LMS shows another, give it as --time-zone."
            )
        elif stamps and self.deadline and not self.deadline.tzinfo:
            lines.append("--due names no time zone, so it is read on this computer's clock.")
        if untimed := sum(not (grade.student.handed_in_at or grade.pending) for grade in own):
            lines.append(
                f"Submissions with no time: {untimed}. One that the LMS marked late pays the "
                "penalty once, unless it has an extension. To count the days, give --times."
            )
        return lines


def _days(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _read(time: str, clock: tzinfo | None) -> datetime:
    """Read a time in ISO 8601. One with no offset is on this clock."""
    moment = datetime.fromisoformat(time)
    return moment.replace(tzinfo=moment.tzinfo or clock)


def _on(moment: datetime, clock: tzinfo | None) -> datetime:
    """Move a time to a clock. With no clock, this computer's is meant."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=clock)
    return moment.astimezone(clock).replace(tzinfo=clock)
