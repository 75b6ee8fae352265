"""`course watch`: check again on every save."""

from collections.abc import Callable
from pathlib import Path

import watchfiles

from coursekit.feedback.report import Line, first_comment, report
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import BrokenCourse, CourseError
from coursekit.model.files import walk
from coursekit.run.launcher import current_launcher
from coursekit.run.supervisor import supervise
from coursekit.student import checking, progress
from coursekit.student.parity import Watched

_POLL_MS = 500


def watch(course: Course, stage: Stage | None, redraw: Callable[[list[Line]], None]) -> None:
    """Check until Ctrl-C. A save is checked in its own stage, and a finished stage gives way."""
    if stage is None:
        score = progress.current(course)
        stage = score.stage if score else course.stages[-1]
    folder = course.root / "stages"
    seen = _snapshot(folder)

    def check_again(stage: Stage) -> None:
        redraw(_verdict(course, stage))
        current_launcher().warm(course.root, runs=2)  # This stage, and the next if it passes.

    check_again(stage)
    # Waking on a timeout too is polling, for drives that send no file events.
    for _ in watchfiles.watch(folder, step=10, rust_timeout=_POLL_MS, yield_on_timeout=True):
        if not folder.is_dir():
            raise BrokenCourse(f"{folder} is gone. If it was moved, watch again in its new place.")
        before, seen = seen, _snapshot(folder)
        changed = {path for path, _ in before.items() ^ seen.items()}
        saved = [
            s for s in course.assignments if any(path.is_relative_to(s.work) for path in changed)
        ]
        if saved:
            check_again(saved[0])


def _verdict(course: Course, stage: Stage) -> list[Line]:
    watched = Watched(course, supervise)
    try:
        score = checking.check(course, stage, runner=watched, review=True)
        lines = []
        following = [each for each in checking.own_stages(course) if each.position > stage.position]
        while score.passed and following:
            lines = [
                Line(f"✓ {score.stage.heading} is done.", "green"),
                *first_comment([score]),
                Line(),
            ]
            score = checking.check(course, following.pop(0), runner=watched, review=True)
        earlier = checking.earlier_failure(course, [score])
        warnings = watched.warnings(watched.files_used())
        lines += report([score], [*workspace.notices(course), *warnings], earlier)
        if score.stage not in workspace.started(course) and not score.passed:
            lines[-1] = Line(progress.begin(score.stage))
    except BrokenCourse:
        raise
    except (CourseError, FileNotFoundError) as error:
        lines = [Line(str(error), "red")]
    return [*lines, Line(), Line("Watching for saves. Ctrl-C stops.")]


def _snapshot(folder: Path) -> dict[Path, tuple[int, int]]:
    found = {}
    for path in walk(folder):
        if path.suffix == ".py":
            try:
                found[path] = (path.stat().st_mtime_ns, path.stat().st_size)
            except FileNotFoundError:  # Some editors save by replacing the file.
                continue
    return found
