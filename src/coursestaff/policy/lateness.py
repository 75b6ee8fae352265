"""What a late submission costs."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from functools import cached_property

from coursekit.handin.notes import Note
from coursekit.model.errors import CourseError
from coursekit.model.scoring import tidy
from coursestaff.ledger.grades import Grade, Penalty
from coursestaff.ledger.notes import GradeNote
from coursestaff.lms.systems import systems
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


def percentage(typed: str) -> float:
    """Read `10` or `10%`."""
    found = number(typed.strip().removesuffix("%"))
    if found is None or not 0 <= found <= 100:
        raise CourseError(f"--late-penalty cannot take {quoted(typed)}. Give 0 to 100, such as 10.")
    return tidy(found)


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

    @cached_property
    def deadline(self) -> datetime | None:
        found = times.deadline(self.due) if self.due else None
        return found and found.replace(tzinfo=found.tzinfo or self.clock)

    @cached_property
    def clock(self) -> tzinfo | None:
        return times.zone(self.time_zone) if self.time_zone else None

    def check(self) -> None:
        """Refuse a deadline or a zone that cannot be read."""
        for flag, name in (("--time-zone", "clock"), ("--due", "deadline")):
            try:
                getattr(self, name)
            except CourseError as error:
                raise CourseError(f"{flag}: {error}") from error

    def apply(self, grade: Grade, extensions: Sequence[str]) -> Grade:
        """Return a submission's grade with its penalty. The longest extension counts."""
        granted = [each for each in map(extension, extensions) if each]
        if grade.student.handed_in_at and self.deadline:
            return self._by_time(grade, self.deadline, granted)
        if not grade.student.late or not self.percent:
            return grade
        if granted:
            return grade.with_note(Note(GradeNote.EXTENSION))
        return self._charged(grade, 1, f"The late penalty, once: {self.percent:g}%")

    def _by_time(self, grade: Grade, due: datetime, granted: list[timedelta | datetime]) -> Grade:
        handed_in = datetime.fromisoformat(grade.student.handed_in_at)
        handed_in = _on(handed_in.replace(tzinfo=handed_in.tzinfo or self.clock), due.tzinfo)
        later = (due + x if isinstance(x, timedelta) else _on(x, due.tzinfo) for x in granted)
        last = max([due, *later])
        # Both are on one clock, so a day is a day even when the clocks change within it.
        days = max(0, math.ceil((handed_in - last) / timedelta(days=1)))
        grade = replace(grade, student=replace(grade.student, late=days > 0))
        when = f"Handed in {times.in_words(handed_in)}, due {times.in_words(last)}"
        if last != due:
            when += " with the extension"
        if not days:
            return (
                grade.with_note(Note(GradeNote.TIMING, detail=when)) if handed_in > due else grade
            )
        late = "1 day late" if days == 1 else f"{days} days late"
        if not self.percent:
            return grade.with_note(Note(GradeNote.TIMING, detail=f"{when}: {late}"))
        return self._charged(grade, days, f"{when}: {late} × {self.percent:g}%")

    def _charged(self, grade: Grade, days: int, words: str) -> Grade:
        points = tidy(grade.maximum * min(100, days * self.percent) / 100)
        limit = ", up to the whole," if days * self.percent > 100 else ""
        reason = f"{words}{limit} of {grade.maximum} points = {points:g}."
        return replace(grade, penalty=Penalty(points, reason))

    def remarks(self, grades: Sequence[Grade]) -> list[str]:
        """Say what was applied, and what could not be."""
        if not self.due and not self.percent:
            return []
        own = [grade for grade in grades if grade.has_own_submission]
        charged = sum(grade.penalty is not None for grade in own)
        due = f"Due {times.in_words(self.deadline)}. " if self.deadline else ""
        late = sum(grade.student.late for grade in own)
        lines = [f"{due}Late: {late}. Given the penalty of {self.percent:g}%: {charged}."]
        stamps = [datetime.fromisoformat(t) for g in own if (t := g.student.handed_in_at)]
        used = {grade.student.lms for grade in grades} if self.percent else set()
        lines += (
            f"{lms.name.capitalize()} may apply its own late policy to the upload as well. "
            "Turn one of the two off."
            for lms in systems()
            if lms.has_late_policy and lms.name in used
        )
        if stamps and not self.deadline:
            lines.append("The download has times, but without --due they cost nothing.")
        elif self.deadline and not self.clock and any(not each.tzinfo for each in stamps):
            lines.append(
                "The download's times name no zone, so they are read on the deadline's clock. "
                "If your LMS shows another, give it as --time-zone."
            )
        elif stamps and self.deadline and not self.deadline.tzinfo:
            lines.append("--due names no time zone, so it is read on this computer's clock.")
        if untimed := len(own) - len(stamps):
            lines.append(
                f"Submissions with no time: {untimed}. One that the LMS marked late pays the "
                "penalty once, unless it has an extension. Use --adjust for any other."
            )
        return lines


def _on(moment: datetime, clock: tzinfo | None) -> datetime:
    """Move a time to a clock. With no clock, this computer's is meant."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=clock)
    return moment.astimezone(clock).replace(tzinfo=clock)
