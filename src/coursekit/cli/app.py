"""Every command of `course`, and how an error in one is shown."""

import errno
import sys
from contextlib import suppress
from pathlib import Path

import typer

from coursekit.model import corrections
from coursekit.cli import diagram
from coursestaff.cli import grading
from coursestaff.cli import authoring as instructor
from coursestaff.cli import marking
from coursestaff.cli import questions
from coursekit.cli import site
from coursekit.cli import student
from coursekit.cli.output import complain
from coursekit.model.course import current_course
from coursekit.model.errors import CourseError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
_PANELS = [("Student", student), ("Student", diagram), ("Student", site)]
_PANELS += [("Instructor", instructor)]
_PANELS += [("Grading", grading), ("Grading", marking), ("Grading", questions)]
for panel, module in _PANELS:
    for command in module.COMMANDS:
        app.command(rich_help_panel=panel)(command)


@app.callback(invoke_without_command=True, help=student.progress.__doc__)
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
        app(prog_name="course")
    except CourseError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(_describe(error))
        sys.exit(2)
