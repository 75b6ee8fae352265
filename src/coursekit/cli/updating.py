"""The command that brings in a release, which it leaves to that release's own tools."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from coursekit.cli.output import reporting_errors, say
from coursekit.model.course import current_root
from coursekit.model.files import write
from coursekit.student import git
from coursekit.student.release_files import updater_in
from coursekit.student.update import update as bring_in


def update(
    release: Annotated[str, typer.Argument(help="the release's folder, zip or Git address")],
) -> None:
    """Bring in new stages, tests and pages. A file that you edited is never overwritten."""
    current_root()
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        source = Path(release)
        if git.is_address(release):
            git.clone(release, source := Path(folder, "release"))
        if not (updater := updater_in(source)):
            _bring_in(source)
            return
        for path, content in updater.items():
            write(Path(folder, path), content)
        start = Path(folder, "start.py")
        raise typer.Exit(subprocess.call([sys.executable, start, "update", "--from", source]))


def main() -> None:
    """Bring in the release that these tools are from. Its start.py calls this."""
    with reporting_errors():
        _bring_in(Path(sys.argv[1]))


def _bring_in(release: Path) -> None:
    root = current_root()
    git.refuse_unfinished_pull(root)
    done = bring_in(root, release)
    for path, difference in done.beside.items():
        say(f"A file that you edited has changed. Yours is untouched; see {path}", "yellow")
        say(f"{difference}\n")
    if done.backup:
        say(f"The list of released files was lost. What was replaced is kept in {done.backup}")
    if done.written and (root / ".git").exists():
        say(
            "This folder is a Git repository or clone: commit these files with your work. Take "
            "later releases with `course update` too, as a `git pull` of one would conflict.",
            "yellow",
        )
    say(f"{len(done.written)} files were added or updated. Run `course` for the next step.")
