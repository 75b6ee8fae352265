"""The command that draws a student's classes."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say, show
from coursekit.cli.student import MaybeStage
from coursekit.model import workspace
from coursekit.model.course import current_course
from coursekit.model.files import write_page


def diagram(
    stage: MaybeStage = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with the picture.")
    ] = None,
) -> None:
    """Draw your own classes: of one stage, or of the last that you have started."""
    from coursekit.diagram.model import read_diagram
    from coursekit.diagram.page import COMMAND, page
    from coursekit.diagram.text import diagram_lines

    course = current_course()
    chosen = course.stage(stage or [*course.stages[:1], *workspace.started(course)][-1].name)
    drawn = read_diagram(course, chosen)
    if out:
        write_page(out, page(drawn), COMMAND, "diagram.html")
        say(f"Open {out} in a browser.", "green")
        return
    show(diagram_lines(drawn))
    if drawn.boxes:
        say(f"\nFor a picture, run `course diagram {chosen.key} --out diagram.html`.")


COMMANDS: list[Callable[..., None]] = [diagram]
