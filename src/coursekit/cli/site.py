"""The command that serves or builds the course's site."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import say
from coursekit.loader import installed_root
from coursekit.model.course import Course, find_root, load_course
from coursekit.model.deadlines import DEADLINES, Deadlines
from coursekit.model.errors import CourseError
from coursekit.model.manifest import MANIFEST

TermFolder = Annotated[
    str | None,
    typer.Option(
        metavar="DIR",
        help="Show this term's deadlines, or `none`. Default: as before.",
        hidden=not find_spec("coursestaff"),
    ),
]


def site(
    build: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the site here, and do not serve it.")
    ] = None,
    with_answers: Annotated[
        bool,
        typer.Option(
            "--with-answers",
            help="Also build the reference, hidden tests and instructor's pages.",
        ),
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on.")] = 8000,
    term: TermFolder = None,
) -> None:
    """Read the course in your browser, with the workbench and the table."""
    from coursekit.site.build import server

    course = load_course(find_root(Path.cwd()) or installed_root())
    deadlines = _deadlines(course, term, build)
    if build is not None:
        _build(course, build, deadlines, with_answers=with_answers)
        say(f"The site is in {build}.", "green")
        return
    with (
        tempfile.TemporaryDirectory(prefix="course-site-") as folder,
        server(Path(folder), port) as serving,
        suppress(KeyboardInterrupt),
    ):
        _build(
            course, Path(folder), deadlines, with_answers=True
        )  # Only this computer can open it.
        say(f"Open http://127.0.0.1:{serving.server_port}/ in your browser. Ctrl-C stops.", "green")
        serving.serve_forever()


def _deadlines(course: Course, term: str | None, folder: Path | None) -> Deadlines | None:
    """Ask the staff's package. A release has its deadlines on its pages already."""
    if (course.root / MANIFEST).exists() or not find_spec("coursestaff"):
        if term is not None:
            raise CourseError("--term is for the full course. Give it to `course release` there.")
        return None
    find: Callable[..., Deadlines | None] = import_module("coursestaff.cli.term").deadlines_for
    written = folder / DEADLINES.removeprefix("docs/") if folder else None
    return find(course, term, written, course.assignments)


def _build(
    course: Course, folder: Path, deadlines: Deadlines | None, *, with_answers: bool
) -> None:
    from coursekit.site.build import build

    say("Building the site.")
    if lacking := build(course, folder, with_answers=with_answers, deadlines=deadlines):
        say(lacking, "yellow")
        say(
            "Every page is there, but the workbench and the table will not run, and diagrams have "
            "no arrows."
        )


COMMANDS: list[Callable[..., None]] = [site]
