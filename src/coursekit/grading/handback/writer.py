"""Checks the instructor's files before grading, and writes everything out after it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.course import Course, Stage, load_course
from coursekit.errors import CourseError
from coursekit.files import printable, replacing, write
from coursekit.grading.handback import adjustments
from coursekit.grading.handback.gradebook import fill
from coursekit.grading.handback.pages import Pages
from coursekit.grading.lms.protocol import Sheet
from coursekit.grading.lms.systems import read_sheet
from coursekit.grading.out_folder import replace_sheet
from coursekit.grading.results import RESULTS_VERSION, Grade
from coursekit.grading.spreadsheets import inert, to_csv

_OUTPUTS = ("grades.csv", "gradebook.csv", "results.json", "adjustments.json", "report.html")


@dataclass(frozen=True)
class HandBack:
    """Where the results go, and what the instructor gave to go with them."""

    stages: Sequence[Stage]
    out: Path
    sheet: Sheet | None
    entries: Sequence[adjustments.AdjustmentRow]

    def write(self, course: Course, grades: Sequence[Grade]) -> list[str]:
        """Write every file. Return lines to tell the instructor."""
        try:
            return [printable(line) for line in self._write(course, grades)]
        except OSError as error:
            raise CourseError(
                f"Cannot finish writing to {self.out}: {error}. Close any of its files that are "
                "open in a spreadsheet, then run the same command. No result is lost."
            ) from error

    def _write(self, course: Course, grades: Sequence[Grade]) -> list[str]:
        out, kept = self.out, self.out / "adjustments.json"
        if self.entries or kept.exists():
            adjustments.save_entries(kept, self.entries, [stage.name for stage in self.stages])
        grades, remarks = adjustments.adjust(grades, self.entries)
        if self.entries:
            applied = len(self.entries) - len(remarks)
            remarks.insert(0, f"Applied {applied} of {len(self.entries)} adjustments.")
        copies = [replace_sheet(out / "grades.csv", to_csv(self._grade_rows(grades)))]
        _stream(out / "results.json", self._results(course, grades))
        written = "grades.csv, results.json, feedback/ and report.html"
        if self.sheet:
            rows, lines = fill(self.sheet, grades)
            copies.append(replace_sheet(out / "gradebook.csv", to_csv(rows)))
            written, remarks = f"gradebook.csv, {written}", remarks + lines
        elif (out / "gradebook.csv").exists():
            remarks.append("gradebook.csv is from an earlier run. Give --gradebook to renew it.")

        pages = Pages(course, self.stages)
        wanted = {f"{grade.student.slug}.html": grade for grade in grades}
        for page in list((out / "feedback").glob("*.html")):
            if page.name not in wanted:
                page.unlink()
        for name, grade in wanted.items():
            write(out / "feedback" / name, pages.feedback(grade))
        _stream(out / "report.html", pages.report(grades, out / "sources", remarks))
        remarks += filter(None, copies)
        return [*remarks, f"Wrote {written} in {out}. Start with {out / 'report.html'}."]

    def _grade_rows(self, grades: Sequence[Grade]) -> Iterator[list[str | float]]:
        yield ["student", *(stage.name for stage in self.stages), "total", "notes"]
        for grade in grades:
            flags = (f"Review: {flag}" for flag in grade.flags)
            notes = " ".join((*grade.notes, *flags, *map(adjustments.describe, grade.adjustments)))
            points = map(grade.points, grade.stages)
            yield [inert(grade.student.key), *points, grade.total, inert(" ".join(notes.split()))]

    def _results(self, course: Course, grades: Sequence[Grade]) -> Iterator[str]:
        """Yield results.json, with a line for each student."""
        stages = [
            {
                "stage": stage.name,
                "title": stage.title,
                "max_score": stage.points,
                "tasks": [{"title": task.title, "points": task.points} for task in stage.tasks],
            }
            for stage in self.stages
        ]
        head = {"version": RESULTS_VERSION, "course": course.title, "stages": stages}
        yield json.dumps(head).removesuffix("}") + ', "students": ['
        for position, grade in enumerate(grades):
            results = [{**vars(result), "points": grade.points(result)} for result in grade.stages]
            entry = {**vars(grade), "stages": results, "total": grade.total}
            yield f"{',' if position else ''}\n{json.dumps(entry, default=vars)}"
        yield "\n]}\n"


def prepare(
    stages: Sequence[Stage],
    out: Path,
    gradebook: Path | None,
    column: str | None,
    adjust: Path | None,
) -> HandBack:
    """Read the instructor's files, so that a mistake in one shows before any grading."""
    if column is not None and gradebook is None:
        raise CourseError("--column names a column of a gradebook. Give --gradebook FILE too.")
    for given in filter(None, (gradebook, adjust)):
        for output in (out / name for name in _OUTPUTS):
            if given.exists() and output.exists() and given.samefile(output):
                raise CourseError(f"Grading would overwrite {given}. Move it out of {out}.")
    if gradebook and (out / "gradebook.csv").exists() and not (out / "results.json").exists():
        raise CourseError(f"{out / 'gradebook.csv'} is not from a grading. Move it out of {out}.")
    sheet = read_sheet(gradebook, column) if gradebook else None
    if adjust:
        entries = adjustments.read_entries(adjust, load_course(stages[0].root))
    else:
        entries = adjustments.load_entries(out / "adjustments.json", [s.name for s in stages])
    return HandBack(stages, out, sheet, entries)


def _stream(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file in one step, like `write`, without holding all of it in memory."""
    with replacing(path) as stream:
        stream.writelines(piece.encode("utf-8") for piece in pieces)
