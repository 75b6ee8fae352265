"""Every command of `course`, and how an error in one is shown."""

import errno
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import typer

from coursekit.cli import diagram, site, student
from coursekit.cli.output import complain
from coursekit.model import corrections
from coursekit.model.course import current_course, find_root
from coursekit.model.errors import CourseError
from coursekit.model.manifest import MANIFEST


def _make_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True, help=student.progress.__doc__)(_before_any_command)
    for command in (*student.COMMANDS, *diagram.COMMANDS, *site.COMMANDS):
        app.command(rich_help_panel="Student")(command)
    if find_spec("coursestaff"):
        root = find_root(Path.cwd())
        is_a_students = root is not None and (root / MANIFEST).exists()
        for panel, commands in import_module("coursestaff.cli.commands").PANELS.items():
            for command in commands:
                app.command(rich_help_panel=panel, hidden=is_a_students)(command)
    return app


def _before_any_command(context: typer.Context) -> None:
    # The command itself reports a missing or damaged course, if it needs a sound one.
    with suppress(CourseError, OSError):
        corrections.refresh(current_course())
    student.progress(context)


def _describe(error: OSError) -> str:
    path = error.filename2 or error.filename
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        where = path or f"the output, or a file in {Path.cwd()} or in the temporary folder"
        return f"Cannot write {where}: {error.strerror}. Free some space there, and try again."
    return f"{path or 'A file'}: {error.strerror or error}. Check it, and try again."


def run() -> None:
    """Run a command. The exit status is 0 for success, 1 for failed checks, 2 for wrong use."""
    try:
        _make_app()(prog_name="course")
    except CourseError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(_describe(error))
        sys.exit(2)
