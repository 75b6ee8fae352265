"""Finds the answers in one submission, however they were named and packed."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from coursekit import workspace
from coursekit.course import INSTRUCTOR, STAGE_NAME, Course
from coursekit.files import MAX_FILE_BYTES, decode, printable, shorten
from coursekit.grading.intake.archives import DAMAGE, Refused, SubmittedFile, Unpacker
from coursekit.grading.intake.filenames import module_names
from coursekit.grading.intake.modules import Found, imported, own_modules
from coursekit.grading.intake.submissions import Submission
from coursekit.submission_zip import LABEL, SUBMISSION_VERSION


@dataclass
class Work:
    """What was taken from a submission. `files` are by paths such as `s03_hand/hand.py`."""

    files: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


class Intake:
    """Takes exercise files and the student's own modules. All else comes from the course."""

    def __init__(self, course: Course) -> None:
        self._packages = course.packages
        self._handouts = workspace.handouts(course)
        self._stubs = {
            p.removeprefix("stages/"): t for p, t in workspace.stubs(course.root).items()
        }
        self._homes = {n.lower(): f"{s.name}/{n}" for s in course.graded for n in s.exercises}
        self._classes = {home: _classes(self._stubs.get(home, "")) for home in self._homes.values()}
        given = workspace.given(course.root)
        self._given = {path.removeprefix("stages/").lower() for path in given}

    @property
    def exercises(self) -> list[str]:
        return list(self._homes)

    def take(self, submission: Submission) -> Work:
        """Return a submission's work. One that cannot be graded has only notes and flags."""
        work = Work(notes=["Late."] * submission.student.late, flags=list(submission.flags))
        try:
            self._fill(work, submission)
        except (Refused, *DAMAGE) as error:
            reason = error if isinstance(error, Refused) else f"A file cannot be read ({error})."
            work.files.clear()
            work.notes.append(f"Not graded. {reason}")
            work.flags.append("Nothing could be graded. Ask for it to be handed in again.")
        for lines in (work.notes, work.flags):
            lines[:] = [shorten(printable(line), 600) for line in lines]
        return work

    def _fill(self, work: Work, submission: Submission) -> None:
        unpacker = Unpacker()
        files, passed_over = self._read(unpacker, submission)
        by_name = self._by_name(files)
        answers = {
            home: self._choose(work, home, edited)
            for home, candidates in sorted(by_name.items())
            if (edited := [found for found in candidates if not self._is_stub(found, home)])
        }
        claimed = {found.entry.parts for candidates in by_name.values() for found in candidates}
        answers |= self._misnamed(work, [f for f in files if f.entry.parts not in claimed], answers)
        if not answers:
            if unpacker.damaged:
                raise Refused(" ".join(unpacker.damaged[:5]))
            if by_name:
                raise Refused("Every exercise file in it is still the untouched stub.")
            raise Refused(_nothing_in([*(found.entry for found in files), *passed_over]))
        work.notes += unpacker.damaged[:5]
        work.flags += [f"{each} The rest was graded." for each in unpacker.damaged[:5]]
        modules = own_modules(answers, files, self._homes.values(), self._given)
        work.files = {path: found.text for path, found in (answers | modules).items()}
        if modules:
            names = {path.partition("/")[2] for path in modules}
            work.notes.append(f"Own modules: {', '.join(sorted(names))}.")

    def _read(
        self, unpacker: Unpacker, submission: Submission
    ) -> tuple[list[Found], list[SubmittedFile]]:
        """Return the student's Python files, and everything else that was there."""
        files, passed_over = [], []
        for entry in unpacker.files(submission.entries()):
            names = module_names(entry.parts[-1])
            with unpacker.reading(entry):
                if entry.parts[-1] == LABEL and entry.size <= MAX_FILE_BYTES:
                    _check_label(entry.read())
                if not names or self._belongs_to_the_course(entry):
                    passed_over.append(entry)
                elif entry.size > MAX_FILE_BYTES:
                    raise Refused(f"{entry.path} is over the limit of 1 MB for a source file.")
                else:
                    files.append(Found(entry, names, decode(entry.read())))
        return files, passed_over

    def _belongs_to_the_course(self, entry: SubmittedFile) -> bool:
        folders = [part.lower() for part in entry.parts[:-1]]
        return INSTRUCTOR in folders or any(
            (outer == "solutions" and STAGE_NAME.fullmatch(inner))
            or (outer == "src" and inner in self._packages)
            for outer, inner in pairwise(folders)
        )

    def _is_stub(self, found: Found, home: str) -> bool:
        return self._handouts.is_untouched(f"stages/{home}", found.text)

    def _by_name(self, files: list[Found]) -> dict[str, list[Found]]:
        """Return the files that are named as each exercise, except own modules that share one."""
        words = imported((found.text for found in files), {*self._homes.values(), *self._given})
        by_name: dict[str, list[Found]] = defaultdict(list)
        for found in files:
            if home := self._homes.get(f"{found.names[-1].lower()}.py"):
                is_module = (
                    found.in_stage != (home.partition("/")[0],)
                    and found.names[0] in words
                    and not self._classes[home] & _classes(found.text)
                )
                if not is_module:
                    by_name[home].append(found)
        return by_name

    def _misnamed(
        self, work: Work, files: list[Found], answers: dict[str, Found]
    ) -> dict[str, Found]:
        """Return files such as `hand_final.py`, for the exercises that still have no answer."""
        taken = {}
        defining = [
            (found, _classes(found.text)) for found in files if "tests" not in found.folders
        ]
        for name, home in self._homes.items():
            wanted = self._classes[home]
            if home in answers or not wanted:
                continue
            alike = [f for f, has in defining if wanted <= has and not self._is_stub(f, home)]
            if near := [found for found in alike if name[:-3] in found.names[0].lower()]:
                taken[home] = self._choose(work, home, near)
                work.flags.append(f"No {name} was handed in, so {taken[home].entry.path} stood in.")
            elif alike:
                classes = " and ".join(sorted(wanted))
                work.flags.append(
                    f"{alike[0].entry.path} defines {classes}, but only {name} is graded for that."
                )
        return taken

    def _choose(self, work: Work, home: str, candidates: list[Found]) -> Found:
        """Pick one file for an exercise, by the rule that the grading page states."""
        stage, _, name = home.partition("/")

        def rank(found: Found) -> tuple[object, ...]:
            *folders, file = found.entry.parts
            copy = max(map(int, re.findall(r"[0-9]{1,4}", file)), default=0)
            in_solutions = "solutions" in map(str.lower, folders)
            place = (in_solutions, folders[-1:] != [stage], found.entry.nesting)
            return (*place, file != name, -copy, len(folders), found.entry.path)

        chosen, *rest = sorted(candidates, key=rank)
        if chosen.entry.parts[-1] != name:
            work.notes.append(f"Took {chosen.entry.path} as {name}.")
        if rivals := [c.entry.path for c in rest if not workspace.same_text(c.text, chosen.text)]:
            choice = f"Took {chosen.entry.path}, and not {', '.join(rivals[:5])}."
            work.flags.append(f"Two files could be {name}. {choice}")
        if "solutions" in map(str.lower, chosen.folders):
            work.flags.append(f"{name} came from a folder called solutions.")
        return chosen


def _classes(text: str) -> set[str]:
    return set(re.findall(r"(?m)^class[ \t]+(\w+)", text))


def _nothing_in(entries: list[SubmittedFile]) -> str:
    if not entries:
        return "It is empty."
    if any("solutions" in map(str.lower, entry.parts[:-1]) for entry in entries):
        return "It has no exercise file outside solutions/, which is never graded."
    paths = sorted(entry.path for entry in entries)
    return f"No exercise file is among {', '.join(paths[:6])}{', ...' if paths[6:] else ''}."


def _check_label(content: bytes) -> None:
    try:
        newer = json.loads(decode(content))["version"] > SUBMISSION_VERSION
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # The label is a convenience, and the work beside it can still be graded.
    if newer:
        raise Refused("It was packed by newer course tools. Update yours, and grade again.")
