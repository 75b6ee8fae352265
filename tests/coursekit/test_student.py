"""The student's commands."""

import os
import subprocess
import sys
import zipfile

import pytest

from coursekit.model import workspace
from coursekit.student import rescue


def test_progress_ends_with_the_one_next_step(space):
    assert "docs/stages/s01_book.md" in space.course().said.splitlines()[-1]
    space.solve(1, 2).edit("shelf.py", "return len(self) == 0", "return None")
    said = space.course().said
    assert "✓ Stage 1" in said
    assert "course check 2" in said.splitlines()[-1]


def test_progress_in_a_release_says_why_a_finished_stage_lacks_points(copy_of):
    said = copy_of(2).solve(1).course().said
    assert "80 / 100  (20 hidden)" in said
    assert "Hidden points are checked only at grading" in said


def test_each_asking_gives_one_more_hint(space):
    counts = [space.course("hint").said.count(" of 3: ") for _ in range(4)]
    assert counts == [1, 2, 3, 3]
    assert "Stage 2: Shelf, task 1" in space.solve(1).course("hint").said


def test_a_demo_runs_the_students_code_or_says_what_is_missing(space):
    done = space.course("demo", 1)
    assert (done.returncode, "Book.__init__ is not written yet" in done.said) == (1, True)
    assert "goes out for 7 days" in space.solve(1).course("demo", "book").said


def test_a_demo_of_the_reference_reads_the_keyboard_until_input_ends(space):
    assert "Try Odes (novel)." in space.course("demo", 2, "--solutions", typed="Odes\n").said
    done = space.course("demo", 2, "--solutions")
    assert (done.returncode, done.said) == (0, "Title? ")


def test_a_borrowed_stage_serves_later_ones_and_earns_nothing(space):
    stub = space.solve(2).file("book.py").read_bytes()
    assert space.course("borrow", 1).returncode == 0
    assert space.scores(2)[0]["score"] == 100
    assert (space.scores(1)[0]["score"], space.scores(1)[0]["borrowed"]) == (0, True)
    assert "Stage 1: Book is borrowed" in space.pytest("tests/s02_shelf").said
    assert space.file("book.py").read_bytes() == stub
    space.course("unborrow", 1)
    assert space.scores(2)[0]["score"] == 0


def test_all_borrowed_stages_share_one_notice(space):
    course = space.load()
    for number in "123":
        rescue.set_borrowed(course, course.stage(number), True)
    assert workspace.notices(course) == [
        "Stage 1, stage 2 and stage 3 are borrowed from the reference and earn nothing. "
        "For stage 3, `course unborrow 3` goes back to yours."
    ]


def test_an_unreleased_reference_cannot_be_borrowed(copy_of):
    done = copy_of(2).course("borrow", 1)
    assert (done.returncode, "not been released" in done.stderr) == (2, True)


def test_every_reset_keeps_its_own_backup(space):
    stub = space.file("book.py").read_bytes()
    for attempt in (b"first \xff", b"second"):
        space.file("book.py").write_bytes(attempt)
        space.course("reset", 1)
    assert space.file("book.py").read_bytes() == stub
    backups = space.root.glob(".course/local/backups/*/book.py")
    assert {path.read_bytes() for path in backups} == {b"first \xff", b"second"}


def test_a_submission_holds_only_the_students_work(space):
    assert space.course("submit").returncode == 2
    (space.root / "stages/s01_book/mine.py").write_text("X = 1", encoding="utf-8")
    assert "100 / 100" in space.solve(1).course("submit").said
    with zipfile.ZipFile(space.root / "submission.zip") as archive:
        names = archive.namelist()
    assert names == ["submission.json", "stages/s01_book/book.py", "stages/s01_book/mine.py"]
    assert space.course("submit", "--out", "stages/s01_book/book.py").returncode == 2
    assert space.scores(1)[0]["score"] == 100


def test_an_edited_given_file_is_pointed_out_left_out_of_the_score_and_restored(space):
    original = space.solve(1).file("genres.py").read_bytes()
    space.append("genres.py", "MINE = 1")
    space.edit("book.py", "import Genre", "import MINE, Genre")
    work = space.file("book.py").read_bytes()
    assert "genres.py is a given file" in space.course("check", 1).said
    assert " 0 / 100" in space.course("submit").said
    space.course("reset", 1, "--given")
    assert (space.file("genres.py").read_bytes(), space.file("book.py").read_bytes()) == (
        original,
        work,
    )
    [backup] = space.root.glob(".course/local/backups/*/*")
    assert b"MINE" in backup.read_bytes()


def test_a_broken_earlier_stage_is_the_next_step_and_comes_before_a_hint(space):
    space.solve(1, 2, 3).append("book.py", "def broken(:")
    assert "Next: fix stage 1 first" in space.course("check", 3).said
    assert space.course("hint", 3).said.startswith("Stage 1: Book does not pass")
    assert "does not load, so fix stages/s01_book/book.py" in space.course("hint", 1).said
    space.course("borrow", 1)
    assert "That tested the reference" in space.course("check", 1).said


@pytest.mark.long
def test_type_errors_are_explained(space):
    assert space.solve(1).course("check", 1, "--types").returncode == 0
    space.append("book.py", "def size() -> int:\n    return 'big'")
    done = space.course("check", 1, "--types")
    assert done.returncode == 1
    assert "not the type that follows `->`" in done.said


@pytest.mark.parametrize("env", [{}, {"COURSE_NO_FORK": "1", "WATCHFILES_FORCE_POLLING": "1"}])
def test_watch_checks_each_save_and_moves_on(space, env):
    command = [sys.executable, "-m", "coursekit", "watch"]
    env = {**os.environ, "PYTHONIOENCODING": "utf-8", **env}
    with subprocess.Popen(command, cwd=space.root, stdout=subprocess.PIPE, env=env) as watch:

        def screen():
            lines = []
            while not (line := watch.stdout.readline()).startswith(b"Watching"):
                assert line, lines
                lines.append(line.decode())
            return "".join(lines)

        try:
            assert "to do" in screen()
            space.solve(1)
            said = screen()
            said = said if "is done" in said else screen()  # It may have seen half of the save.
            assert "Stage 1: Book is done" in said
            assert "docs/stages/s02_shelf.md" in said
        finally:
            watch.kill()
