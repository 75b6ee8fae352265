"""Chooses the sandbox for this machine."""

from collections.abc import Iterable
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursestaff.sandbox import isolation, native
from coursestaff.sandbox.interface import Sandbox, Wanted


def choose(
    kind: Wanted, course: Course, secrets: Iterable[Path] = (), user: int | None = None
) -> Sandbox:
    """Return a sandbox that hides the course and these `secrets`. "auto" prefers native."""
    if kind == "none":
        return native.unconfined(user)
    if reason := "it is not built" if kind == "wasm" else isolation.why_not():
        raise CourseError(f"Student code cannot be isolated here: {reason}. Try --no-isolation.")
    return native.confined((course.root, *secrets))
