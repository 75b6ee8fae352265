"""What students are told of a term: each deadline, and what it costs to miss it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.records import Must, read_record

DEADLINES = "docs/assets/deadlines.json"
_Moment = Annotated[str, Must("a time with its offset", lambda t: datetime.fromisoformat(t).tzinfo)]


@dataclass(frozen=True)
class Deadline:
    """When some stages, or some `tasks` of one, are due. At most `slip_days` may be spent on it."""

    stages: tuple[str, ...]
    due: _Moment
    zone: str
    tasks: str = ""
    late_penalty: float = 0
    slip_days: int = 0

    @property
    def moment(self) -> datetime:
        return datetime.fromisoformat(self.due)

    @property
    def when(self) -> str:
        """The time in words, after any tasks that it is for."""
        words = f"{self.moment:%a %Y-%m-%d %H:%M} ({self.zone})"
        return f"{words} for tasks {self.tasks}" if self.tasks else words


@dataclass(frozen=True)
class Deadlines:
    """A term's deadlines, the earliest first, and each student's slip days for all of them."""

    deadlines: tuple[Deadline, ...] = ()
    slip_days: int = 0


def _released(course: Course) -> tuple[Deadline, ...]:
    found = read_record(course.root / DEADLINES, Deadlines, "Delete it, then `course update`.")
    return found.deadlines if found else ()


def assigned(course: Course) -> set[str]:
    """Name the stages and labs that have a deadline. `reminder` reports a damaged file."""
    try:
        return {name for deadline in _released(course) for name in deadline.stages}
    except CourseError:
        return set()


def reminder(course: Course, now: datetime) -> str:
    """Name the next deadline, if the course was released with one that is still to come."""
    try:
        deadlines = _released(course)
    except CourseError as error:
        return str(error)
    for deadline in deadlines:
        nouns = [stage.noun for stage in course.assignments if stage.name in deadline.stages]
        if deadline.moment >= now:
            return f"The next deadline is for {' and '.join(nouns)}: {deadline.when}."
    return ""
