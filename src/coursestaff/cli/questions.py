"""The command that asks students about their own code."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import console, say
from coursekit.model.course import current_course
from coursekit.model.errors import CourseError
from coursestaff.cli import grading


def questions(
    folder: Annotated[Path, typer.Argument(metavar="GRADED", help="the --out of `course grade`")],
    seed: Annotated[int, typer.Option(help="Another number gives other questions.")] = 1,
    stages: grading.StageRange = None,
    jobs: grading.Jobs = None,
    sandbox: grading.SandboxKind = "auto",
    no_isolation: grading.NoIsolation = False,
) -> None:
    """Write each student a sheet of questions about their own code, and a key."""
    course = current_course()
    grading.require_packages()
    from rich.progress import Progress

    from coursekit.run.pool import cores
    from coursestaff.ledger.folder import read_graded
    from coursestaff.ledger.out_folder import locked
    from coursestaff.policy.counting import choose_stages
    from coursestaff.questions.writer import SheetOptions, write_questions

    graded = read_graded(course, folder.resolve())
    chosen = graded.stages if stages is None else choose_stages(course, stages)
    if ungraded := [stage for stage in chosen if stage not in graded.stages]:
        keys = ",".join(each.key for each in graded.stages)
        raise CourseError(
            f"{folder} has no grades for {ungraded[0].noun}. Choose from --stages {keys}."
        )
    wanted = grading.sandbox_wanted(sandbox, no_isolation=no_isolation)
    request = SheetOptions(course, graded, chosen, seed, jobs or cores(), wanted)
    with locked(folder), Progress(console=console(), disable=not console().is_terminal) as bar:
        task = bar.add_task("Asking", total=0)
        lines = write_questions(request, lambda n, of: bar.update(task, completed=n, total=of))
    for line in lines:
        say(line)


COMMANDS: list[Callable[..., None]] = [questions]
