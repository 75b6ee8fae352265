"""The commands that a student types."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit import checking, workspace
from coursekit.cli.output import console, say, show
from coursekit.course import current_course
from coursekit.report import report

StageName = Annotated[str, typer.Argument(metavar="STAGE", help="3, 03, hand or s03_hand")]
MaybeStage = Annotated[str | None, typer.Argument(metavar="[STAGE]", help="3, hand or s03_hand")]


def progress(context: typer.Context) -> None:
    """Learn by building. With no command, shows your progress and the next step."""


def check(
    stage: MaybeStage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Score your work: one stage, or every stage that you have started."""
    course = current_course()
    stages = [course.stage(stage)] if stage else checking.default_stages(course)
    scores = [checking.check(course, each, meanwhile=console) for each in stages]
    if as_json:
        print(json.dumps({"version": 1, "stages": [score.to_json() for score in scores]}))
    else:
        show(report(scores, checking.earlier_failure(course, scores) + workspace.notices(course)))
    raise typer.Exit(0 if all(score.passed for score in scores) else 1)


def demo(
    stage: StageName,
    solutions: Annotated[bool, typer.Option("--solutions", help="Run the reference.")] = False,
) -> None:
    """Watch your own classes at work."""
    from coursekit.demo import run_demo

    course = current_course()
    problem = run_demo(course, course.stage(stage), reference=solutions)
    show(problem)
    raise typer.Exit(1 if problem else 0)


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make your own copy of the course: every stage, every test, and the reference."""
    from coursekit.publishing.release import init as make

    make(folder)
    say(f"Your copy of the course is in {folder}.", "green")
    say("Next: change to that folder, read README.md, and run `course`.")


COMMANDS: list[Callable[..., None]] = [init, check, demo]
