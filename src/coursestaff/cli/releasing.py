"""The commands that make a student's copy of the course."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.cli.site import TermFolder
from coursekit.model.course import Stage
from coursekit.model.deadlines import DEADLINES
from coursekit.model.errors import CourseError
from coursestaff.cli.full_course import full_course
from coursestaff.cli.term import deadlines_for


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
    yes: Annotated[
        bool, typer.Option("--yes", help="Give out the last stage's answer without being asked.")
    ] = False,
    term: TermFolder = None,
    hold_back: Annotated[
        list[str] | None,
        typer.Option(metavar="LAB", help="Leave out this lab's second part, until --hand-out."),
    ] = None,
    hand_out: Annotated[
        list[str] | None,
        typer.Option(metavar="LAB", help="Give out a second part that was held back."),
    ] = None,
) -> None:
    """Write a student repository, or extend one that was released before."""
    from coursestaff.release import release as releasing
    from coursestaff.release.contents import Scope
    from coursestaff.release.proof import require_passing_reference

    course = full_course()
    already_out = releasing.references_in(course, folder)
    if solutions_through is None:
        position = min(already_out, through + 0.5)
    elif solutions_through.strip().lstrip("-").isdecimal():
        position = int(solutions_through)
    else:
        position = course.stage(solutions_through).position
    holding, freed = ({course.stage(x).name for x in each or ()} for each in (hold_back, hand_out))
    if both := holding & freed:
        raise CourseError(f"Give {min(both)} to --hold-back or to --hand-out, and not to both.")
    held = (releasing.held_back_in(course, folder) | holding) - freed
    scope = Scope(through, position, held_back=held)
    releasing.check_request(course, folder, scope)
    going_out = [stage for stage in course.assignments if stage.number <= through]
    deadlines = deadlines_for(course, term, folder / DEADLINES, going_out)
    newest = [stage for stage in going_out if stage.number == through and stage in course.written]
    live = [stage for stage in newest if already_out < stage.position <= position]
    live = [stage for stage in live if stage.name not in held]
    if live and not yes:
        _confirm_answer_to(live[0])
    require_passing_reference(course, going_out)
    done = releasing.release(course, folder, scope, deadlines)
    for path in done.corrected:
        say(f"{path} has changed since it was released. Students get the new stub.", "yellow")
    if done.moved:
        names = ", ".join(done.moved[:5]) + (", ..." if done.moved[5:] else "")
        say(f"Replaced or removed, with a copy in {done.backup}: {names}", "yellow")
    given = [each for each in course.assignments if each.position <= position]
    answers = f"the reference up to {given[-1].noun}" if given else "no reference"
    say(f"{folder} now holds the stages up to {through}, and {answers}.", "green")
    for lab in map(course.stage, sorted(held)):
        say(
            f"The second part of {lab.noun} is held back, and so is its reference. To give it "
            f"out, release with --hand-out {lab.key}.\nTo grade the first part alone, use "
            f"--stages {lab.key} --tasks 1-{lab.second_part[0].number - 1}."
        )


def _confirm_answer_to(stage: Stage) -> None:
    say(f"This gives out the answer to {stage.noun}, which students may still be working on.")
    with suppress(typer.Abort):  # Nobody is there to answer.
        if typer.confirm("An answer cannot be taken back. Give it out?"):
            return
    raise CourseError(
        "Nothing was released. Give --solutions-through a lower stage, or add --yes to the command."
    )


COMMANDS: list[Callable[..., None]] = [init, release]
