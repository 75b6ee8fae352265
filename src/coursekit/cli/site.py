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
    from coursekit.site.build import build as build_site
    from coursekit.site.build import server

    course = load_course(find_root(Path.cwd()) or installed_root())
    deadlines = _deadlines(course, term, build)
    say("Building the site.")
    if build is not None:
        build_site(course, build, with_answers=with_answers, deadlines=deadlines)
        say(f"The site is in {build}.", "green")
        return
    with (
        tempfile.TemporaryDirectory(prefix="course-site-") as folder,
        server(Path(folder), port) as serving,
        suppress(KeyboardInterrupt),
    ):
        # Only this computer can open it, so it may have the answers.
        build_site(course, Path(folder), with_answers=True, deadlines=deadlines)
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


COMMANDS: list[Callable[..., None]] = [site]
