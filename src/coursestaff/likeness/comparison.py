"""Compares one stage of a class, and does again only what has changed since the last run."""

import hashlib
import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from coursekit.model.course import Stage
from coursekit.model.files import write
from coursestaff.likeness.matching import Match, find_matches
from coursestaff.likeness.material import Files, Material, public_answers
from coursestaff.likeness.pieces import Answer

T = TypeVar("T")
VERSION = 1
_CACHED = make_converter()  # Not `STORED`: these records have sets, and numbers as keys.
_CACHED.register_structure_hook(float, lambda number, _: +number)  # A whole number stays one.
_DAMAGE = (OSError, ValueError, TypeError, AttributeError, BaseValidationError)

SharedLines = dict[str, list[int]]


@dataclass(frozen=True)
class Comparison:
    """What was found in one stage.

    Attributes:
        lines: For each match, the shared lines of the student's files, and of the other's.
        unread: By slug, the files that could not be compared, each with the reason.
    """

    stage: Stage
    students: int
    matches: list[Match]
    lines: list[tuple[SharedLines, SharedLines]]
    unread: dict[str, Mapping[str, str]]


@dataclass(frozen=True)
class _Found:
    matches: list[Match]
    lines: list[tuple[SharedLines, SharedLines]]
    unread: dict[str, Mapping[str, str]]


def compare(material: Material, stage: Stage, work: Mapping[str, Files], cache: Path) -> Comparison:
    """Compare each student's files, by slug, with the public answers and with the others."""
    public = public_answers(stage)
    code = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    basis = _digest([sys.version, code, material.handouts, material.lessons(stage)])
    keys = {slug: _digest([basis, files]) for slug, files in work.items()}
    found_file = cache / f"{stage.name}.json"
    answers_file = cache / f"{stage.name}-answers.json"
    inputs = _digest([basis, public, keys])
    if kept := _load(found_file, dict[str, _Found]).get(inputs):
        return Comparison(stage, len(work), kept.matches, kept.lines, kept.unread)

    stored = _load(answers_file, dict[str, Answer])
    answers = {key: stored[key] for key in stored.keys() & keys.values()}
    for slug, key in keys.items():
        if key not in answers:
            answers[key] = material.read(stage, work[slug])
    students = {slug: answers[keys[slug]] for slug in sorted(keys)}
    known = {title: material.read(stage, files) for title, files in public.items()}
    matches = find_matches(students, known)
    sides = [(students[m.student], (known if m.public else students)[m.other]) for m in matches]
    lines = [(one.lines_in(other), other.lines_in(one)) for one, other in sides]
    unread = {slug: answer.unread for slug, answer in students.items() if answer.unread}
    write(answers_file, _CACHED.dumps(answers, dict[str, Answer]))
    write(found_file, _CACHED.dumps({inputs: _Found(matches, lines, unread)}))
    return Comparison(stage, len(work), matches, lines, unread)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _load(path: Path, kind: type[dict[str, T]]) -> dict[str, T]:
    try:
        return _CACHED.loads(path.read_bytes(), kind)
    except _DAMAGE:
        return {}  # What cannot be read is worked out again.
