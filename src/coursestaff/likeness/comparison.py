"""Compares a class, unless nothing has changed since the last run."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import read_record, versioned
from coursestaff.likeness.flagging import find_matches
from coursestaff.likeness.matching import Answers, Match
from coursestaff.likeness.material import Files, Material, public_answers

SharedLines = dict[str, list[int]]


@dataclass(frozen=True)
class Comparison:
    """What was found in one stage.

    Attributes:
        lines: For each match, the shared lines of the student's files, and of the other's.
        unread: By slug, the files that could not be compared, each with the reason.
    """

    students: int
    matches: list[Match]
    lines: list[list[SharedLines]]
    unread: dict[str, Mapping[str, str]]


@dataclass(frozen=True)
class _Kept:
    """`inputs` is a digest of all that the comparisons were worked out from."""

    inputs: str
    comparisons: list[Comparison]


def compare(
    material: Material,
    stages: Sequence[Stage],
    work: Mapping[str, Mapping[str, Files]],
    cache: Path,
) -> list[Comparison]:
    """Compare each student's files, by stage and slug, with the public answers and the others."""
    code = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    shown = [(stage.name, material.lessons(stage), public_answers(stage)) for stage in stages]
    inputs = _digest([sys.version, code, material.handouts, shown, work])
    with suppress(CourseError):  # What cannot be read is worked out again.
        if (kept := read_record(cache, _Kept, "")) and kept.inputs == inputs:
            return kept.comparisons

    answers = {stage.name: _read(material, stage, work[stage.name]) for stage in stages}
    found = [_comparison(answers[name], each) for name, each in find_matches(answers).items()]
    write(cache, versioned(_Kept(inputs, found)))
    return found


def _read(material: Material, stage: Stage, work: Mapping[str, Files]) -> Answers:
    """Students whose files are equal get one and the same Answer."""
    distinct = {_digest(files): files for files in work.values()}
    answers = {key: material.read(stage, files) for key, files in distinct.items()}
    return Answers(
        {slug: answers[_digest(work[slug])] for slug in sorted(work)},
        {title: material.read(stage, files) for title, files in public_answers(stage).items()},
    )


def _comparison(answers: Answers, matches: list[Match]) -> Comparison:
    students, public = answers.students, answers.public
    sides = [(students[m.student], (public if m.public else students)[m.other]) for m in matches]
    lines = [[one.lines_in(other), other.lines_in(one)] for one, other in sides]
    unread = {slug: answer.unread for slug, answer in students.items() if answer.unread}
    return Comparison(len(students), matches, lines, unread)


def _digest(data: object) -> str:
    return fingerprint(json.dumps(data, sort_keys=True).encode())
