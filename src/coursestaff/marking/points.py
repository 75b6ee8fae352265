"""From graders' marks to the design part of each grade."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from coursestaff.ledger.grades import Comment, CriterionMark, Design, Grade
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.marking.class_marks import ClassMarks, CodeMarks, differences
from coursestaff.marking.markbook import MarkBook
from coursestaff.marking.marks import LEVELS, REFEREE
from coursestaff.marking.shares import page_ids
from coursestaff.marking.work import WorkToMark, file_id, label


@dataclass(frozen=True)
class _Marked:
    """What all the graders together have said about one student's stage."""

    work: WorkToMark
    student: str
    marks: CodeMarks
    has_changed: bool

    @property
    def conflicts(self) -> dict[str, str]:
        counted = self.marks.counted
        settled = {name for each in counted if each.grader == REFEREE for name in each.mark.levels}
        disputed = differences(counted, self.work)
        return {name: said for name, said in disputed.items() if name not in settled}

    @property
    def missing(self) -> list[str]:
        levels = self.marks.levels
        return [each.name for each in self.work.criteria if each.name not in levels]

    @property
    def unfinished(self) -> str:
        """Why it cannot have points yet, in words that a student may read."""
        if self.has_changed:
            return "has changed since it was marked"
        if self.conflicts:
            return "is waiting for a second opinion"
        if self.missing:
            return "is only partly marked" if self.marks.levels else "is not marked yet"
        return ""

    def design(self, percent: float) -> Design | None:
        if not self.marks.counted or (percent and self.unfinished):
            return None
        levels, conflicts = self.marks.levels, self.conflicts
        criteria = self.criteria({name: levels[name] for name in levels.keys() - conflicts.keys()})
        comments = dict.fromkeys(self._placed(c.file, c.line, c.text) for c in self.marks.comments)
        return Design(percent, criteria, tuple(sorted(comments, key=lambda c: (c.file, c.line))))

    def criteria(self, levels: Mapping[str, str]) -> tuple[CriterionMark, ...]:
        marked = (each for each in self.work.criteria if each.name in levels)
        return tuple(CriterionMark(c.name, c.worth, LEVELS[levels[c.name]]) for c in marked)

    def _placed(self, file: str, line: int, text: str) -> Comment:
        """A comment that is on no line of the code is on the whole stage."""
        path = next((path for path in self.work.code if file in (path, file_id(path))), "")
        if path and 0 < line <= self.work.code[path].rstrip("\n").count("\n") + 1:
            return Comment(path, line, text)
        return Comment("", 0, text)


def score_design(
    grades: Sequence[Grade],
    works: Sequence[WorkToMark],
    marks: ClassMarks,
    book: MarkBook,
    percent: float,
) -> tuple[list[Grade], list[Remark]]:
    """Return the grades with their design, and remarks for the instructor."""
    ids = page_ids(book, grades)
    by_student: dict[str, list[_Marked]] = {}
    for work in works:
        verdict = _Marked(work, ids[work.student.key], marks.on(work), bool(marks.earlier(work)))
        by_student.setdefault(work.student.key, []).append(verdict)
    verdicts = [verdict for each in by_student.values() for verdict in each]
    remarks: list[Remark] = [*_progress(verdicts, book, percent), *_changes(verdicts)]
    remarks += _fairness(verdicts)
    if gone := sorted(map(label, marks.strangers)):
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
    for verdict in (each for each in verdicts if each.missing and not each.has_changed):
        state = "Partly marked" if verdict.marks.levels else "Not marked"
        lacking.setdefault((state, book.shares.get(verdict.student, "")), []).append(verdict)
    for (state, grader), some in sorted(lacking.items()):
        where = f"on the page of {grader}" if grader else "on no page until you run `course mark`"
        who = "every one" if len(some) == len(verdicts) > 1 else _students(some)
        yield f"{state}, {where}: {who}."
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
        marked = [each for each in verdicts if each.work.stage.name == stage and each.marks.levels]
        given = Counter(name for verdict in marked for name in verdict.marks.levels)
        current = [criterion.name for criterion in marked[0].work.criteria] if marked else []
        if old := sorted(given.keys() - set(current)):
            before = f"{stage} no longer has these criteria, so their marks do not count:"
            yield NameList(before, old, ". If you renamed one, give it its old name again.")
        if new := [name for name in current if name not in given]:
            after = ". If one is new, run `course mark` again, so that the pages have it."
            yield NameList(f"No one has a mark for these criteria of {stage}:", new, after)
    if changed := [verdict for verdict in verdicts if verdict.has_changed]:
        yield (
            f"Code has changed since it was marked: {_students(changed)}. The old marks and "
            "comments do not count. Run `course mark`, so that the grader can confirm them."
        )


def _fairness(verdicts: Sequence[_Marked]) -> Iterator[str]:
    """Report where graders differ on the submissions that all of them mark, and their averages."""
    shares: dict[str, dict[str, list[float]]] = {}
    for verdict in verdicts:
        made = verdict.marks.made
        is_shared = any(each.owner for each in made)
        if is_shared:
            for criterion, said in differences(made, verdict.work).items():
                yield f"Graders differ on shared work: {_students([verdict])}, {criterion}: {said}."
        for given in made:
            criteria = verdict.criteria(given.mark.levels)
            if given.grader != REFEREE and len(criteria) == len(verdict.work.criteria):
                kinds = shares.setdefault(given.grader, {"shared work": [], "the rest": []})
                kinds["shared work" if is_shared else "the rest"].append(Design(0, criteria).share)
    if len(shares) > 1:
        for grader, kinds in sorted(shares.items()):
            averages = (
                f"{fmean(each):.0%} on {kind} (stages: {len(each)})"
                for kind, each in kinds.items()
                if each
            )
            yield f"Average design mark from {grader}: {', and '.join(averages)}."


def _students(verdicts: Iterable[_Marked]) -> str:
    stages: dict[str, list[str]] = {}
    for verdict in verdicts:
        stages.setdefault(verdict.work.student.key, []).append(verdict.work.stage.key)
    return "; ".join(f"{key} (stage {', '.join(keys)})" for key, keys in stages.items())
