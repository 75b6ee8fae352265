"""The entry point of the `course` command."""

import sys
from contextlib import suppress
from pathlib import Path

from coursekit.model.course import find_root
from coursekit.model.errors import CourseError
from coursekit.run.launcher import current_launcher

_RUN_TESTS = (["check"], ["hint"], ["explain"], ["review"])


def main() -> None:
    """Run a command. If it will run tests, pytest loads on another core while it starts."""
    with suppress(CourseError, OSError):  # The command meets these again, and explains them.
        if sys.argv[1:2] in _RUN_TESTS and (root := find_root(Path.cwd())):
            current_launcher().warm(root)
    from coursekit.cli.app import run

    run()
