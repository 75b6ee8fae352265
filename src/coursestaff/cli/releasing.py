"""The commands that make a student's copy of the course."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.model.course import current_course


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make your own copy of the course: every stage, every test, and the reference."""
    from coursestaff.release.release import init as make

    make(folder)
    say(f"Your copy of the course is in {folder}.", "green")
    say("Next: change to that folder, read README.md, and run `course`.")


def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    through: Annotated[int, typer.Option(metavar="N", help="The last stage to release.")],
    solutions_through: Annotated[
        str | None,
        typer.Option(
            metavar="M", help="The last stage or lab to give answers to. Default: as before."
        ),
    ] = None,
) -> None:
    """Write a student repository, or extend one that was released before."""
    from coursestaff.release.contents import Scope
    from coursestaff.release.release import references_in
    from coursestaff.release.release import release as publish

    course = current_course()
    if solutions_through is None:
        position = min(references_in(course, folder), through + 0.5)
    elif solutions_through.strip().lstrip("-").isdecimal():
        position = int(solutions_through)
    else:
        position = course.stage(solutions_through).position
    done = publish(course, folder, Scope(through, position))
    for path in done.corrected:
        say(f"{path} has changed since it was released. Students get the new stub.", "yellow")
    if done.moved:
        names = ", ".join(done.moved[:5]) + (", ..." if done.moved[5:] else "")
        say(f"Replaced or removed, with a copy in {done.backup}: {names}", "yellow")
    given = [each for each in course.assignments if each.position <= position]
    answers = f"the reference up to {given[-1].noun}" if given else "no reference"
    say(f"{folder} now holds the stages up to {through}, and {answers}.", "green")


COMMANDS: list[Callable[..., None]] = [init, release]
