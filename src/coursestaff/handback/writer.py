"""Writes out a class's final grades: the sheets, the pages and the uploads."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.files import replacing, write
from coursestaff.handback.feedback_zip import write_feedback_zip
from coursestaff.handback.gradebook import Upload
from coursestaff.handback.pages import Pages
from coursestaff.ledger.grades import RESULTS_VERSION, Adjustment, Grade
from coursestaff.ledger.out_folder import replace_sheet
from coursestaff.ledger.remarks import Remark
from coursestaff.ledger.stored import grade_json
from coursestaff.sheets.spreadsheets import inert, to_csv


@dataclass(frozen=True)
class HandBack:
    """Where the results go, and the gradebook to fill."""

    stages: Sequence[Stage]
    out: Path
    upload: Upload | None

    def write(self, course: Course, grades: Sequence[Grade], remarks: list[Remark]) -> list[Remark]:
        """Write every file. Return `remarks`, and what else there is to tell the instructor."""
        out, remarks = self.out, list(remarks)
        copies = replace_sheet(out / "grades.csv", to_csv(self._grade_rows(grades)))
        _stream(out / "results.json", self._results(course, grades))
        written = "grades.csv, results.json, feedback/ and report.html"
        if self.upload:
            rows, lines = self.upload.fill(grades)
            copies += replace_sheet(out / "gradebook.csv", to_csv(rows))
            written, remarks = f"gradebook.csv, {written}", remarks + lines

        pages = Pages(course, self.stages, out, grades)
        wanted = {f"{grade.student.slug}.html": grade for grade in grades}
        for page in list((out / "feedback").glob("*.html")):
            if page.name not in wanted:
                page.unlink()
        for name, grade in wanted.items():
            write(out / "feedback" / name, pages.feedback(grade))
        remarks += write_feedback_zip(out, grades, pages)
        _stream(out / "report.html", pages.report(remarks))
        remarks += copies
        return [*remarks, f"Wrote {written} in {out}. Start with {out / 'report.html'}."]

    def _grade_rows(self, grades: Sequence[Grade]) -> Iterator[list[str | float]]:
        yield ["student", *(stage.name for stage in self.stages), "total", "notes"]
        for grade in grades:
            flags = (f"Review: {flag}" for flag in grade.flags)
            late = [grade.penalty.reason] if grade.penalty else []
            changes = map(_describe, grade.adjustments)
            notes = " ".join((*map(str, grade.notes), *late, *grade.pending, *flags, *changes))
            points = map(grade.points, grade.stages)
            yield [inert(grade.student.key), *points, grade.total, inert(" ".join(notes.split()))]

    def _results(self, course: Course, grades: Sequence[Grade]) -> Iterator[str]:
        """Yield results.json, with a line for each student."""
        stages = [
            {
                "stage": stage.name,
                "title": stage.title,
                "max_score": result.max_score,
                "tasks": [{"title": task.title, "points": task.points} for task in stage.tasks],
            }
            for stage, result in zip(self.stages, grades[0].stages, strict=True)
        ]
        head = {"version": RESULTS_VERSION, "course": course.title, "stages": stages}
        yield json.dumps(head).removesuffix("}") + ', "students": ['
        for position, grade in enumerate(grades):
            entry = grade_json(grade)
            entry["total"] = grade.total
            for stored, result in zip(entry["stages"], grade.stages, strict=True):
                stored["points"] = grade.points(result)
            yield f"{',' if position else ''}\n{json.dumps(entry)}"
        yield "\n]}\n"


def _describe(adjustment: Adjustment) -> str:
    where = f" in {adjustment.stage}" if adjustment.stage else ""
    head = f"Adjusted by {adjustment.points:+g}" if adjustment.points else "Comment"
    head += f" ({adjustment.percent:+g}%)" if adjustment.percent else ""
    return f"{head}{where}: {adjustment.comment}" if adjustment.comment else f"{head}{where}."


def _stream(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file in one step, like `write`, without holding all of it in memory."""
    with replacing(path) as stream:
        stream.writelines(piece.encode("utf-8") for piece in pieces)
