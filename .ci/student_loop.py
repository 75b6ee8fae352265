"""Does what a student does, on this system, and fails at the first wrong result.

    python .ci/student_loop.py FIRST LATER

FIRST is a release through stage 1 and LATER one through stage 2. They are not changed.
It needs only the standard library: start.py installs the rest, as it does for a student.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
CARD = "stages/s01_card/card.py"
ANSWER = (ROOT / "solutions/s01_card/card.py").read_text(encoding="utf-8")
ANSWER = ANSWER.replace("from .", "from stages.s01_card.")
UTF8 = os.environ | {"PYTHONIOENCODING": "utf-8"}
LARGE = ("libcst", "matplotlib", "mypy", "textual")
PATIENCE = 600
# Code that runs in just one test, and what that test's message must say.
ACCIDENTS = {
    "an endless loop": ("while True: pass", "loop"),
    "a blocked wait": ("import threading; threading.Event().wait()", "too long"),
    "os._exit": ("import os; os._exit(0)", "ended the whole program"),
}


def expect(holds: object, what: str, seen: object = "") -> None:
    """Report a result, and stop if it is wrong."""
    if not holds:
        sys.exit(f"FAILED  {what}\n{seen!a}")
    print(f"ok      {what}", flush=True)


def in_one_test(code: str) -> str:
    """Return the answer, with a line of code that just one test reaches."""
    test = "        if not isinstance(rank, Rank):\n"
    return ANSWER.replace(test, f"        if rank is None:\n            {code}\n{test}")


def lost(stage: Any) -> float:
    """Return the points that were missed, of those that a student's own tests can give."""
    return float(stage["max_score"] - stage["checked_at_grading"] - stage["score"])


class Student:
    """A student's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def program(self, name: str) -> Path:
        return self.folder / ".venv" / ("Scripts" if os.name == "nt" else "bin") / name

    def run(self, *command: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=UTF8,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=False,
        )
        if done.returncode != status:
            expect(False, f"{command!a} ends with {status}", done)
        return done

    def start(self, *command: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.run(sys.executable, "start.py", *command, status=status)

    def course(self, *arguments: str | Path, status: int = 0) -> str:
        return self.run(self.program("course"), *arguments, status=status).stdout

    def check(self, status: int = 0) -> Any:
        return json.loads(self.course("check", "1", "--json", status=status))["stages"][0]

    def save(self, text: str) -> None:
        (self.folder / CARD).write_text(text, encoding="utf-8")


def set_up(student: Student) -> None:
    done = student.start("course")
    expect("Stage 1" in done.stdout and done.stderr.count("\n") == 1, "a quiet set-up", done)
    large = [name for name in LARGE if any(student.folder.glob(f".venv/**/site-packages/{name}"))]
    expect(not large, "no large package", large)
    expect(student.check(status=1)["score"] == 0, "the stub scores 0")
    expect("hint" in (said := student.course("hint", "1").lower()), "hint", said)


def solve(student: Student) -> None:
    student.save(ANSWER)
    expect(lost(found := student.check()) == 0, "the answer scores", found)
    expect("passed" in student.run(student.program("pytest"), "tests/s01_card").stdout, "pytest")
    student.save(f"{ANSWER}\nprint(Card(Rank.ACE, Suit.CLUBS).show())\n")
    said = student.run(student.program("python"), CARD).stdout
    expect(said.strip() == "ace-clubs", "an editor's Run button", said)


def have_accidents(student: Student) -> None:
    for name, (code, words) in ACCIDENTS.items():
        student.save(in_one_test(code))
        began = time.monotonic()
        found = student.check(status=1)
        failed = [case["message"] for case in found["tests"] if case["status"] != "passed"]
        told = len(failed) == 1 and words in failed[0]
        expect(told, f"{name} fails only its test ({time.monotonic() - began:.0f} s)", failed)
    student.save(ANSWER)


def watch(student: Student) -> None:
    student.save("class Card(\n")
    student.course("watch", "--help")  # This installs what it needs.
    # As a module, because stopping course.exe would leave its Python running.
    command: list[str | Path] = [student.program("python"), "-u", "-m", "coursekit", "watch", "1"]
    with subprocess.Popen(
        command, cwd=student.folder, env=UTF8, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        assert process.stdout is not None
        timer = threading.Timer(PATIENCE, process.kill)
        timer.start()
        try:
            expect(any("Watching" in line for line in process.stdout), "watch starts")
            student.save(ANSWER)
            expect(any("Every" in line for line in process.stdout), "watch sees a save")
        finally:
            timer.cancel()
            process.kill()


def hand_in(student: Student, later: Path) -> None:
    student.course("submit")
    with zipfile.ZipFile(student.folder / "submission.zip") as archive:
        expect(CARD in archive.namelist(), "submit", archive.namelist())
    student.course("update", later)
    kept = (student.folder / CARD).read_text(encoding="utf-8") == ANSWER
    expect(kept and "Stage 2" in student.course("check", "2", status=1), "update keeps the work")


def hide_pth_files(student: Student) -> None:
    for path in student.folder.glob(".venv/**/site-packages/*.pth"):
        path.unlink()  # To Python, one that iCloud has hidden is not there.
    print("With no .pth file:")
    solve(student)


def move(student: Student) -> None:
    student.folder = student.folder.rename(student.folder.with_name("moved"))
    student.start("course")
    print("In a renamed folder:")
    solve(student)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=Path)
    parser.add_argument("later", type=Path)
    parser.add_argument("--no-watch", action="store_true", help="leave out `course watch`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # In UTF-8, Á has a byte that Windows' Western code page cannot decode at all.
        student = Student(shutil.copytree(options.first, Path(home, "José Ávila", "my course")))
        set_up(student)
        solve(student)
        have_accidents(student)
        if not options.no_watch:
            watch(student)
        hand_in(student, options.later.resolve())
        hide_pth_files(student)
        move(student)


if __name__ == "__main__":
    main()
