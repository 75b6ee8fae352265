"""Writes a new term.toml, from the schedule in the instructor's guide.

That is the guide's first table whose columns include `Week`, `Due…` and `Weight`. Each row is an
assignment, and its `Due` cell is like `3`, `Debugging, 6` or `10, tasks 1-4`. An exam's is like
`Midterm, 50 points`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from statistics import median_low

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import make_folder, read_text
from coursestaff.policy.counting import choose_tasks
from coursestaff.sheets.spreadsheets import label, number
from coursestaff.term.settings import TERM_FILE

GUIDE = "docs/instructor/guide/index.md"
_OPENING = Path(__file__).with_name("templates") / "opening.txt"


@dataclass(frozen=True)
class _Planned:
    week: int
    stages: list[Stage]
    weight: float
    tasks: str = ""
    exam: str = ""
    out_of: int = 0

    @property
    def name(self) -> str:
        if self.exam:
            return self.exam
        if self.tasks:
            return f"week{self.week}-checkpoint"
        return f"week{self.week}" if self.weight else f"week{self.week}-optional"


def start_term(course: Course, folder: Path, start: date) -> Path:
    """Write term.toml for a term whose first week begins on `start`."""
    tables: dict[str, str] = {}
    for planned in _schedule(course):
        if planned.name in tables:
            raise CourseError(f"{GUIDE}: {planned.name} has two rows. Join them.")
        tables[planned.name] = _table(planned, start)
    text, path = "\n".join([read_text(_OPENING), *tables.values()]), folder / TERM_FILE
    make_folder(folder)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise CourseError(
            f"{path} exists, and was left as it is. Edit it, or name a new folder."
        ) from None
    return path


def _table(planned: _Planned, start: date) -> str:
    lines = [f"[assignments.{planned.name}]"]
    if planned.exam:
        lines.append(f'scores = "{planned.exam}/scores.csv"')
        lines += [f"out_of = {planned.out_of}", "can_drop = false"]
    else:
        keys = ",".join(stage.key for stage in planned.stages)
        lines.append(f'stages = "{keys}"')
    if planned.tasks:
        lines.append(f'tasks = "{planned.tasks}"')
    due = start + timedelta(weeks=planned.week - 1, days=4)
    return "\n".join([*lines, f'due = "{due} 23:59"', f"weight = {planned.weight:g}", ""])


def _schedule(course: Course) -> list[_Planned]:
    """A stage that the guide does not plan gets a week of its own, after the others."""
    rows = (_planned(course, *row) for row in _rows(course.root / GUIDE))
    plan = [each for each in rows if each.stages or each.exam]
    whole = [stage for each in plan if not each.tasks for stage in each.stages]
    last = max((each.week for each in plan), default=0)
    weight = median_low([each.weight for each in plan if each.stages] or [1])
    rest = (stage for stage in course.graded if stage not in whole)
    return plan + [_Planned(week, [stage], weight) for week, stage in enumerate(rest, last + 1)]


def _rows(guide: Path) -> Iterator[tuple[str, str, str]]:
    """Yield the week, what is due and its weight, for each row in which something is due."""
    for table in re.findall(r"(?m)(?:^\|.*\n?)+", read_text(guide) if guide.is_file() else ""):
        head, *lines = (list(map(label, line.split("|"))) for line in table.splitlines())
        columns = [heading.partition(" ")[0] for heading in head]
        if {"week", "due", "weight"} <= set(columns):
            rows = (dict(zip(columns, cells, strict=False)) for cells in lines[1:])
            yield from ((r["week"], r["due"], r.get("weight", "")) for r in rows if r.get("due"))
            return


def _planned(course: Course, week: str, due: str, weight: str) -> _Planned:
    """A stage that is skipped, or is not in the course, is left out."""
    share = number(weight.removesuffix("%"))
    if not week.isdecimal() or share is None or share < 0:
        raise CourseError(f"{GUIDE}: give the row for {due!r} a number as its week and its weight.")
    if exam := re.fullmatch(r"([a-z0-9 ]+), ([1-9][0-9]*) points", due):
        name = exam[1].replace(" ", "-")
        return _Planned(int(week), [], share, exam=name, out_of=int(exam[2]))
    names, _, tasks = due.partition("tasks")
    words = set(map(str.strip, names.split(",")))
    stages = [stage for stage in course.written if words & {stage.key, label(stage.title)}]
    if stages:
        choose_tasks(stages, tasks, f"{GUIDE}: week {week}")
    return _Planned(int(week), stages, share, tasks.strip())
