"""Which marks are on which student's code, and which of them count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from coursestaff.intake.stage_code import code_of
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade
from coursestaff.marking.marks import REFEREE, GivenMark, MarkComment, MarksFile, given_marks
from coursestaff.marking.work import Code, WorkToMark, code_digest, names_of, student_id


@dataclass(frozen=True)
class CodeMarks:
    """Each grader's latest mark on one student's code for one stage, by casefolded name."""

    code: str
    by_grader: Mapping[str, GivenMark]

    @cached_property
    def made(self) -> list[GivenMark]:
        return [each for each in self.by_grader.values() if each.mark.is_made]

    @cached_property
    def counted(self) -> list[GivenMark]:
        """Of a shared student's graders only one counts, even if the student has changed hands."""
        own = [each for each in self.made if each.grader != REFEREE and not each.is_for_comparison]
        if any(each.owner for each in own):
            own = [max(own, key=lambda each: each.file.recency)]
        own.sort(key=lambda each: each.grader.casefold())
        return own + [each for each in self.made if each.grader == REFEREE]

    @property
    def levels(self) -> dict[str, str]:
        """Every level that counts, even for a criterion that the stage no longer has."""
        return {name: level for each in self.counted for name, level in each.mark.levels.items()}

    @property
    def comments(self) -> list[MarkComment]:
        return [*dict.fromkeys(comment for each in self.counted for comment in each.mark.comments)]


def differences(marks: Iterable[GivenMark], work: WorkToMark) -> dict[str, str]:
    """Return who gave what, for each criterion on which these graders differ, settled or not."""
    given: dict[str, dict[str, str]] = {criterion.name: {} for criterion in work.criteria}
    for each in sorted(marks, key=lambda each: each.grader):
        for criterion in given.keys() & each.mark.levels.keys():
            if each.grader != REFEREE:
                given[criterion][each.grader] = each.mark.levels[criterion]
    return {
        criterion: ", ".join(f"{grader} says {level}" for grader, level in levels.items())
        for criterion, levels in given.items()
        if len(set(levels.values())) > 1
    }


class ClassMarks:
    """Gives the marks in some files to a class. Each file's ids are read with its own `class`."""

    def __init__(self, graded: Graded, files: Sequence[MarksFile]) -> None:
        self._graded = graded
        self._stages = {stage.name: stage for stage in graded.stages}
        self._called: dict[str, list[Grade]] = defaultdict(list)
        for class_ in {file.content.class_id for file in files}:
            for grade in graded.grades:
                for name in names_of(grade):
                    self._called[student_id(class_, name)].append(grade)
        self._marks: dict[tuple[str, str], list[GivenMark]] = defaultdict(list)
        self.strangers: set[str] = set()
        for given in self._for_these_stages(files):
            if given.mark.is_made and given.mark.student not in self._called:
                self.strangers.add(given.mark.student)
            for grade in self._authors(given):
                self._marks[grade.student.key, given.mark.stage].append(given)

    def on(self, work: WorkToMark, code: str = "") -> CodeMarks:
        """Return the marks on this work, or on other `code` that its student had for the stage."""
        code, given = code or work.digest, self._marks[work.student.key, work.stage.name]
        return CodeMarks(code, {g.grader.casefold(): g for g in given if g.mark.code == code})

    def earlier(self, work: WorkToMark) -> CodeMarks | None:
        """If no marks count for this work, return those on the student's last code that has any."""
        codes = {given.mark.code for given in self._marks[work.student.key, work.stage.name]}
        if not codes or self.on(work).counted:
            return None
        kept = self.attempts(work.grade, work.stage.name)
        newest_first = (self.on(work, code) for code in (*reversed(kept), *sorted(codes)))
        return next((marks for marks in newest_first if marks.counted), None)

    def attempts(self, grade: Grade, stage: str) -> dict[str, Code]:
        """Return all the code that a student has had for a stage, by its digest, oldest first."""
        everything = [self._graded.attempt_code(attempt) for attempt in grade.attempts]
        if grade.has_own_submission:
            everything.append(self._graded.code(grade))
        codes = (code_of(self._stages[stage], files) for files in everything)
        return {code_digest(code): code for code in codes}

    def fits(self, file: MarksFile) -> bool:
        """Whether any mark in a file is on code that its student has handed in."""
        return any(
            given.mark.code in self.attempts(grade, given.mark.stage)
            for given in self._for_these_stages([file])
            for grade in self._authors(given)
        )

    def _for_these_stages(self, files: Sequence[MarksFile]) -> Iterator[GivenMark]:
        return (given for given in given_marks(files) if given.mark.stage in self._stages)

    def _authors(self, given: GivenMark) -> list[Grade]:
        """Students who share a name are told apart by their code, and then by their key."""
        mark, class_ = given.mark, given.file.content.class_id
        called = self._called.get(mark.student, [])
        if len(called) < 2:
            return called
        wrote = [grade for grade in called if mark.code in self.attempts(grade, mark.stage)]
        return [g for g in wrote if student_id(class_, g.student.key) == mark.student] or wrote
