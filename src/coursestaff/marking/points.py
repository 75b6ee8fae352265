"""From graders' marks to the design part of each grade."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from coursestaff.ledger.grades import Comment, CriterionMark, Design, Grade
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.marking.markbook import MarkBook, disputes
from coursestaff.marking.marks import LEVELS, REFEREE, Mark
from coursestaff.marking.work import WorkToMark, label, student_id


@dataclass(frozen=True)
class _Marked:
    """What all the graders together have said about one student's stage."""

    work: WorkToMark
    student: str
    marks: dict[str, Mark]

    @property
    def conflicts(self) -> dict[str, str]:
        settled = self.marks[REFEREE].levels if REFEREE in self.marks else {}
        wanted = {criterion.name for criterion in self.work.criteria} - settled.keys()
        return {name: said for name, said in disputes(self.marks).items() if name in wanted}

    @property
    def levels(self) -> dict[str, str]:
        """Every level that was given, even for a criterion that the stage no longer has."""
        graders = sorted(self.marks, key=lambda grader: grader == REFEREE)
        return {name: level for g in graders for name, level in self.marks[g].levels.items()}

    @property
    def missing(self) -> list[str]:
        levels = self.levels
        return [each.name for each in self.work.criteria if each.name not in levels]

    @property
    def has_changed(self) -> bool:
        return any(mark.code != self.work.digest for mark in self.marks.values())

    @property
    def unfinished(self) -> str:
        """Why it cannot have points yet, in words that a student may read."""
        if self.conflicts:
            return "is waiting for a second opinion"
        if self.missing:
            return "is only partly marked" if self.levels else "is not marked yet"
        return ""

    def design(self, percent: float) -> Design | None:
        if not self.marks or (percent and self.unfinished):
            return None
        levels, conflicts = self.levels, self.conflicts
        criteria = tuple(
            CriterionMark(each.name, each.worth, LEVELS[levels[each.name]])
            for each in self.work.criteria
            if each.name in levels and each.name not in conflicts
        )
        written = (each for mark in self.marks.values() for each in mark.comments)
        comments = dict.fromkeys(self._placed(c.file, c.line, c.text) for c in written)
        return Design(percent, criteria, tuple(sorted(comments, key=lambda c: (c.file, c.line))))

    def _placed(self, file: str, line: int, text: str) -> Comment:
        """A comment whose line is gone is on the whole stage."""
        code = self.work.code.get(file)
        if code is not None and 0 < line <= code.rstrip("\n").count("\n") + 1:
            return Comment(file, line, text)
        return Comment("", 0, text)


def score_design(
    grades: Sequence[Grade], works: Sequence[WorkToMark], book: MarkBook, percent: float
) -> tuple[list[Grade], list[Remark]]:
    """Return the grades with their design, and remarks for the instructor."""
    marks = book.marks()
    by_student: dict[str, list[_Marked]] = {}
    for work in works:
        student = student_id(book.class_id, work.student)
        verdict = _Marked(work, student, marks.get((student, work.stage.name), {}))
        by_student.setdefault(work.student.key, []).append(verdict)
    verdicts = [verdict for each in by_student.values() for verdict in each]
    remarks: list[Remark] = [*_progress(verdicts, book, percent), *_changes(verdicts)]
    stages = {result.stage for grade in grades for result in grade.stages}
    known = {student_id(book.class_id, grade.student) for grade in grades}
    if gone := sorted({label(s) for s, stage in marks if s not in known and stage in stages}):
        remarks.append(NameList("Marks are kept for students who are not in this grading:", gone))
    scored = [_scored(g, by_student.get(g.student.key, []), percent) for g in grades]
    return scored, remarks


def _scored(grade: Grade, verdicts: Sequence[_Marked], percent: float) -> Grade:
    designs = {verdict.work.stage.name: verdict.design(percent) for verdict in verdicts}
    pending = [
        f"The design of {verdict.work.stage.noun} {verdict.unfinished}."
        for verdict in verdicts
        if percent and verdict.unfinished
    ]
    return replace(
        grade,
        stages=tuple(replace(each, design=designs.get(each.stage)) for each in grade.stages),
        pending=(*grade.pending, *pending),
    )


def _progress(verdicts: Sequence[_Marked], book: MarkBook, percent: float) -> Iterator[str]:
    done = f"Stages fully marked: {sum(not v.unfinished for v in verdicts)} of {len(verdicts)}."
    if not percent:
        yield f"Design marks give comments and no points, until you give --design PERCENT. {done}"
    else:
        yield f"Design is {percent:g}% of each marked stage. {done}"
        if waiting := len({v.student for v in verdicts if v.unfinished}):
            yield (
                f"Grades that wait for design marks: {waiting}. An unfinished stage keeps its "
                "tests' score in grades.csv, and the student is left out of every upload."
            )
    lacking: dict[tuple[str, str], list[_Marked]] = {}
    for verdict in (each for each in verdicts if each.missing):
        state = "Partly marked" if verdict.levels else "Not marked"
        lacking.setdefault((state, book.shares.get(verdict.student, "")), []).append(verdict)
    for (state, grader), some in sorted(lacking.items()):
        where = f"on the page of {grader}" if grader else "on no page until you run `course mark`"
        yield f"{state}, {where}: {_students(some)}."
    for verdict in verdicts:
        for criterion, said in verdict.conflicts.items():
            yield f"Conflict: {_students([verdict])}, {criterion}: {said}."
    if any(verdict.conflicts for verdict in verdicts):
        yield (
            f"To settle conflicts, run `course mark` again, decide in mark-{REFEREE}.html, and "
            "give its file to --marks."
        )


def _changes(verdicts: Sequence[_Marked]) -> Iterator[Remark]:
    """Report the criteria and the code that are no longer what the graders saw."""
    for stage in dict.fromkeys(verdict.work.stage.name for verdict in verdicts):
        marked = [each for each in verdicts if each.work.stage.name == stage and each.levels]
        given = Counter(name for verdict in marked for name in verdict.levels)
        current = [criterion.name for criterion in marked[0].work.criteria] if marked else []
        if old := sorted(given.keys() - set(current)):
            before = f"{stage} no longer has these criteria, so their marks do not count:"
            yield NameList(before, old, ". If you renamed one, give it its old name again.")
        if new := [name for name in current if name not in given]:
            after = ". If one is new, run `course mark` again, so that the pages have it."
            yield NameList(f"No one has a mark for these criteria of {stage}:", new, after)
    if changed := [verdict for verdict in verdicts if verdict.has_changed]:
        yield (
            f"Code has changed since it was marked: {_students(changed)}. The marks still count, "
            "but a comment may be at the wrong line. Run `course mark` to look at it again."
        )


def _students(verdicts: Iterable[_Marked]) -> str:
    stages: dict[str, list[str]] = {}
    for verdict in verdicts:
        stages.setdefault(verdict.work.student.key, []).append(verdict.work.stage.key)
    return "; ".join(f"{key} (stage {', '.join(keys)})" for key, keys in stages.items())
