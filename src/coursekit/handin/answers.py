"""Finds the answers in one submission, however they were named and packed."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from coursekit.handin.archives import Unpacker
from coursekit.handin.filenames import data_names, kind_of, module_names
from coursekit.handin.formats import DAMAGE, MEGABYTE, Refused, SubmittedFile
from coursekit.handin.latest import latest, saved_later
from coursekit.handin.modules import Found, could_be_data, data_files, imported, own_modules
from coursekit.handin.notes import FileNote, Note
from coursekit.handin.placing import ClaimedPaths
from coursekit.model import copies, first_part, workspace
from coursekit.model.course import INSTRUCTOR, Course, Stage
from coursekit.model.files import MAX_FILE_BYTES, decode, shorten
from coursekit.model.outline import required
from coursekit.model.records import structure
from coursekit.model.restrictions import MAX_DATA_FILES, MAX_DATA_MB, Restriction
from coursekit.model.settings import STAGE_NAME
from coursekit.model.submission_zip import LABEL, SUBMISSION_VERSION

_MOST_WARNINGS, _LONGEST_TEXT = 10, 600
_MOST_COPIES = 50  # Each is looked for in all the code.
_MOST_FRONTS = 5  # Each is followed through the whole submission.


@dataclass
class TakenWork:
    """What was taken from a submission.

    Attributes:
        files: The code, by paths such as `s03_hand/hand.py`.
        data: The files for the code to read, by such paths.
        origins: The paths, in the submission, of all that was taken or has a warning.
        warnings: Those of the notes that say that something is not graded.
    """

    files: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    flags: list[Note] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)
    origins: set[str] = field(default_factory=set)
    warnings: list[Note] = field(default_factory=list)

    @property
    def contents(self) -> dict[str, bytes]:
        """The code and the data, as they go on a disk."""
        code = {path: text.encode("utf-8", "replace") for path, text in self.files.items()}
        return code | self.data


@dataclass(frozen=True)
class _Label:
    version: int


class AnswerFinder:
    """Takes exercise files and the student's own modules. All else comes from the course."""

    def __init__(self, course: Course) -> None:
        self._packages = {"coursekit", *course.packages}  # Older folders hold their source.
        self._handouts = workspace.handouts(course)
        self._stubs = {
            p.removeprefix("stages/"): t for p, t in workspace.stubs(course.root).items()
        }
        self._homes = {n.lower(): f"{s.name}/{n}" for s in course.written for n in s.exercises}
        self.exercises = list(self._homes)
        self._asked = {
            home: _asked_for(self._stubs.get(home, ""), course.stage(home.partition("/")[0]))
            for home in self._homes.values()
        }
        given = {path.removeprefix("stages/") for path in workspace.given(course.root)}
        given |= self._stubs.keys() - self._homes.values()  # A skipped stage comes finished.
        self._given = {path.lower() for path in given}
        self._handed_out = sorted(given | self._stubs.keys())

    def take(self, entries: Iterable[SubmittedFile]) -> TakenWork:
        """Return a submission's work. One that cannot be graded has only notes and flags."""
        work = TakenWork()
        try:
            self._fill(work, entries)
        except (Refused, *DAMAGE) as error:
            reason = error if isinstance(error, Refused) else f"A file cannot be read ({error})."
            work.files.clear()
            work.warnings.append(Note(FileNote.REFUSED, detail=str(reason)))
            work.flags.append(Note(FileNote.HAND_IN_AGAIN))
        work.notes += work.warnings
        for notes in (work.notes, work.flags, work.warnings):
            notes[:] = map(_shortened, notes)
        return work

    def _fill(self, work: TakenWork, entries: Iterable[SubmittedFile]) -> None:
        unpacker = Unpacker()
        files, data, passed_over = self._read(unpacker, entries)
        by_name = self._by_name(files)
        answers = {
            home: self._choose(work, home, edited)
            for home, candidates in sorted(by_name.items())
            if (edited := [found for found in candidates if not self._is_stub(found, home)])
        }
        claimed = {found.entry.parts for candidates in by_name.values() for found in candidates}
        answers |= self._misnamed(work, [f for f in files if f.entry.parts not in claimed], answers)
        unread = unpacker.unread[:5]
        if not answers:
            if unread:
                raise Refused(" ".join(map(str, unread)))
            if by_name:
                kinds = _wrong_kinds([found.entry for found in data])
                raise Refused(f"Every exercise file in it is still the untouched stub.{kinds}")
            raise Refused(_nothing_in([*(found.entry for found in files), *passed_over]))
        work.warnings += unread
        work.flags += [Note(FileNote.PARTLY_READ, detail=str(each)) for each in unread]
        spare = _copies_among(files, answers.values())
        others = [found for found in files if found not in spare]
        modules = own_modules(answers, others, self._homes.values(), self._given)
        places = ClaimedPaths([*self._handed_out, *answers])
        code = answers | {p: found for p, found in modules.items() if _fits(work, places, p, found)}
        work.files = {path: found.text for path, found in code.items()}
        work.origins |= {found.entry.path for found in code.values()}
        if names := {path.partition("/")[2] for path in code.keys() - answers.keys()}:
            work.notes.append(Note(FileNote.OWN_MODULES, tuple(sorted(names))))
        self._note_copies(work, code, spare)
        self._add_data(work, places, code, data)

    def _note_copies(self, work: TakenWork, code: dict[str, Found], spare: list[Found]) -> None:
        """Tell the student and the staff of work in a copy, unless a note names it already."""
        named = {name for note in work.notes for name in note.names}
        for graded, home in {found: home for home, found in code.items()}.items():
            paths = [
                copy.entry.path
                for copy in spare
                if _unmarked(copy) == _unmarked(graded)
                and copy.entry.path not in named
                and not workspace.same_text(copy.text, graded.text)
                and not self._is_stub(copy, home)
            ]
            if paths:
                note = Note(FileNote.COPY_NOT_GRADED, tuple(paths[:5]), graded.entry.path)
                work.notes.append(note)
                name = home.rpartition("/")[2]
                work.flags.append(replace(note, kind=FileNote.AMBIGUOUS, detail=name))

    def _add_data(
        self,
        work: TakenWork,
        places: ClaimedPaths,
        code: dict[str, Found],
        data: dict[Found, bytes],
    ) -> None:
        sizes: dict[Found, int] = {}
        for path, found in data_files(code, data, self._given):
            if path in work.data:
                continue
            room = (
                MAX_DATA_MB * MEGABYTE - sum(sizes.values()) if len(sizes) < MAX_DATA_FILES else -1
            )
            if found not in sizes and found.entry.size > min(room, MAX_FILE_BYTES):
                _leave_out(work, found, Restriction.DATA_SIZE)
            elif _fits(work, places, path, found):
                work.data[path], sizes[found] = data[found], found.entry.size
                work.origins.add(found.entry.path)
        if names := {path.partition("/")[2] for path in work.data} - {first_part.FILE}:
            work.notes.append(Note(FileNote.DATA_FILES, tuple(sorted(names))))

    def _read(
        self, unpacker: Unpacker, entries: Iterable[SubmittedFile]
    ) -> tuple[list[Found], dict[Found, bytes], list[SubmittedFile]]:
        """Return the student's Python files, what may be data, and all that is not their Python."""
        files, data, passed_over = [], {}, []
        for entry in unpacker.files(entries):
            names, is_small = module_names(entry.parts[-1]), entry.size <= MAX_FILE_BYTES
            with unpacker.reading(entry):
                if entry.parts[-1] == LABEL and is_small:
                    _check_label(entry.read())
                if self._belongs_to_the_course(entry):
                    passed_over.append(entry)
                elif not names:
                    passed_over.append(entry)
                    if could_be_data(found := Found(entry, data_names(entry.parts[-1]), "")):
                        data[found] = entry.read() if is_small else b""
                elif is_small:
                    files.append(Found(entry, names, decode(entry.read())))
                else:
                    raise Refused(f"{entry.path} is too large. {Restriction.SOURCE_SIZE.value}")
        return files, data, passed_over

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
        named: dict[str, list[Found]] = defaultdict(list)
        for found in files:
            home = self._homes.get(f"{found.names[-1].lower()}.py")
            if home and not _in_another_lab(found, home):
                named[home].append(found)
        by_name: dict[str, list[Found]] = defaultdict(list)
        for home, alike in named.items():
            fronts = self._fronts(home, alike, files)
            behind = {each for front in fronts.values() for each in front}
            for found in alike:
                is_module = (
                    found.in_stage != (home.partition("/")[0],)
                    and found.names[0] in words
                    and not self._asked[home] & (_defined(found.text) | imported([found.text], ()))
                )
                if found not in behind and (found in fronts or not is_module):
                    by_name[home].append(found)
        return by_name

    def _fronts(self, home: str, alike: list[Found], files: list[Found]) -> dict[Found, set[Found]]:
        """Return the files that import others of their name, as hand.py may impl/hand.py."""
        if len({found.folders for found in alike}) == 1:
            return {}
        fronts: dict[Found, set[Found]] = {}
        for found in sorted(alike, key=lambda each: len(each.folders))[:_MOST_FRONTS]:
            if any(found in behind for behind in fronts.values()):
                continue
            with suppress(Refused):  # That is said later, if this is the file that is graded.
                used = own_modules({home: found}, files, self._homes.values(), self._given)
                # One in the stage's own folder is what `course check` ran, whoever imports it.
                others = {each for each in alike if each.in_stage != (home.partition("/")[0],)}
                if behind := others.intersection(used.values()) - {found}:
                    fronts[found] = behind
        return fronts

    def _misnamed(
        self, work: TakenWork, files: list[Found], answers: dict[str, Found]
    ) -> dict[str, Found]:
        """Return files such as `hand_final.py`, for the exercises that still have no answer."""
        taken = {}
        defining = [
            (found, _defined(found.text)) for found in files if "tests" not in found.folders
        ]
        for name, home in self._homes.items():
            wanted = self._asked[home]
            if home in answers or not wanted:
                continue
            alike = [f for f, has in defining if wanted <= has and not self._is_stub(f, home)]
            alike = [found for found in alike if not _in_another_lab(found, home)]
            if near := [found for found in alike if name[:-3] in found.names[0].lower()]:
                taken[home] = self._choose(work, home, near)
                work.flags.append(Note(FileNote.STOOD_IN, (name,), taken[home].entry.path))
            elif alike:
                path, defined = alike[0].entry.path, " and ".join(sorted(wanted))
                work.flags.append(Note(FileNote.DEFINED_ELSEWHERE, (name,), path, detail=defined))
                work.notes.append(Note(FileNote.MISNAMED, (name,), path))
        return taken

    def _choose(self, work: TakenWork, home: str, candidates: list[Found]) -> Found:
        """Pick one file for an exercise, by the rule that the grading page states."""
        stage, _, name = home.partition("/")

        def rank(found: Found) -> tuple[object, ...]:
            *folders, file = found.entry.parts
            place = (folders[-1:] != [stage], found.entry.nesting, file != name)
            older = any(saved_later(other, found.entry) for other in newest[:100])
            return (*place, older, len(folders), found.entry.path)

        own = [c for c in candidates if "solutions" not in map(str.lower, c.folders)] or candidates
        # In a stage's folder, the exact name is the file that `course check` ran.
        checked = {c.folders for c in own if c.entry.parts[-2:] == (stage, name)}
        own = [
            c
            for c in own
            if _unmarked(c)[:-1] not in checked or c.entry.parts[-2:] == (stage, name)
        ]
        newest = latest([found.entry for found in own])
        kept = set(newest)
        chosen = min((found for found in own if found.entry in kept), key=rank)
        rivals = [c for c in candidates if not workspace.same_text(c.text, chosen.text)]
        if rivals:
            others = tuple(rival.entry.path for rival in rivals[:5])
            outdated = {found.entry for found in own} - kept
            if all(rival.entry in outdated for rival in rivals):
                work.notes.append(Note(FileNote.CHOSEN_AS_LATEST, others, chosen.entry.path))
            else:
                work.notes.append(Note(FileNote.CHOSEN, others, chosen.entry.path))
                work.flags.append(Note(FileNote.AMBIGUOUS, others, chosen.entry.path, detail=name))
        elif chosen.entry.parts[-1] != name:
            work.notes.append(Note(FileNote.RENAMED, (name,), chosen.entry.path))
        if "solutions" in map(str.lower, chosen.folders):
            work.flags.append(Note(FileNote.FROM_SOLUTIONS, (name,)))
        return chosen


def _shortened(note: Note) -> Note:
    """An archive can hold names of any length."""
    path, detail, *names = (
        shorten(text, _LONGEST_TEXT) for text in (note.path, note.detail, *note.names)
    )
    return replace(note, path=path, detail=detail, names=tuple(names))


def _unmarked(found: Found) -> tuple[str, ...]:
    """Return a file's path without the marks of a copy, on itself or on its stage's folder."""
    *folders, file = found.entry.parts
    if folders and STAGE_NAME.fullmatch(stage := copies.unmarked(folders[-1])):
        folders[-1] = stage
    return (*folders, copies.unmarked(file))


def _copies_among(files: list[Found], answers: Collection[Found]) -> list[Found]:
    """Return the conflict copies that lie beside their originals, or beside an answer."""
    plain = [found for found in files if _unmarked(found) == found.entry.parts]
    originals = {_unmarked(found): found for found in (*plain, *answers)}
    code = [found.text for found in originals.values()]
    marked = [found for found in files if originals.get(_unmarked(found), found) != found]
    return [
        found
        for found in marked[:_MOST_COPIES]
        # Among modules with a browser's numbers, `own_modules` chooses the latest.
        if (found.in_stage or found.names[0] == found.names[-1])
        # A module in a copy of the stage's folder goes with the answer that is there.
        and found.folders == originals[_unmarked(found)].folders
        and copies.is_copy(
            found.entry.parts[-1], found.text, originals[_unmarked(found)].text, code
        )
    ]


def _in_another_lab(found: Found, home: str) -> bool:
    """In a lab, students choose their own names, and may well choose an earlier exercise's."""
    folder = "".join(found.in_stage[:1])
    return folder.startswith("lab_") and folder != home.partition("/")[0]


def _fits(work: TakenWork, places: ClaimedPaths, path: str, found: Found) -> bool:
    if broken := places.claim(path):
        _leave_out(work, found, broken)
    return broken is None


def _leave_out(work: TakenWork, found: Found, rule: Restriction) -> None:
    if found.entry.path not in work.origins and len(work.warnings) < _MOST_WARNINGS:
        path = shorten(found.entry.path, 160)
        work.warnings.append(Note(FileNote.LEFT_OUT, path=path, detail=rule.value))
    work.origins.add(found.entry.path)


def _wrong_kinds(entries: list[SubmittedFile]) -> str:
    """Say what was handed in in place of Python files, and what is wanted."""
    kinds = {kind: entry for entry in entries if (kind := kind_of(entry.parts[-1]))}
    found = "".join(f" {entry.path} is {kind}." for kind, entry in list(kinds.items())[:3])
    return found and f"{found} Hand in the zip that `course submit` writes, or the .py files."


def _defined(text: str, keyword: str = "class|def") -> set[str]:
    return set(re.findall(rf"(?m)^(?:{keyword})[ \t]+(\w+)", text))


def _asked_for(stub: str, stage: Stage) -> set[str]:
    """Return the names that an answer is known by: its classes, its functions, or its tasks'."""
    numbers = re.findall(r"# TODO Task ([0-9]+)", stub)
    tasks = (task for task in stage.tasks if str(task.number) in numbers and task.part == 1)
    named = {name.partition(".")[0] for task in tasks for name in required(task)}
    return _defined(stub, "class") or _defined(stub, "def") or named


def _nothing_in(entries: list[SubmittedFile]) -> str:
    if not entries:
        return "It is empty."
    if any("solutions" in map(str.lower, entry.parts[:-1]) for entry in entries):
        return "It has no exercise file outside solutions/, which is never graded."
    paths = sorted(entry.path for entry in entries)
    among = f"No exercise file is among {', '.join(paths[:6])}{', ...' if paths[6:] else ''}."
    return among + _wrong_kinds(entries)


def _check_label(content: bytes) -> None:
    # The label is a convenience. If it is damaged, the work beside it can still be graded.
    with suppress(ValueError, RecursionError):
        if structure(json.loads(decode(content)), _Label).version > SUBMISSION_VERSION:
            raise Refused("It was packed by newer course tools. Update yours, and grade again.")
