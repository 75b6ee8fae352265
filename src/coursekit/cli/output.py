"""Printing for every command. All text is shown as text, never read as markup."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from rich.console import Console

from coursekit.feedback.report import Line, Style, for_terminal
from coursekit.model.errors import CourseError


@cache
def console() -> Console:
    """Return the terminal."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str = "", style: Style = "") -> None:
    """Print one line."""
    console().print(for_terminal(text, sys.stdout.encoding), style=style or None)


def show(lines: Iterable[Line]) -> None:
    """Print a report."""
    for line in lines:
        say(line.text, line.style)


def complain(text: str) -> None:
    """Print an error."""
    print(for_terminal(text, sys.stderr.encoding), file=sys.stderr)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """End with a message and the exit status 2, and no traceback, where the user can fix it."""
    try:
        yield
    except (CourseError, OSError) as error:
        complain(_describe(error) if isinstance(error, OSError) else str(error))
        sys.exit(2)


def _describe(error: OSError) -> str:
    path = error.filename2 or error.filename
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        where = path or f"the output, or a file in {Path.cwd()} or in the temporary folder"
        return f"Cannot write {where}: {error.strerror}. Free some space there, and try again."
    return f"{path or 'A file'}: {error.strerror or error}. Check it, and try again."
