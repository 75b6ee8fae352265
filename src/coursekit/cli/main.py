"""The `course` command."""

import sys

import typer

from coursekit.cli import grading, instructor, site, student
from coursekit.cli.output import complain
from coursekit.errors import CourseError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(student.progress)
_PANELS = ("Student", student), ("Student", site), ("Instructor", instructor), ("Grading", grading)
for panel, module in _PANELS:
    for command in module.COMMANDS:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    """Run a command. The exit status is 0 for success, 1 for failed checks, 2 for wrong use."""
    try:
        app(prog_name="course")
    except CourseError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(f"{error.filename or 'A file'}: {error.strerror}. Check it, and try again.")
        sys.exit(2)
