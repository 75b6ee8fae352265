"""Finds the course for the commands that cannot work in a student's copy."""

from pathlib import Path

from coursekit.model.course import Course, find_root, load_course
from coursekit.model.errors import CourseError
from coursekit.model.manifest import MANIFEST


def full_course() -> Course:
    """Load the full course that contains the current folder."""
    root = find_root(Path.cwd())
    if root is None:
        found = "This folder is not inside a course"
    elif (root / MANIFEST).exists():
        found = f"{root} is a student's copy, from `course release` or `course init`"
    else:
        return load_course(root)
    raise CourseError(
        f"{found}. This command needs the full course. "
        "Clone the course's Git repository, and run the command there."
    )
