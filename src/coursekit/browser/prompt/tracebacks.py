"""An error at the prompt, told with the student's own lines only."""

import traceback
from itertools import groupby
from pathlib import Path

from coursekit.feedback.report import Line
from coursekit.model.course import Course
from coursekit.model.files import shorten

TYPED = "<prompt"
"""How the file name of typed code begins."""
_FRAME_LIMIT = 8


def describe(course: Course, error: BaseException) -> list[Line]:
    """Give the calls that led to an error, and then the error."""
    told = traceback.TracebackException.from_exception(error)
    steps = [(f.filename, f.lineno, f.name, f.line or "") for f in told.stack]
    last = list(told.format_exception_only())
    if isinstance(error, SyntaxError) and error.filename:
        steps.append((error.filename, error.lineno, "", (error.text or "").strip()))
        last = [f"{type(error).__name__}: {error.msg}"]
    if steps and (unwritten := _unwritten(course, error, *steps[-1][:2])):
        return unwritten
    calls = [shown for step, _ in groupby(steps) if (shown := _call(course, *step))]
    lines = [Line("Traceback (most recent call last):", "red")] if calls else []
    if len(calls) > _FRAME_LIMIT:
        lines.append(Line("  ..."))
    lines += [line for call in calls[-_FRAME_LIMIT:] for line in call]
    return lines + [Line(text, "red") for text in shorten("".join(last), 2_000).splitlines()]


def _call(course: Course, file: str, line: int | None, function: str, code: str) -> list[Line]:
    path = course.show_path(Path(file))
    inside = f", in {function}" if function.isidentifier() else ""
    quoted = [Line(f"    {shorten(code, 160)}")] if code else []
    if file.startswith(TYPED):
        return (
            [Line(f"  At the prompt, line {line}{inside}"), *quoted]
            if inside or not function
            else []
        )
    if path.startswith("solutions/"):  # Nothing quotes the reference.
        return [Line(f"  In a borrowed stage{inside}")]
    if path.startswith("stages/"):
        place = "In the demo" if path.endswith("/__main__.py") else f"{path}:{line}"
        return [Line(f"  {place}{inside}"), *quoted]
    return []


def _unwritten(course: Course, error: BaseException, file: str, line: int | None) -> list[Line]:
    """Recognise a stub, which is no mistake of the student's."""
    path = course.show_path(Path(file))
    if not (isinstance(error, NotImplementedError) and error.args and path.startswith("stages/")):
        return []
    stage = course.stage(path)
    borrow = f", or borrow {stage.noun}" if stage.reference.is_dir() else ""
    return [
        Line(f"{error} is not written yet: it still raises NotImplementedError.", "yellow"),
        Line(f"Write it at {path}:{line}{borrow}. Then try this again."),
    ]
