"""The submissions that a folder of results holds, so that a new run never loses one unseen."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.records import read_record, versioned
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import RESULTS_VERSION, Grade, Student
from coursestaff.ledger.names import Directory, Naming
from coursestaff.ledger.out_folder import keep_copy
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.ledger.stored import SUBMISSIONS_VERSION, SubmissionsFile
from coursestaff.sheets.spreadsheets import quoted

_FILE = "submissions.json"
_UNFINISHED = "unfinished.json"


@dataclass(frozen=True)
class _Unfinished:
    """The students of a run that has begun to replace their files, and not stored their grades."""

    students: list[str]


class SubmissionStore:
    """What was graded into `out` before, and what becomes of it in this run."""

    def __init__(self, course: Course, out: Path, *, add: bool) -> None:
        self.remarks: list[Remark] = []
        self._out, self._add = out, add
        self._suites: dict[str, str] = {}
        self._is_damaged = False
        try:
            self.earlier = self._read(course)
        except CourseError:
            if add:
                raise
            self.earlier, self._is_damaged = [], True  # A whole regrade is the way to repair it.
        self._kept: list[Grade] = []
        self._replaced: dict[str, Grade] = {}

    def _read(self, course: Course) -> list[Grade]:
        path, remedy = self._out / _FILE, "Grade the whole class again, without --add."
        if stored := read_record(path, SubmissionsFile, remedy, SUBMISSIONS_VERSION):
            self._suites = stored.suites
            return stored.submissions
        if not (self._out / "results.json").exists():
            return []
        # The first release kept only the final grades, which differ by their adjustments.
        grades = read_graded(course, self._out).grades
        if any(grade.partner or grade.penalty or grade.absent for grade in grades):
            raise CourseError(f"{path} is missing. {remedy}")
        return [replace(grade, adjustments=()) for grade in grades]

    @property
    def stages(self) -> list[str]:
        return [result.stage for grade in self.earlier[:1] for result in grade.stages]

    @property
    def tasks(self) -> tuple[int, ...]:
        return self.earlier[0].stages[0].counted if self.earlier else ()

    @property
    def download_names(self) -> set[str]:
        """Return what the LMS called the submissions that this run adds to."""
        return {grade.student.download_name for grade in self.earlier if self._add} - {""}

    def admit(
        self, stages: Sequence[Stage], tasks: tuple[int, ...], students: list[Student]
    ) -> list[Student]:
        """Fit new submissions in among the earlier ones, before anything is overwritten."""
        same = self._same_people(students)
        others = [grade for n, grade in enumerate(self.earlier) if n not in same.values()]
        if self._add:
            self._kept = others
            students = self._fit_in(students, same)
        else:
            self._keep_what_is_left_out(stages, tasks, len(others))
        keys = [*(self._unfinished() if self._add else ()), *(each.key for each in students)]
        write(self._out / _UNFINISHED, versioned(_Unfinished(keys), RESULTS_VERSION))
        return students

    def _keep_what_is_left_out(
        self, stages: Sequence[Stage], tasks: tuple[int, ...], students: int
    ) -> None:
        lost = set(self.stages) - {stage.name for stage in stages}
        if students or lost or self._is_damaged or (self.earlier and tasks != self.tasks):
            what = f"{students} of the earlier students" if students else ""
            remark = (
                f"This run leaves out {what or 'work that was graded before'}, so the earlier "
                f"results are kept in {keep_copy(self._out)}."
            )
            if students and not lost:
                remark += " To join the two, grade these submissions into that folder with --add."
            self.remarks.append(remark)

    def _fit_in(self, students: list[Student], same: dict[int, int]) -> list[Student]:
        if not self.earlier:
            self.remarks.append(f"{self._out} had no earlier results to add to.")
        naming = Naming(grade.student for grade in self.earlier)
        kept = Directory(((), grade.student.name) for grade in self._kept)
        admitted = []
        for position, student in enumerate(students):
            if position in same:
                before = self.earlier[same[position]]
                known = student if student.lms else before.student
                student = replace(known, key=before.student.key, slug=before.student.slug)
                self._replaced[student.key] = before
            else:
                student = naming.unique(student)
                for other in (self._kept[n].student for n in kept.find(student.name)):
                    if not student.lms or student.lms != other.lms:
                        self.remarks.append(
                            f"{quoted(student.key)} is added beside {quoted(other.key)}. If they "
                            f"are one person, name the folder {quoted(other.key)} instead."
                        )
            admitted.append(student)
        return admitted

    def _same_people(self, students: list[Student]) -> dict[int, int]:
        """Return the position among the earlier grades of each student who has one."""
        positions: dict[tuple[str, str], int] = {}
        for n, each in enumerate(grade.student for grade in self.earlier):
            positions["", each.key] = n
            if each.lms_id:
                positions[each.lms, each.lms_id] = n
        found: dict[int, int] = {}
        for n, each in enumerate(students):
            position = positions.get((each.lms, each.lms_id), positions.get(("", each.key)))
            if position is not None and position not in found.values():
                found[n] = position
        return found

    def merge(self, stages: Sequence[Stage], grades: list[Grade]) -> list[Grade]:
        """Return the whole class, and store it."""
        suites = {stage.name: _digest(stage) for stage in stages}
        done = {grade.student.key for grade in grades}
        if stopped := [key for key in dict.fromkeys(self._unfinished()) if key not in done]:
            before = "An earlier run was stopped, so the work that it was given is not graded, for"
            after = ". Grade that download again, with --add."
            self.remarks.append(NameList(before, [*map(quoted, stopped)], after))
        if not grades:  # Only the options are new.
            return self.earlier
        if self._add and self.earlier:
            self._describe(grades)
            new = {grade.student.key: grade for grade in grades}
            grades = [*(new.pop(g.student.key, g) for g in self.earlier), *new.values()]
        if self._kept:
            if changed := [name for name in self._suites if self._suites[name] != suites[name]]:
                self.remarks.append(
                    f"The tests of {', '.join(changed)} have changed since the earlier students "
                    "were graded. To give everyone the same, --add their download again."
                )
            suites = self._suites or suites
        write(self._out / _FILE, versioned(SubmissionsFile(suites, grades), SUBMISSIONS_VERSION))
        (self._out / _UNFINISHED).unlink(missing_ok=True)
        slugs = {grade.student.slug for grade in grades}
        for folder in (self._out / "sources").glob("*/"):
            if folder.name not in slugs:
                shutil.rmtree(folder)
        return grades

    def _unfinished(self) -> list[str]:
        stored = read_record(self._out / _UNFINISHED, _Unfinished, "Delete it.", RESULTS_VERSION)
        return stored.students if stored else []

    def _describe(self, grades: list[Grade]) -> None:
        again = len(self._replaced)
        counts = f"{len(grades) - again} new, {again} graded again, {len(self._kept)} kept"
        keys = [quoted(grade.student.key) for grade in grades]
        self.remarks.insert(0, NameList(f"Added to the earlier results: {counts}. Graded:", keys))
        changes = [
            f"{quoted(grade.student.key)} from {before.total:g} to {grade.total:g}"
            for grade in grades
            if (before := self._replaced.get(grade.student.key)) and before.total != grade.total
        ]
        if changes:
            self.remarks.append(NameList("The tests' score has changed:", changes))


def _digest(stage: Stage) -> str:
    files = (path for path in walk(stage.suite) if path.suffix in (".py", ".toml"))
    tests = [path for path in files if path.name.startswith("test_") or path.parent == stage.suite]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in tests)).hexdigest()[:16]
