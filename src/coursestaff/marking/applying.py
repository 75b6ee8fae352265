"""`--marks` and `--design`: checked before grading, then kept and applied after it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.scoring import tidy
from coursestaff.ledger.folder import Graded, read_graded
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.remarks import Remark
from coursestaff.marking.markbook import MarkBook
from coursestaff.marking.marks import MarksFile, read_marks
from coursestaff.marking.points import score_design
from coursestaff.marking.work import class_id, work_to_mark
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
        if self._files and not book.class_id:
            # A folder with no results knows its class only once it has read the submissions.
            with suppress(CourseError):
                book.class_id = class_id(course, work_to_mark(course, read_graded(course, out)))
        if book.class_id:
            _check_class(self._files, book.class_id, out)
        for file in self._files:
            marked = sorted({stage for _, stage in file.marks})
            if marked and names.isdisjoint(marked):
                raise CourseError(
                    f"{file.name} has marks for {', '.join(marked[:12])}, and this command grades "
                    "other stages. Check the file and --stages."
                )

    def apply(self, grades: list[Grade]) -> tuple[list[Grade], list[Remark]]:
        """Keep the marks. Return the grades with their design, and remarks for the instructor."""
        book, percent = self._book, self._percent
        is_kept = self._names & {*book.percents, *(stage for _, stage in book.marks())}
        if not (self._files or percent or is_kept):
            return grades, []
        works = work_to_mark(self._course, Graded(self._out, self._stages, tuple(grades)))
        book.class_id = book.class_id or class_id(self._course, works)
        _check_class(self._files, book.class_id, self._out)
        replaced = list(_keep_latest(book, self._files))
        book.percents |= dict.fromkeys(sorted(self._names), percent)
        book.save(self._out)
        if not (book.files or percent):
            return grades, []
        grades, remarks = score_design(grades, works, book, percent)
        for stage in self._stages:
            if percent and not stage.criteria:
                remarks.append(f"{stage.name} has no criteria, so its tests give all its points.")
        return grades, [*remarks, *replaced]


def _read_percent(typed: str) -> float:
    percent = number(typed.strip().removesuffix("%"))
    # 0.2 is far likelier to mean 20% than a fifth of one percent.
    if percent is None or not (percent == 0 or 1 <= percent <= 100):
        raise CourseError(
            f"--design cannot take {quoted(typed)}. Give a percentage from 1 to 100, such as 20, "
            "or 0 for no points."
        )
    return tidy(percent)


def _check_class(files: Sequence[MarksFile], class_: str, out: Path) -> None:
    for file in files:
        if file.content.class_id != class_:
            raise CourseError(
                f"{file.name} has the marks of another class or assignment than the one in {out}. "
                "Leave it out, or give --out the folder that its page was made from."
            )


def _keep_latest(book: MarkBook, files: Sequence[MarksFile]) -> Iterator[str]:
    by_grader: dict[str, list[MarksFile]] = {}
    for file in files:
        by_grader.setdefault(file.grader.casefold(), []).append(file)
    for grader, given in sorted(by_grader.items()):
        before = book.file_of(grader)
        kept = [before] if before else []
        latest = max([*given, *kept], key=lambda file: file.recency)
        book.files = [*(file for file in book.files if file is not before), latest]
        earlier = [file for file in (*given, *kept) if file.data != latest.data]
        if unused := sorted({file.name for file in given if file in earlier}):
            yield f"{latest.grader} saved {latest.name} later, so it replaces {', '.join(unused)}."
        if lost := {key for file in earlier for key in file.marks} - latest.marks.keys():
            yield (
                f"{latest.name} lacks marks that {latest.grader} had saved before. Stages: "
                f"{len(lost)}. To keep both, load both files in their page and download again."
            )
