"""Ways out for a student who is stuck: borrow a stage, or start it again."""

from pathlib import Path

from coursekit.model import corrections, first_part, workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, write
from coursekit.model.records import versioned


def set_borrowed(course: Course, stage: Stage, borrowed: bool) -> None:
    """Serve a stage from the reference, or from the student's files again. Neither is touched."""
    if borrowed and not stage.reference.is_dir():
        raise CourseError(
            f"The reference for {stage.noun} has not been released, so it cannot be "
            f"borrowed. Try `course hint {stage.key}`, or ask your instructor."
        )
    names = set(workspace.borrowed(course)) - {stage.name}
    names |= {stage.name} if borrowed else set()
    write(course.root / workspace.BORROWED, versioned({"stages": sorted(names)}))


def reset(course: Course, stage: Stage, *, only_given: bool = False) -> Path | None:
    """Put back what a stage began with. Return the folder that holds what it replaced, if any."""
    handouts = workspace.handouts(course)
    texts = {**handouts.given, **({} if only_given else handouts.stubs)}
    wanted = {p: text for p, text in texts.items() if p.startswith(f"stages/{stage.name}/")}
    edited = {
        path.removeprefix(f"stages/{stage.name}/"): current
        for path, text in wanted.items()
        if (current := contents_of(course.root / path)) is not None and current != text.encode()
    }
    # A new design is not to be compared with one that was given up.
    copy = None if only_given else contents_of(first_part.path(stage))
    edited |= {} if copy is None else {first_part.FILE: copy}
    backup = workspace.back_up(course.root, stage.name, edited)
    if copy is not None:
        first_part.path(stage).unlink()
    for path, text in wanted.items():
        write(course.root / path, text)
    corrections.refresh(course)
    return backup
