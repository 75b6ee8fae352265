"""Finds the answers in one submission, however they were named and packed."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from coursekit import workspace
from coursekit.course import STAGE_NAME, Course
from coursekit.files import MAX_FILE_BYTES, decode, printable, read_versioned, shorten
from coursekit.grading.archives import DAMAGE, Entry, Refused, Unpacker
from coursekit.grading.roster import Submission
from coursekit.student.submit import LABEL, SUBMISSION_VERSION

MAX_HELPERS = 50
_PYTHON = re.compile(r"(?i)(?P<stem>.+?)(\.py)+(?P<late>-[0-9a-f-]+| ?\([0-9]+\))?(\.txt)?")
_COPY = re.compile(r"(?i)( ?\([0-9]+\)|-[0-9]+|-[0-9a-f-]{36}|[ _-]+copy( [0-9]+)?| [0-9]+)+$")


@dataclass
class Work:
    """What was taken from a submission. `files` are by paths such as `s03_hand/hand.py`."""

    files: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Found:
    entry: Entry
    name: str
    text: str


class Intake:
    """Takes exercise files and the student's own modules. All else comes from the course."""

    def __init__(self, course: Course) -> None:
        self._packages = course.packages
        self._stubs = {
            p.removeprefix("stages/"): t for p, t in workspace.stubs(course.root).items()
        }
        self._homes = {n.lower(): f"{s.name}/{n}" for s in course.graded for n in s.exercises}
        given = read_versioned(course.root / workspace.STUBS).get("given", [])
        self._given = {path.removeprefix("stages/").lower() for path in given}

    @property
    def exercises(self) -> list[str]:
        return list(self._homes)

    def take(self, submission: Submission) -> Work:
        """Return a submission's work. One that cannot be graded has only a note and a flag."""
        work = Work(notes=["Late."] * submission.student.late, flags=list(submission.flags))
        try:
            self._fill(work, submission)
        except Refused as refusal:
            reason = str(refusal)
        except (*DAMAGE, NotImplementedError) as error:
            reason = f"A file is damaged, locked or unreadable ({error})."
        else:
            work.notes = [shorten(printable(note), 600) for note in work.notes]
            return work
        work.files.clear()
        work.notes.append(shorten(printable(f"Not graded. {reason}"), 600))
        work.flags.append("Nothing could be graded. Ask for it to be handed in again.")
        return work

    def _fill(self, work: Work, submission: Submission) -> None:
        answers: dict[str, list[_Found]] = defaultdict(list)
        others: list[_Found] = []
        seen: list[str] = []
        for entry in Unpacker().files(submission.entries()):
            seen.append(entry.parts[-1])
            if entry.parts[-1] == LABEL and entry.size <= MAX_FILE_BYTES:
                _check_label(entry.read())
            named = _PYTHON.fullmatch(entry.parts[-1].strip())
            if named is None or self._belongs_to_the_course(entry):
                continue
            if entry.size > MAX_FILE_BYTES:
                raise Refused(f"{entry.path} is over the limit of 1 MB for a source file.")
            found = _Found(entry, f"{_COPY.sub('', named['stem'])}.py", decode(entry.read()))
            if home := self._homes.get(found.name.lower()):
                answers[home].append(found)
            else:
                others.append(found)

        beside: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for home, candidates in sorted(answers.items()):
            if chosen := self._choose(work, home, candidates):
                work.files[home] = chosen.text
                beside[chosen.entry.parts[:-1]].add(home.partition("/")[0])
        if not work.files:
            listed = ", ".join(sorted(seen)[:6]) + (", ..." if seen[6:] else "")
            if answers:
                raise Refused("Every exercise file in it is still the untouched stub.")
            raise Refused(f"No exercise file is among {listed}." if seen else "It is empty.")
        self._add_helpers(work, others, beside)

    def _belongs_to_the_course(self, entry: Entry) -> bool:
        folders = [part.lower() for part in entry.parts[:-1]]
        return "instructor" in folders or any(
            (outer == "solutions" and STAGE_NAME.fullmatch(inner))
            or (outer == "src" and inner in self._packages)
            for outer, inner in pairwise(folders)
        )

    def _choose(self, work: Work, home: str, candidates: list[_Found]) -> _Found | None:
        """Pick one file for an exercise, by the rule that the grading page states."""
        stage, _, name = home.partition("/")

        def rank(found: _Found) -> tuple[object, ...]:
            *folders, file = found.entry.parts
            copy = max(map(int, re.findall(r"[0-9]{1,4}", file)), default=0)
            in_solutions = "solutions" in map(str.lower, folders)
            place = (in_solutions, folders[-1:] != [stage], found.entry.nesting)
            return (*place, file != name, -copy, len(folders), found.entry.path)

        edited = [
            c for c in candidates if not workspace.same_text(c.text, self._stubs.get(home, ""))
        ]
        if not edited:
            return None
        chosen, *rest = sorted(edited, key=rank)
        if chosen.entry.parts[-1] != name:
            work.notes.append(f"Took {chosen.entry.path} as {name}.")
        if rivals := [c.entry.path for c in rest if not workspace.same_text(c.text, chosen.text)]:
            choice = f"Took {chosen.entry.path}, and not {', '.join(rivals[:5])}."
            work.flags.append(shorten(printable(f"Two files could be {name}. {choice}"), 600))
        if "solutions" in map(str.lower, chosen.entry.parts[:-1]):
            work.flags.append(f"{name} came from a folder called solutions.")
        return chosen

    def _add_helpers(
        self, work: Work, others: list[_Found], beside: dict[tuple[str, ...], set[str]]
    ) -> None:
        """Add the modules that the answers import, and those that these import in turn."""
        stages = {stage for group in beside.values() for stage in group}
        given_names = {path.rpartition("/")[2] for path in self._given}
        taken: set[str] = set()
        waiting = [f for f in others if f.name.lower() not in (*workspace.NOT_WORK, "__init__.py")]
        while True:
            statements = re.findall(r"(?m)^\s*(?:from|import)\s.*", "\n".join(work.files.values()))
            imported = set(re.findall(r"\w+", " ".join(statements)))
            wanted = [f for f in waiting if f.name[:-3] in imported or _is_own_test(f)]
            if not wanted:
                break
            waiting = [found for found in waiting if found not in wanted]
            for found in sorted(wanted, key=lambda f: (f.entry.nesting, len(f.entry.parts))):
                for path in _places(found, stages, beside):
                    is_given = path.lower() in self._given or (
                        found.name.lower() in given_names and not _stage_in(found)
                    )
                    if not is_given and path not in work.files:
                        work.files[path] = found.text
                        taken.add(found.name)
            if len(taken) > MAX_HELPERS:
                raise Refused(f"It is over the limit of {MAX_HELPERS} helper modules.")
        if taken:
            work.notes.append(f"Own modules: {', '.join(sorted(taken))}.")


def _stage_in(found: _Found) -> int:
    """Return how many parts of the path lead up to and include a stage's folder, or 0."""
    parts = found.entry.parts[:-1]
    return max((n for n, part in enumerate(parts, 1) if STAGE_NAME.fullmatch(part)), default=0)


def _is_own_test(found: _Found) -> bool:
    """Whether this is an extra test file that the student put in a stage's own folder."""
    return found.name.startswith("test_") and found.entry.parts[-3:-2] == ("stages",)


def _places(found: _Found, stages: set[str], beside: dict[tuple[str, ...], set[str]]) -> list[str]:
    folders = found.entry.parts[:-1]
    if depth := _stage_in(found):
        inside = folders[depth - 1 :]
        usable = "tests" not in folders[:depth] and all(map(str.isidentifier, inside))
        return ["/".join((*inside, found.name))] if usable else []
    near = any(place[: len(folders)] == folders for place in beside)
    return [f"{stage}/{found.name}" for stage in sorted(stages)] if near else []


def _check_label(content: bytes) -> None:
    try:
        newer = json.loads(decode(content))["version"] > SUBMISSION_VERSION
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # The label is a convenience, and the work beside it can still be graded.
    if newer:
        raise Refused("It was packed by newer course tools. Update yours, and grade again.")
