"""Printing for every command. All text is shown as text, never read as markup."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from coursekit.feedback.report import Line, Style, for_terminal

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console() -> "Console":
    """Return the terminal. Rich takes a while to import, so this waits until it is needed."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str = "", style: Style = "") -> None:
    """Print one line."""
    console().print(for_terminal(text, sys.stdout.encoding), style=style or None)


def show(lines: Iterable[Line]) -> None:
    """Print a report."""
    for line in lines:
        say(*line)


def complain(text: str) -> None:
    """Print an error."""
    print(for_terminal(text, sys.stderr.encoding), file=sys.stderr)
