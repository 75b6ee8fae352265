"""How many answers get every kind of question from `course questions`, and what a sheet costs.

The answers are each stage's other right ones, and the right and wrong ones in
wrong_answers/tuning. Give a folder to keep the sheets and the key in, to read them.
"""

import resource
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT

from coursekit.model.course import Course, load_course
from coursekit.model.files import write
from coursekit.model.records import read_toml
from coursekit.run.pool import cores
from coursestaff.authoring.answers import right_answers
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.questions.question import KINDS
from coursestaff.questions.writer import SheetOptions, make_sheets, write_pages

TUNING = Path(__file__).with_name("wrong_answers") / "tuning"


def answers(course: Course) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Yield each answer's name, stage and files. Of a set's wrong answers, only the first."""
    for stage in course.assignments:
        for name, files in right_answers(stage).items():
            yield f"right {stage.name} {name}", stage.name, files
    for path in sorted(TUNING.glob("*.toml")):
        data = read_toml(path)
        files, [wrong, *_] = data["files"], data["wrong"]
        yield f"right {data['stage']} tuning-{path.stem.partition('-')[2]}", data["stage"], files
        spoiled = {wrong["file"]: files[wrong["file"]].replace(wrong["old"], wrong["new"])}
        yield (
            f"wrong {path.stem.replace('-', ' ')}",
            data["stage"],
            files | spoiled,
        )


def processor_seconds() -> float:
    """Return the time used so far by this process, and by the children that have ended."""
    uses = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(use.ru_utime + use.ru_stime for use in uses)


def measure(course: Course, folder: Path) -> None:
    """Make one sheet for each answer, as if it were all that a student had handed in."""
    grades = []
    for name, stage, files in answers(course):
        student = Student(name, name.replace(" ", "-"), name)
        for file, text in files.items():
            write(folder / "sources" / student.slug / stage / file, text)
        grades.append(Grade(student, (), files=tuple(f"{stage}/{file}" for file in files)))
    graded = Graded(folder, course.assignments, tuple(grades))
    request = SheetOptions(course, graded, graded.stages, 1, cores())
    before = processor_seconds()
    sheets, remarks = make_sheets(request, lambda done, total: None)
    seconds = processor_seconds() - before
    write_pages(request, sheets, remarks)
    counts: Counter[tuple[str, str]] = Counter()
    for student, sheet in sheets.items():
        group, kinds = student.key.split()[0], {question.kind for question in sheet.questions}
        counts.update((group, each) for each in ("answers", *kinds))
        counts[group, "all three"] += kinds >= set(KINDS[:3])
        if sheet.notes:
            print(student.key, *sheet.notes)
    for group in ("right", "wrong"):
        print(group, {each: counts[group, each] for each in ("answers", "all three", *KINDS)})
    print(f"{seconds / len(sheets):.2f} seconds of processor time for each sheet")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        measure(load_course(ROOT), Path(*sys.argv[1:2] or [temporary]).resolve())
