"""The commands for writing and changing stages."""

from collections.abc import Callable
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.cli.student import MaybeStage
from coursestaff.cli.full_course import full_course


def build(
    stage: MaybeStage = None,
    check: Annotated[bool, typer.Option("--check", help="Only report what is stale.")] = False,
) -> None:
    """Generate the stubs, rubrics, diagrams and API pages from the reference."""
    from coursestaff.authoring import build as builder

    course = full_course()
    only = course.stage(stage) if stage else None
    paths = list(builder.changes(course, only)) if check else builder.build(course, only)
    for path in paths:
        done = "wrote" if (course.root / path).exists() else "removed"
        say(f"{'stale' if check else done}  {path}")
    if check and paths:
        say("Run `course build` to bring these up to date.", "red")
        raise typer.Exit(1)
    say("The generated files are up to date.", "green")


def verify(stage: MaybeStage = None) -> None:
    """Prove that stubs score 0, right answers 100, and wrong answers less."""
    from coursestaff.authoring.verify import verify as prove
    from coursestaff.questions import proof

    course = full_course()
    sound = True
    for each, tried, problems in prove(
        course, [course.stage(stage)] if stage else [*course.assignments]
    ):
        problems += proof.problems(course, each)
        mark = "✗" if problems else "✓"
        say(f"{mark} {each.heading} ({tried} answers tried)", "red" if problems else "green")
        for problem in problems:
            say(f"    {problem}")
        sound = sound and not problems
    raise typer.Exit(0 if sound else 1)


def new_stage(name: Annotated[str, typer.Argument(help="such as side_bets")]) -> None:
    """Add a stage after the last one, complete enough to pass `verify`."""
    from coursestaff.authoring.new_stage import new_stage as scaffold

    for path in scaffold(full_course(), name):
        say(f"wrote  {path}")
    say("Next: rewrite these, then run `course build` and `course verify`.")


COMMANDS: list[Callable[..., None]] = [build, verify, new_stage]
