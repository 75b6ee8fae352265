"""Finds the work in a file that a student uploads to the workbench."""

import re
from collections.abc import Iterator
from contextlib import suppress

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.archives import Unpacker
from coursekit.handin.formats import DAMAGE, Refused, SubmittedFile, in_memory
from coursekit.handin.notes import FileNote, Note
from coursekit.model import first_part, workspace
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import MAX_FILE_BYTES, decode
from coursekit.model.settings import STAGE_NAME

_IN_A_STAGE = re.compile(rf"(?:.*/)?(stages/(?:{STAGE_NAME.pattern})/(?:\w+/)*(?!__)\w+\.py)")


def take(course: Course, name: str, content: bytes) -> tuple[dict[str, str], list[str]]:
    """Return the files by their paths in the course, and what to tell the student.

    The grader takes only what it can run today. The rest is still the student's work.
    """
    upload = in_memory(name, content)
    work = AnswerFinder(course).take([upload])
    files = {f"stages/{path}": text for path, text in work.files.items()}
    notes = [str(note) for note in work.notes + work.flags]
    handed_out = {*workspace.stubs(course.root), *workspace.given(course.root)}
    others = {path: text for path, text in _modules(upload) if path not in handed_out}
    if not files:
        if not others:
            raise CourseError(" ".join(map(_as_refusal, work.notes)))
        notes = []
    released = {stage.name for stage in course.assignments}
    if early := sorted({path.split("/")[1] for path in others} - released):
        notes.append(
            f"Not released on this site yet: {', '.join(early)}. Your files for that are kept, "
            "and Download includes them. They will open here after the release."
        )
    for path, data in work.data.items():
        if path.partition("/")[2] == first_part.FILE:
            files[f"stages/{path}"] = decode(data)
    if any(f"stages/{path}" not in files for path in work.data):
        notes.append("The workbench holds only Python files, so it left out the data.")
    return others | files, notes


def _as_refusal(note: Note) -> str:
    is_refusal = note.kind is FileNote.REFUSED
    return note.worded("Nothing was taken. {detail}") if is_refusal else str(note)


def _modules(upload: SubmittedFile) -> Iterator[tuple[str, str]]:
    unpacker = Unpacker()
    with suppress(Refused, *DAMAGE):  # The finder has met the same fault, and has said so.
        for entry in unpacker.files([upload]):
            found = _IN_A_STAGE.fullmatch("/".join(entry.parts))
            if found and entry.parts[-1] not in workspace.NOT_WORK and entry.size <= MAX_FILE_BYTES:
                with unpacker.reading(entry):
                    yield found[1], decode(entry.read())
