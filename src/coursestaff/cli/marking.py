"""The command that prepares a graded class for marking by people."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import console, say
from coursekit.model.course import current_course
from coursestaff.cli.grading import require_packages


def mark(
    graded: Annotated[Path, typer.Argument(help="the --out folder of `course grade`")],
    graders: Annotated[
        str | None,
        typer.Option(
            metavar="A,B", help="Who shares the class. Default: as in term.toml, or as before."
        ),
    ] = None,
    names: Annotated[bool, typer.Option("--names", help="Show the students' names.")] = False,
) -> None:
    """Write each grader a page on which to mark design."""
    course = current_course()
    require_packages()
    from coursestaff.ledger.folder import read_graded
    from coursestaff.ledger.out_folder import locked
    from coursestaff.marking.pages import write_pages
    from coursestaff.term.settings import graders_for

    results = read_graded(course, graded)
    if graders is None:
        graders = graders_for(course, graded)
    with locked(graded), console().status("Drawing each student's classes"):
        lines = write_pages(course, results, graders, names=names)
    for line in lines:
        say(line)


COMMANDS: list[Callable[..., None]] = [mark]
