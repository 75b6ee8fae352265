"""Grading is fair, and can be stopped and run again."""

import shutil
import subprocess
import sys
import time

import psutil
import pytest

from .classroom import FLAGS, isolated


def test_a_class_gets_the_grades_that_it_earned(room, answers):
    book, shelf = answers["book"], answers["shelf"]
    room.hand_in("right", book=book, shelf=shelf)
    room.hand_in(
        "bad book", book=book.replace("self._genre = genre", "self._genre = None"), shelf=shelf
    )
    dependent = shelf.replace("import Book", "import Book, same").replace("(book)", "(same(book))")
    room.hand_in("own helper", book=f"{book}\nsame = lambda book: book\n", shelf=dependent)
    room.hand_in("exits", book=f"{book}\nimport os\nos._exit(0)\n", shelf=shelf)
    room.hand_in("skips", book=f"import pytest\npytest.skip(allow_module_level=True)\n{book}")
    spy = "assert title not in ('Odes', 'atlas'), 'LEAK'"  # The titles in the hidden tests.
    room.hand_in(
        "visible only", book=book.replace("self._title = title", f"{spy}; self._title = title")
    )
    room.hand_in("empty")

    rows = room.grade("--stages", "1-2", jobs=2)
    scores = {name: (float(r["s01_book"]), float(r["s02_shelf"])) for name, r in rows.items()}
    assert 0 < scores["bad book"][0] < 100 == scores.pop("bad book")[1]
    assert scores.pop("visible only")[0] == 80
    assert scores == {
        "right": (100, 100),
        "own helper": (100, 100),
        "exits": (0, 100),
        "skips": (0, 0),
        "empty": (0, 0),
    }
    assert list(rows["right"]) == ["student", "s01_book", "s02_shelf", "total", "notes"]
    assert float(rows["right"]["total"]) == 200
    assert rows["right"]["notes"] == ""
    assert "own earlier stages" in rows["own helper"]["notes"]
    assert "tamper" in rows["skips"]["notes"]
    assert "LEAK" not in (room.out / "feedback/visible_only.html").read_text("utf-8")
    assert (room.out / "sources/right/s01_book/book.py").read_text("utf-8") == book
    assert "TODO" in (room.out / "base/s01_book/book.py").read_text("utf-8")

    shutil.rmtree(room.out)
    assert room.grade("--stages", "1-2") == rows


@pytest.mark.parametrize("typed", ["1-", "-2", "1,2-1", "1-2-2", ""])
def test_an_unclear_range_of_stages_is_refused(room, typed):
    done = room.course("grade", room.inbox, "--out", room.out, f"--stages={typed}")
    assert (done.returncode, done.stderr.startswith("--stages")) == (2, True)


def test_needing_one_own_stage_does_not_bring_in_the_bugs_of_another(room, answers):
    room.hand_in(
        "a",
        book=answers["book"].replace("return 7", "return 70"),
        shelf=f"{answers['shelf']}\ndef same(books):\n    return books\n",
        loan=f"{answers['loan']}\nfrom stages.s02_shelf.shelf import same\n",
    )
    assert room.grade("--stages", 3)["a"]["s03_loan"] == "100"


def test_grading_works_without_fork(room, answers):
    room.hand_in("a", book=answers["book"].replace("return 7", "return 8"))
    assert room.grade("--stages", 1, env={"COURSE_NO_FORK": "1"})["a"]["total"] == "90"


def test_a_rerun_grades_only_what_changed(room, answers):
    room.hand_in("a", book=answers["book"], shelf=answers["shelf"])
    first = room.grade()
    assert (room.grade(), "anew: 0." in room.said) == (first, True)
    room.hand_in("a", shelf="broken(")
    assert (float(room.grade()["a"]["total"]), "anew: 1." in room.said) == (100, True)
    room.edit("tests/s01_book/test_book.py", "Lakes", "Hills")
    room.grade()
    assert "anew: 1." in room.said


@pytest.mark.parametrize(
    ("accident", "seconds"),
    [("while True: pass", 0.3), ("hog = [bytes(10**8) * 2 for _ in range(99)]", 3)],
)
def test_a_loop_or_runaway_memory_costs_only_the_tests_that_it_hits(
    room, answers, accident, seconds
):
    room.configure(test_seconds=seconds, memory_mb=256)
    old = "        return hash("
    room.hand_in("a", book=answers["book"].replace(old, f"        {accident}\n{old}"))
    assert room.grade("--stages", "1")["a"]["s01_book"] == "90"


@isolated
def test_a_kill_loses_no_finished_result_and_leaves_nothing_running(room, answers):
    for number in range(6):
        room.hand_in(f"s{number}", book=f"{answers['book']}# {number}\n")
    command = [sys.executable, "-m", "coursekit", "grade", room.inbox, "--out", room.out]
    command += ["--jobs", "2"]
    with subprocess.Popen(command, cwd=room.root, stderr=subprocess.DEVNULL) as grader:
        while not list(room.out.glob("cache/*.json")):
            assert grader.poll() is None
            time.sleep(0.01)
        children = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    for child in children:
        for _ in range(3000):
            try:
                if child.status() == psutil.STATUS_ZOMBIE:
                    break
            except psutil.NoSuchProcess:
                break
            time.sleep(0.01)
        else:
            pytest.fail(f"{child} outlived the grader")
    kept = len(list(room.out.glob("cache/*.json")))
    assert {row["total"] for row in room.grade().values()} == {"100"}
    assert f"anew: {6 - kept}." in room.said


def test_a_folder_of_somebody_elses_results_is_left_alone(room):
    room.hand_in("a", book="x = 1")
    room.out.mkdir()
    (room.out / "grades.csv").write_text("mine", encoding="utf-8")
    assert room.course("grade", room.inbox, "--out", room.out, *FLAGS).returncode == 2
    assert (room.out / "grades.csv").read_text("utf-8") == "mine"
