"""Compares one stage of a class, unless nothing has changed since the last run."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import read_record, versioned
from coursestaff.likeness.matching import Match, find_matches
from coursestaff.likeness.material import Files, Material, public_answers

SharedLines = dict[str, list[int]]


@dataclass(frozen=True)
class Comparison:
    """What was found in one stage.

    Attributes:
        inputs: A digest of all that it was worked out from.
        lines: For each match, the shared lines of the student's files, and of the other's.
        unread: By slug, the files that could not be compared, each with the reason.
    """

    inputs: str
    students: int
    matches: list[Match]
    lines: list[list[SharedLines]]
    unread: dict[str, Mapping[str, str]]


def compare(material: Material, stage: Stage, work: Mapping[str, Files], cache: Path) -> Comparison:
    """Compare each student's files, by slug, with the public answers and with the others."""
    public, kept_file = public_answers(stage), cache / f"{stage.name}.json"
    code = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    inputs = _digest([sys.version, code, material.handouts, material.lessons(stage), public, work])
    with suppress(CourseError):  # What cannot be read is worked out again.
        if (kept := read_record(kept_file, Comparison, "")) and kept.inputs == inputs:
            return kept

    distinct = {_digest(files): files for files in work.values()}
    answers = {key: material.read(stage, files) for key, files in distinct.items()}
    students = {slug: answers[_digest(work[slug])] for slug in sorted(work)}
    known = {title: material.read(stage, files) for title, files in public.items()}
    matches = find_matches(students, known)
    sides = [(students[m.student], (known if m.public else students)[m.other]) for m in matches]
    lines = [[one.lines_in(other), other.lines_in(one)] for one, other in sides]
    unread = {slug: answer.unread for slug, answer in students.items() if answer.unread}
    found = Comparison(inputs, len(work), matches, lines, unread)
    write(kept_file, versioned(found))
    return found


def _digest(data: object) -> str:
    return fingerprint(json.dumps(data, sort_keys=True).encode())
