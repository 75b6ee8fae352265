"""Which stages and tasks an assignment counts."""

import re
from collections.abc import Sequence

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursestaff.sheets.spreadsheets import label

_NAMES_STAGES = re.compile(r"\bstages? ?#?([0-9]{1,2})\b(?: ?(?:[-–]|to) ?([0-9]{1,2})\b)?")


def choose_stages(course: Course, typed: str | None, option: str = "--stages") -> list[Stage]:
    """Read `3`, `1-3` or `1,warmup`. Nothing means every stage that is graded."""
    numbers: set[int] = set()
    labs = []
    for part in re.split(r"[,;]", typed) if typed is not None else ():
        ends = part.replace("–", "-").split("-")
        try:
            named = [course.stage(end) for end in ends if end.strip()]
        except CourseError as error:
            raise CourseError(f"{option}: {error}") from error
        if any(stage.is_lab for stage in named):
            if len(ends) > 1:
                raise CourseError(f"{option} takes a lab by itself, as in 1-3,warmup.")
            labs += named
            continue
        span = [stage.number for stage in named]
        if len(span) != len(ends) or len(span) > 2 or span[0] > span[-1]:
            raise CourseError(f"{option} cannot take {part!r}. Give a range such as 1-3.")
        numbers |= set(range(span[0], span[-1] + 1))
    chosen = [stage for stage in course.graded if typed is None or stage.number in numbers]
    chosen = [stage for stage in course.written if stage in (*chosen, *labs)]
    if not chosen:
        raise CourseError(f"{option} names no stage that is graded. Give a range such as 1-3.")
    return chosen


def choose_tasks(
    stages: Sequence[Stage], typed: str | None, option: str = "--tasks"
) -> tuple[int, ...]:
    """Return the numbers of the tasks that count, or none if all do."""
    if not typed or label(typed) == "all":
        return ()
    if len(stages) > 1:
        raise CourseError(f"{option} is for one stage. Name just one, such as 10.")
    last, numbers = len(stages[0].tasks), set[int]()
    for part in re.split(r"[,;]", typed):
        found = re.fullmatch(r" *([0-9]{1,3})(?: *[-–] *([0-9]{1,3}))? *", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[0] < 1 or span[-1] > last:
            raise CourseError(
                f"{option} cannot take {part!r}: {stages[0].noun} has tasks 1 to {last}. "
                "Give a range such as 1-2, or a list such as 1,3."
            )
        numbers.update(span)
    return tuple(sorted(numbers)) if len(numbers) < last else ()


def stages_named_in(course: Course, title: str) -> list[Stage]:
    """Return the stages that a gradebook's column seems to be for, such as `Stage 3` or `Hand`."""
    spans = _NAMES_STAGES.findall(label(title))
    numbers = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
    words = re.split(r" ?[(\[]| points grade", label(title))[0]
    return [s for s in course.graded if s.number in numbers or label(s.title) == words]
