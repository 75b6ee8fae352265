"""Chooses the sandbox for this machine."""

from collections.abc import Iterable
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursestaff.sandbox import native
from coursestaff.sandbox.interface import Sandbox, Wanted


def choose(kind: Wanted, course: Course, secrets: Iterable[Path] = ()) -> Sandbox:
    """Return a sandbox that hides the course and these `secrets`. "auto" prefers native."""
    if kind == "none":
        return native.unconfined()
    if kind != "wasm":
        hidden = (course.root, *secrets)
        if not (reason := native.why_not(hidden)):
            return native.confined(hidden)
        if kind == "native":
            raise CourseError(
                f"The native sandbox does not work here: {reason}. Leave out --sandbox, and "
                "WebAssembly is used."
            )
    from coursestaff.sandbox.wasm import sandbox

    return sandbox.confined(course.memory_mb)
