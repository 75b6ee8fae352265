"""Every command of `course`."""

from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import typer

from coursekit.cli import site, student, updating
from coursekit.cli.output import reporting_errors, show
from coursekit.model import corrections
from coursekit.model.course import current_course, find_root
from coursekit.model.errors import CourseError
from coursekit.model.manifest import MANIFEST
from coursekit.student.git import refuse_unfinished_pull
from coursekit.student.progress import overview


def _make_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_before_any_command)
    for command in (*student.COMMANDS, updating.update, *site.COMMANDS):
        app.command(rich_help_panel="Student")(command)
    if find_spec("coursestaff"):
        root = find_root(Path.cwd())
        is_a_students = root is not None and (root / MANIFEST).exists()
        for panel, commands in import_module("coursestaff.cli.commands").PANELS.items():
            for command in commands:
                app.command(rich_help_panel=panel, hidden=is_a_students)(command)
    return app


def _before_any_command(context: typer.Context) -> None:
    """Learn by building. With no command, shows your progress and the next step."""
    if root := find_root(Path.cwd()):
        refuse_unfinished_pull(root)
    # The command itself reports a missing or damaged course, if it needs a sound one.
    with suppress(CourseError, OSError):
        corrections.refresh(current_course())
    if context.invoked_subcommand is None:
        show(overview(current_course()))


def run() -> None:
    """Run a command. The exit status is 0 for success, 1 for failed checks, 2 for wrong use."""
    with reporting_errors():
        _make_app()(prog_name="course")
