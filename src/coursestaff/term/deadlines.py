"""The part of a term that goes out in a release or a site."""

from collections.abc import Sequence
from datetime import UTC, timezone
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.deadlines import Deadline, Deadlines
from coursekit.model.errors import CourseError
from coursestaff.policy.counting import choose_stages, choose_tasks
from coursestaff.term.settings import TERM_FILE, Term


def recall_term(course: Course, written: Path) -> Path:
    """Return the folder of the term that the deadlines in `written` came from."""
    place = workspace.recall(course, "terms").get(str(written.resolve()))
    if isinstance(place, str) and Path(place, TERM_FILE).is_file():
        return Path(place)
    raise CourseError(
        f"{written} has a term's deadlines, and it is not known where that term is. Nothing was "
        "changed. Name its folder with --term, or give `--term none` to remove them."
    )


def remember_term(course: Course, term: Term, written: Path) -> None:
    """Note on this computer which term the deadlines in `written` come from."""
    places = {str(written.resolve()): str(term.folder.resolve())}
    workspace.remember(course, "terms", workspace.recall(course, "terms") | places)


def deadlines_of(course: Course, term: Term, going_out: Sequence[Stage]) -> Deadlines:
    """Return the deadlines for these stages."""
    found = []
    for settings in term.assignments.values():
        if settings.stages is None or (due := settings.deadline) is None:
            continue
        stages = choose_stages(course, settings.stages)
        if due.tzinfo is None:  # Grading reads it on this computer's clock.
            due = due.replace(tzinfo=timezone(due - due.astimezone(UTC).replace(tzinfo=None)))
        if names := tuple(stage.name for stage in stages if stage in going_out):
            tasks = ", ".join(map(str, choose_tasks(stages, settings.tasks)))
            policy = settings.late_penalty or 0, min(settings.slip_days, term.slip_days)
            found.append(Deadline(names, due.isoformat(), str(due.tzinfo), tasks, *policy))
    return Deadlines(tuple(found), term.slip_days)
