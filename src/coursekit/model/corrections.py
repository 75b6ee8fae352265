"""Corrected stubs, on the student's side: replace an untouched one, and explain any other."""

import difflib
import os
from contextlib import suppress
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursekit.model.handouts import STUBS, Handouts, digest, read_handouts
from coursekit.model.manifest import fingerprint

SEEN = ".course/local/stubs"
"""Holds the version of each corrected stub that the student last received or was told of."""
ORIGIN = ".course/local/origin"
"""Marks the instructor's release folder, where a replaced stub would be committed for everyone."""


def origin_mark(folder: Path) -> bytes:
    """Return what ORIGIN holds. It does not match in a copy of the folder."""
    return fingerprint(os.fsencode(folder.resolve())).encode("ascii")


def refresh(course: Course) -> list[str]:
    """Bring each untouched stub up to date. Return a notice for any that cannot be written."""
    root, problems = course.root, []
    handouts = _corrected_in(root)
    for path, newest in _newest(handouts).items():
        mine, beside = text_of(root / path), text_of(root / f"{path}.new")
        untouched = mine is not None and handouts.is_untouched(path, mine)
        if untouched and digest(mine or "") != digest(newest):
            try:
                write(root / path, newest)
            except OSError as error:
                problems.append(f"{path} cannot be brought up to date: {error.strerror}.")
                continue
        if untouched and last_seen(root, path, handouts) != newest:
            mark_seen(root, path, newest)
        is_ours = beside is not None and handouts.is_untouched(path, beside)
        if is_ours and (untouched or beside != newest):
            with suppress(OSError):
                (root / f"{path}.new").unlink()
    return problems


def news(course: Course) -> list[str]:
    """Tell the student, once, of each correction to a file that they have edited."""
    root, lines = course.root, refresh(course)
    handouts = _corrected_in(root)
    for path, newest in _newest(handouts).items():
        before, mine = last_seen(root, path, handouts), text_of(root / path) or ""
        if before == newest or handouts.is_untouched(path, mine):
            continue
        if changes := difference(path, before, newest, mine):
            stage = path.split("/")[1]
            step = "Make these changes in it."
            if stage in course.skip:
                step = f"It is now handed out finished: `course reset {stage}` takes that version."
            lines.append(f"Your instructor has changed {path}. Your file is as you left it. {step}")
            lines += [*changes, f"This is shown once. The whole new file is {SEEN}/{path}."]
        mark_seen(root, path, newest)
    return lines


def difference(path: str, before: str, newest: str, mine: str) -> list[str]:
    """Return a correction as a diff, or nothing if the student's text already has it."""
    old, new, own = ({line.rstrip() for line in t.split("\n")} for t in (before, newest, mine))
    if old != new and new - old <= own and not (old - new) & own:
        return []
    names = (f"{path} (before)", f"{path} (now)")
    return list(difflib.unified_diff(before.splitlines(), newest.splitlines(), *names, lineterm=""))


def last_seen(root: Path, path: str, handouts: Handouts) -> str:
    """Return the version of a stub that the student's file is based on, as far as is known."""
    return text_of(root / SEEN / path) or handouts.in_git.get(path, "")


def mark_seen(root: Path, path: str, text: str) -> None:
    """Note that the student knows of this version. If that fails, they are only told again."""
    with suppress(OSError):
        write(root / SEEN / path, text)


def _corrected_in(root: Path) -> Handouts:
    if not (root / STUBS).exists() or text_of(root / ORIGIN) == origin_mark(root).decode():
        return Handouts()
    return read_handouts(root)


def _newest(handouts: Handouts) -> dict[str, str]:
    texts = {**handouts.given, **handouts.stubs}
    return {path: texts[path] for path in handouts.versions if path in texts}


def text_of(path: Path) -> str | None:
    """Read a file, or return None if it is gone or cannot be read."""
    try:
        return read_text(path)
    except CourseError:
        return None
