"""Make the fixtures of a release, with that release's own tools. See README.md."""

import json
import lzma
import re
import shutil
import sys
import tarfile
import tempfile
from itertools import cycle
from pathlib import Path

from driving import (
    ANSWERS,
    GAMES,
    GRADING,
    HERE,
    SIMULATION,
    amounts,
    history,
    homework,
    read_json,
    run,
    write_all,
)

# Pictures do not compress, and the tools' own tests are no part of a course.
LEFT_OUT = ("__pycache__", "images", "node_modules")
ADJUSTMENTS = """student,points,comment,stage
student01,-10,"One day late, as agreed.",
student02,2.5,Très bien,1
student99,5,Has not handed in yet.,2
"""


def copy_course(checkout, course):
    suites = [path.parent.relative_to(checkout) for path in checkout.glob("tests/*/stage.toml")]
    for part in ("src", "stages", "solutions", "docs", ".course", *suites):
        shutil.copytree(checkout / part, course / part, ignore=shutil.ignore_patterns(*LEFT_OUT))
    for name in ("pyproject.toml", "mkdocs.yml", "start.py", "LICENSE"):
        shutil.copy(checkout / name, course / name)


def make_student(top):
    """Stage 2 is borrowed, 5 is half done, 6 is untouched and 12 is not released. The rest pass."""
    course, student = top / "course", top / "student"
    run("course", "release", top / "release", "--through", 11, "--solutions-through", 2, cwd=course)
    shutil.copytree(top / "release", student)
    for stage in ("s0[1345789]_*", "s1[01]_*"):
        write_all(student, homework(course, stage))
    with (student / "stages/s05_game/game.py").open("a", encoding="utf-8") as file:
        file.write("\n    def play(self):\n        pass\n")
    write_all(student, {"stages/s01_card/my_notes.py": "# Café ♠\r\n".encode()})
    run("course", "borrow", 2, cwd=student)
    run("course", "hint", 5, cwd=student)
    run("course", "submit", "--out", top / "submission.zip", cwd=student)
    return json.loads(run("course", "check", 5, "--json", cwd=student, status=1))


def make_graded(top):
    course, handed_in = top / "course", top / "class"
    write_all(handed_in, {"student01.zip": (top / "submission.zip").read_bytes()})
    work = homework(course, "s0[12]_*")
    work["stages/s01_card/card.py"] += b"\n    def __repr__(self):\n        return 'card'\n"
    write_all(handed_in / "student02", work)
    write_all(top, {"adjust.csv": ADJUSTMENTS.encode()})
    options = [*GRADING, "--adjust", top / "adjust.csv"]
    run("course", "grade", handed_in, "--out", top / "graded", *options, cwd=course)


def make_lms_class(top):
    course, example = top / "course", top / "example"
    run("course", "example-class", example, "--students", 3, "--stages", 1, cwd=course)
    options = ["--out", example / "graded", "--gradebook", example / "gradebook.csv"]
    options += ["--stages", 1, "--no-isolation", "--adjust", example / "adjust.csv"]
    run("course", "grade", example / "submissions.zip", *options, cwd=course)


def make_week(top):
    """A class with partners, a penalty, a student added later, design marks and adjustments."""
    course, week = top / "course", top / "week"
    graded = ["--out", week / "graded", "--no-isolation"]
    gradebook = ["--gradebook", week / "gradebook.csv"]
    run("course", "example-class", week, "--students", 8, "--stages", 1, cwd=course)
    policy = ["--stages", 1, "--roster", week / "roster.csv", "--late-penalty", 10]
    run("course", "grade", week / "submissions.zip", *graded, *gradebook, *policy, cwd=course)
    run("course", "grade", week / "late.zip", *graded, "--add", cwd=course)
    run("course", "mark", week / "graded", "--graders", "A", cwd=course)
    page = (week / "graded/marking/mark-a.html").read_text(encoding="utf-8")
    shown = json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])
    names = [criterion["name"] for criterion in shown["stages"]["s01_card"]["criteria"]]
    marks = {key: shown[key] for key in ("format", "version", "class", "grader")}
    marks["saved"] = "2026-11-09T10:00:00.000Z"
    marks["marks"] = [
        {key: work[key] for key in ("student", "stage", "code")}
        | {"levels": dict.fromkeys(names, level)}
        | {"comments": [{"file": "s01_card/card.py", "line": 1, "text": f"This is {level}."}]}
        for work, level in zip(shown["works"], cycle(("good", "partly", "poor")))
    ]
    write_json(week / "marks.json", marks)
    settling = ["--marks", week / "marks.json", "--design", 20, "--adjust", week / "adjust.csv"]
    run("course", "grade", *graded, *gradebook, *settling, cwd=course)


def make_new_stage(top):
    extended = shutil.copytree(top / "course", top / "extended")
    run("course", "new-stage", "side_bets", cwd=extended)


def make_games(top):
    course = top / "course"
    run("blackjack", "--plain", "--data-dir", top / "saved", cwd=course, typed=ANSWERS)
    for name, options in GAMES.items():
        history(top / f"{name}.jsonl", *options, cwd=course)
    return amounts(run("blackjack", "stats", "--data-dir", top / "saved", cwd=course))


def pack(top, target):
    """One solid archive, in which the many copies of a file cost almost nothing."""
    with lzma.open(target, "wb", preset=9) as packed, tarfile.open(fileobj=packed, mode="w") as tar:
        for path in sorted(top.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                entry = tarfile.TarInfo(path.relative_to(top).as_posix())
                entry.size = path.stat().st_size
                with path.open("rb") as file:
                    tar.addfile(entry, file)


def write_json(path, data):
    """A line for each key, so that a person can search it."""
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    write_all(path.parent, {path.name: ("{\n" + ",\n".join(lines) + "\n}\n").encode()})
    assert read_json(path) == data


def pin(checkout, out):
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder).resolve()
        course = top / "course"
        copy_course(checkout, course)
        for part in ("tools", "stages", "flags"):
            found = json.loads(run(sys.executable, HERE / "surface.py", part, cwd=course))
            write_json(out / f"{part}.json", found)
        printed = {"check": make_student(top), "stats": make_games(top)}
        printed["simulate"] = json.loads(run("blackjack", *SIMULATION, cwd=course))
        write_json(out / "printed.json", printed)
        make_graded(top)
        make_lms_class(top)
        make_week(top)
        make_new_stage(top)
        pack(top, out / "files.tar.xz")


if __name__ == "__main__":
    pin(Path(sys.argv[1]).resolve(), HERE / sys.argv[2])
