"""The command that starts a term and totals it, and `--term` for a release or a site."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.model.course import Course, Stage, current_course
from coursekit.model.deadlines import Deadlines
from coursekit.model.errors import CourseError
from coursestaff.cli.grading import (
    Jobs,
    NoIsolation,
    SandboxKind,
    machine,
    report,
    require_packages,
    sandbox_wanted,
)


def term(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    start: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Write term.toml, for a term from this day: 2027-01-18."),
    ] = None,
    jobs: Jobs = None,
    sandbox: SandboxKind = "auto",
    no_isolation: NoIsolation = False,
) -> None:
    """Bring every assignment of a term up to date, and write the totals. Or start a term."""
    course = current_course()
    require_packages()
    from coursestaff.grading.run import update_term
    from coursestaff.policy.times import deadline
    from coursestaff.term.schedule import start_term
    from coursestaff.term.settings import read_term

    if start is not None:
        try:
            day = deadline(start).date()
        except CourseError as error:
            raise CourseError("--start needs a clear date. Write it like 2027-01-18.") from error
        say(f"Wrote {start_term(course, folder, day)}.", "green")
        say("Next: check its dates and weights, and set `time_zone` and any late penalty.")
        return
    settings = read_term(course, folder)
    wanted = sandbox_wanted(sandbox, no_isolation=no_isolation)
    with machine(jobs, wanted, has_new_work=False) as chosen:
        outcome = update_term(course, settings, chosen)
    report(outcome)


def deadlines_for(
    course: Course, typed: str | None, written: Path | None, stages: Sequence[Stage]
) -> Deadlines | None:
    """Return the deadlines that `--term` means, for a release or a site that keeps them there."""
    earlier = written if typed is None and written and written.exists() else None
    if not earlier and typed in (None, "none"):
        return None
    require_packages()
    from coursestaff.term.deadlines import deadlines_of, recall_term, remember_term
    from coursestaff.term.settings import TERM_FILE, read_term

    folder = recall_term(course, earlier) if earlier else Path(str(typed))
    settings = read_term(course, folder)
    if written:
        remember_term(course, settings, written)
    say(f"The deadlines are from {folder / TERM_FILE}.")
    if any(each.deadline and not each.deadline.tzinfo for each in settings.assignments.values()):
        say("It sets no `time_zone`, so they are on this computer's clock.", "yellow")
    return deadlines_of(course, settings, stages)


COMMANDS: list[Callable[..., None]] = [term]
