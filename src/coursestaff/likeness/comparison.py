"""Compares one stage of a class, and does again only what has changed since the last run."""

import hashlib
import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from coursekit.model.course import Stage
from coursekit.model.files import write
from coursestaff.likeness.matching import Match, find_matches
from coursestaff.likeness.material import Files, Material, public_answers
from coursestaff.likeness.pieces import Answer

VERSION = 1
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError)

Marked = dict[str, list[int]]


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
    lines: list[tuple[Marked, Marked]]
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
    with suppress(*_DAMAGE):  # What cannot be read is worked out again.
        kept = _load(found_file)[inputs]
        matches = [Match(**each) for each in kept["matches"]]
        return Comparison(stage, len(work), matches, kept["lines"], kept["unread"])

    answers: dict[str, Answer] = {}
    with suppress(*_DAMAGE):
        stored = _load(answers_file)
        answers = {key: Answer.from_json(stored[key]) for key in stored.keys() & keys.values()}
    for slug, key in keys.items():
        if key not in answers:
            answers[key] = material.read(stage, work[slug])
    students = {slug: answers[keys[slug]] for slug in sorted(keys)}
    known = {title: material.read(stage, files) for title, files in public.items()}
    matches = find_matches(students, known)
    sides = [(students[m.student], (known if m.public else students)[m.other]) for m in matches]
    lines = [(one.lines_in(other), other.lines_in(one)) for one, other in sides]
    unread = {slug: answer.unread for slug, answer in students.items() if answer.unread}
    _store(answers_file, {key: answer.to_json() for key, answer in answers.items()})
    found = {"matches": list(map(asdict, matches)), "lines": lines, "unread": unread}
    _store(found_file, {inputs: found})
    return Comparison(stage, len(work), matches, lines, unread)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _load(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))


def _store(path: Path, by_digest: dict[str, Any]) -> None:
    write(path, json.dumps({"version": VERSION, **by_digest}, separators=(",", ":")))
