"""A made-up class, to try grading on: Canvas downloads, a gradebook, a roster and adjustments."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.zips import zipped
from coursestaff.authoring.answers import right_answers, wrong_answers
from coursestaff.authoring.habits import in_own_style
from coursestaff.authoring.reference import answer_names
from coursestaff.authoring.stubs import stage_files
from coursestaff.sheets.spreadsheets import to_csv

Files = dict[str, str]

_FIRST_ID = 1000
_LATE, _RENAMED, _ZIPPED, _TWO_COPIES, _EMPTY, _ENDLESS = 2, 3, 4, 6, 7, 10
_COPIES_REFERENCE, _LENDS, _BORROWS = 5, 8, 9
_REMARK = "  # This took me all of Tuesday, and I still do not see why my first try was wrong.\n"
_ENDLESS_LOOP = "\nwhile True:  # This never ends.\n    pass\n"


@dataclass(frozen=True)
class _Answers:
    """The ways in which a stage gets answered."""

    right: list[Files]
    wrong: list[tuple[str, str, str]]
    stubs: Files

    def pick(self, skill: float, rng: random.Random) -> Files:
        is_right = rng.random() < skill or not self.wrong
        if not is_right and rng.random() < 0.08:
            return dict(self.stubs)
        files = rng.choice(self.right) if is_right else self._spoiled(rng)
        return {name: in_own_style(text, rng) for name, text in files.items()}

    def _spoiled(self, rng: random.Random) -> Files:
        files = dict(self.right[0])
        # As in any class, a few mistakes are far commoner than the rest.
        weights = [1 / rank for rank in range(1, len(self.wrong) + 1)]
        for name, old, new in dict.fromkeys(rng.choices(self.wrong, weights, k=rng.randint(1, 4))):
            edited = files[name].replace(old, new)
            if _compiles(edited):
                files[name] = edited
        return files


def make_class(
    course: Course, folder: Path, students: int, stages: Sequence[Stage], seed: int = 0
) -> None:
    """Write the files of a week. One seed always gives one class."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not an empty folder. Name a new one.")
    rng = random.Random(seed)
    answers = [_answers(course, stage) for stage in stages]
    # The last on the roll is missing from the first download, and hands in late.
    numbers = [f"{n:0{max(2, len(str(students + 1)))}}" for n in range(1, students + 2)]
    first: dict[str, bytes] = {}
    late: dict[str, bytes] = {}
    for n, (number, work) in enumerate(zip(numbers, _work(answers, rng), strict=False), 1):
        download = first if n <= students else late
        header = f"# Student {number}: synthetic work, made by `course example-class`.\n"
        files = {name: header + text for name, text in work.items()}
        is_late = n % 10 == _LATE or download is late
        owner = f"student{number}{'_LATE' if is_late else ''}_{_FIRST_ID + n}"
        for name, content in _uploads(n if download is first else 0, files):
            download[f"{owner}_{50_000 + len(first) + len(late)}_{name}"] = content
    write(folder / "submissions.zip", zipped(first.items()))
    write(folder / "late.zip", zipped(late.items()))
    _write_sheets(folder, numbers, stages)


def _work(answers: Sequence[_Answers], rng: random.Random) -> Iterator[Files]:
    """Yield each student's files. All are their own, but for two deliberate copies."""
    files: Files = {}
    for n in count(1):
        skill = 1 if n in (1, _LENDS) else rng.uniform(0.1, 0.9)
        if n == _COPIES_REFERENCE:
            files = {name: text for each in answers for name, text in each.right[0].items()}
        elif n != _BORROWS:
            files = {name: text for each in answers for name, text in each.pick(skill, rng).items()}
        if n == _LENDS:
            files = {name: text.rstrip() + _REMARK for name, text in files.items()}
        yield files


def _write_sheets(folder: Path, numbers: Sequence[str], stages: Sequence[Stage]) -> None:
    roll = [
        [f"Student {number}", str(_FIRST_ID + n), f"student{number}", "Synthetic class", ""]
        for n, number in enumerate(numbers, 1)
    ]
    title = ", ".join(stage.heading for stage in stages)
    heading = ["Student", "ID", "SIS Login ID", "Section", f"{title} (9001)"]
    write(
        folder / "gradebook.csv", to_csv([heading, ["    Points Possible", *[""] * 3, 50], *roll])
    )
    changes: list[list[str | float]] = [
        ["student", "points", "comment", "stage"],
        [f"Student {numbers[0]}", 0, "Clear names and short methods.", stages[0].name],
        [f"Student {numbers[_LATE - 1]}", -10, "Missed the code review.", ""],
    ]
    write(folder / "adjust.csv", to_csv(changes[: len(numbers)]))
    roster = [
        [name, login, roll[n - 2][0] if n == _EMPTY else "", "2 days" if n == 10 + _LATE else ""]
        for n, (name, _, login, *_) in enumerate(roll, 1)
    ]
    write(folder / "roster.csv", to_csv([["student", "login", "partner", "extension"], *roster]))


def _answers(course: Course, stage: Stage) -> _Answers:
    if not stage.reference.is_dir():
        raise CourseError(f"This needs {course.show_path(stage.reference)}. Use the full course.")
    finished, stubs = stage_files(stage, finished=True), stage_files(stage)
    reference = {name: finished[name] for name in answer_names(stage)}
    right = [reference, *(reference | answer for answer in right_answers(stage).values())]
    # A module of the student's own may have the name of another stage's exercise.
    folder = f"stages/{stage.name}/" if len(reference) > len(stage.exercises) else ""
    return _Answers(
        [{folder + name: text for name, text in answer.items()} for answer in right],
        [(folder + each.file, each.old, each.new) for each in wrong_answers(stage)],
        {folder + name: stubs[name] for name in stage.exercises},
    )


def _compiles(source: str) -> bool:
    try:
        compile(source, "answer", "exec")
    except SyntaxError:
        return False
    return True


def _uploads(student: int, files: Files) -> Iterator[tuple[str, bytes]]:
    """Yield a student's files as they uploaded them, which for a few is awkwardly."""
    last = list(files)[-1]
    if any("/" in name for name in files):  # Only a zip keeps folders.
        yield "submission.zip", zipped((name, text.encode()) for name, text in files.items())
        return
    if student == _RENAMED:
        files[f"{Path(last).stem.capitalize()} (1).py"] = files.pop(last)
    elif student == _TWO_COPIES:
        files[f"{Path(last).stem}-1.py"] = f"{files[last]}\n# A second try.\n"
    elif student == _ENDLESS:
        files[last] += _ENDLESS_LOOP
    encoded = {name: text.encode("utf-8") for name, text in files.items()}
    if student == _ZIPPED:
        yield "my work.zip", zipped((f"my work/{name}", data) for name, data in encoded.items())
    elif student == _EMPTY:
        yield "homework.zip", zipped([])
    else:
        yield from encoded.items()
