"""`--marks` and `--design`: checked before grading, then kept and applied after it."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.scoring import tidy
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.remarks import Remark
from coursestaff.marking.class_marks import ClassMarks
from coursestaff.marking.markbook import MarkBook
from coursestaff.marking.marks import given_marks, read_marks
from coursestaff.marking.points import score_design
from coursestaff.marking.work import work_to_mark
from coursestaff.sheets.spreadsheets import number, quoted


class DesignMarks:
    """What the graded folder has kept, and the files that the command adds to it."""

    def __init__(
        self,
        course: Course,
        stages: Sequence[Stage],
        out: Path,
        marks: Sequence[Path],
        percent: str | None,
    ) -> None:
        """Read the options and the files, so that a mistake in one shows before any grading."""
        self._course, self._stages, self._out = course, tuple(stages), out
        self._book = book = MarkBook.load(out)
        self._files = read_marks(marks)
        self._names = names = {stage.name for stage in stages}
        kept = max(book.percents.get(name, 0) for name in names)
        self._percent = kept if percent is None else _read_percent(percent)
        for file in self._files:
            marked = sorted({mark.stage for mark in file.content.marks})
            if marked and names.isdisjoint(marked):
                raise CourseError(
                    f"{file.name} has marks for {', '.join(marked[:12])}, and this command grades "
                    "other stages. Check the file and --stages."
                )

    def apply(self, grades: list[Grade]) -> tuple[list[Grade], list[Remark]]:
        """Keep the marks. Return the grades with their design, and remarks for the instructor."""
        book, percent = self._book, self._percent
        marked = {each.mark.stage for each in given_marks(book.files)}
        if not (self._files or percent or self._names & {*book.percents, *marked}):
            return grades, []
        graded = Graded(self._out, self._stages, tuple(grades))
        marks = ClassMarks(graded, [*book.files, *self._files])
        for file in self._files:
            is_from_here = file.content.class_id == book.class_id
            if file.content.marks and not (is_from_here or marks.fits(file)):
                raise CourseError(
                    f"{file.name} has the marks of another class or assignment: none is on code "
                    f"that a student in {self._out} handed in. Leave it out, or add their work."
                )
        book.keep(self._files)
        book.percents |= dict.fromkeys(sorted(self._names), percent)
        book.save(self._out)
        if not (book.files or percent):
            return grades, []
        works = work_to_mark(self._course, graded)
        grades, remarks = score_design(grades, works, marks, book, percent)
        for stage in self._stages:
            if percent and not stage.criteria:
                remarks.append(f"{stage.name} has no criteria, so its tests give all its points.")
        return grades, remarks


def _read_percent(typed: str) -> float:
    percent = number(typed.strip().removesuffix("%"))
    # 0.2 is far likelier to mean 20% than a fifth of one percent.
    if percent is None or not (percent == 0 or 1 <= percent <= 100):
        raise CourseError(
            f"--design cannot take {quoted(typed)}. Give a percentage from 1 to 100, such as 20, "
            "or 0 for no points."
        )
    return tidy(percent)
