"""The commands for writing and changing stages."""

from collections.abc import Callable
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.cli.student import MaybeStage
from coursekit.model.course import Stage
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


def verify(
    stage: MaybeStage = None,
    only_generators: Annotated[
        bool, typer.Option("--generators", help="Prove only practice.toml and exam.toml.")
    ] = False,
    seeds: Annotated[int, typer.Option(min=1, help="How many to try each generator on.")] = 5,
) -> None:
    """Prove that stubs score 0, right answers 100, wrong answers less, and questions are fair."""
    from coursestaff.authoring import bank_proof
    from coursestaff.authoring.verify import verify as prove
    from coursestaff.questions import proof

    course = full_course()
    stages = [course.stage(stage)] if stage else [*course.assignments]
    sound = True
    untried: list[tuple[Stage, int, list[str]]] = [(each, 0, []) for each in stages]
    for each, tried, problems in untried if only_generators else prove(course, stages):
        problems += bank_proof.problems(each, seeds)
        if not only_generators:
            problems += proof.problems(course, each)
        mark, count = "✗" if problems else "✓", f" ({tried} answers tried)" if tried else ""
        say(f"{mark} {each.heading}{count}", "red" if problems else "green")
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
