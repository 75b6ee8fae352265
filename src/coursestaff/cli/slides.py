"""The command that makes the lectures' slides."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursestaff.cli.full_course import full_course


def slides(
    out: Annotated[Path, typer.Option(metavar="DIR", help="the folder for the pages")],
    stage: Annotated[
        str | None,
        typer.Argument(metavar="STAGE", help="a stage, or a deck such as review; all if left out"),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another number gives other votes.")] = 1,
) -> None:
    """Write each lecture's slides as one page, which needs no network."""
    from coursestaff.cli.private import require_private
    from coursestaff.slides.decks import find_decks
    from coursestaff.slides.pages import write_decks

    course = full_course()
    require_private(course, out, "../lectures")
    for page in write_decks(course, find_decks(course, stage), out, seed):
        say(f"Wrote {page}")
    say("Open a page in a browser. Press S there for the speaker's notes.")


COMMANDS: list[Callable[..., None]] = [slides]
