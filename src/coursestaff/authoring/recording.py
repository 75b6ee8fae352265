"""Runs a stage's `instructor/record_NAME.py` on the reference, and keeps the text it returns.

A recording shows what the finished code does, to those who may not yet see the code.
"""

import runpy
import subprocess
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

from coursekit import loader
from coursekit.model.course import Course, Stage, folders_in
from coursekit.model.errors import CourseError
from coursekit.model.recordings import RECORDINGS

_SECONDS = 60


def recordings(course: Course, stages: Iterable[Stage]) -> dict[str, str]:
    """Return the recordings of these stages, by path."""
    return {
        f"{RECORDINGS}/{script.stem.removeprefix('record_')}.json": _run(course, script)
        for stage in stages
        for script in sorted(stage.instructor.glob("record_*.py"))
    }


def _run(course: Course, script: Path) -> str:
    command = [sys.executable, "-m", __name__, str(course.root / "solutions"), str(script)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        problem = f"It did not end in {_SECONDS} seconds."
    else:
        if done.returncode == 0:
            return done.stdout.decode("utf-8")
        problem = "\n".join(done.stderr.decode("utf-8", "replace").splitlines()[-4:])
    raise CourseError(
        f"{course.show_path(script)} failed on the reference. Fix one of the two, or delete that "
        f"script to go without its recording.\n{problem}"
    )


if __name__ == "__main__":
    loader.serve(folders_in(Path(sys.argv[1])))
    with redirect_stdout(sys.stderr):
        text = runpy.run_path(sys.argv[2])["record"]()
    sys.stdout.buffer.write(text.encode("utf-8"))
