"""Grading is fair, safe and resumable. The guards are tried only on what these tests set up."""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

from coursekit.authoring.stubs import stage_files
from coursekit.cli.grading import _choose
from coursekit.course import load_course
from coursekit.errors import CourseError
from coursekit.files import write
from coursekit.grading import isolation
from coursekit.running.supervisor import Job, supervise

WHY_NOT = isolation.why_not()
isolated = pytest.mark.skipif(bool(WHY_NOT), reason=f"no isolation: {WHY_NOT}")
FLAGS = ["--no-isolation"] * bool(WHY_NOT)


@pytest.fixture
def room(instructor, full, tmp_path):
    """The instructor's copy, with ways to hand in work and to grade it."""
    answers = {
        name: stage_files(stage, finished=True)[name]
        for stage in full.stages[:2]
        for name in stage.exercises
    }
    instructor.edit("pyproject.toml", "test_seconds = 3", "test_seconds = 1")
    instructor.answers, instructor.inbox, instructor.out = (
        answers,
        tmp_path / "in",
        tmp_path / "out",
    )

    def hand_in(student, **files):
        (instructor.inbox / student).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (instructor.inbox / student / f"{name}.py").write_text(text, encoding="utf-8")

    def grade(*options, **more):
        command = ("grade", instructor.inbox, "--out", instructor.out, *FLAGS, *options)
        done = instructor.course(*command, **more)
        assert done.returncode == 0, done.said
        instructor.said = done.said
        with (instructor.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    instructor.hand_in, instructor.grade = hand_in, grade
    return instructor


def test_a_class_gets_the_grades_that_it_earned(room):
    card, deck = room.answers["card.py"], room.answers["deck.py"]
    room.hand_in("right", card=card, deck=deck)
    room.hand_in("bad card", card=card.replace("self._suit = suit", "self._suit = None"), deck=deck)
    leaning = deck.replace("import Card", "import Card, make").replace("Card(rank,", "make(rank,")
    room.hand_in("own helper", card=f"{card}\nmake = Card\n", deck=leaning)
    room.hand_in("exits", card=f"{card}\nimport os\nos._exit(0)\n", deck=deck)
    room.hand_in("skips", card=f"import pytest\npytest.skip(allow_module_level=True)\n{card}")
    spy = "import os; t = os.environ['PYTEST_CURRENT_TEST']; assert 'instructor' not in t, 'LEAK'"
    room.hand_in(
        "visible only", card=card.replace("self._rank = rank", f"{spy}; self._rank = rank")
    )
    room.hand_in("empty")

    rows = room.grade()
    scores = {name: (float(r["s01_card"]), float(r["s02_deck"])) for name, r in rows.items()}
    assert 0 < scores["bad card"][0] < 100 == scores.pop("bad card")[1]
    assert 80 <= scores.pop("visible only")[0] < 90
    assert scores == {
        "right": (100, 100),
        "own helper": (100, 100),
        "exits": (0, 100),
        "skips": (0, 0),
        "empty": (0, 0),
    }
    assert list(rows["right"]) == ["student", "s01_card", "s02_deck", "total", "notes"]
    assert (float(rows["right"]["total"]), rows["right"]["notes"]) == (200, "")
    assert "own earlier stages" in rows["own helper"]["notes"]
    assert "tamper" in rows["skips"]["notes"]
    assert "LEAK" not in (room.out / "feedback/visible_only.html").read_text("utf-8")
    assert (room.out / "sources/right/s01_card/card.py").read_text("utf-8") == card
    assert "TODO" in (room.out / "base/s01_card/card.py").read_text("utf-8")

    shutil.rmtree(room.out)
    assert room.grade("--jobs", 1) == rows


def test_leaning_on_one_own_stage_does_not_bring_in_the_bugs_of_another(full, at, tmp_path):
    card, deck, hand = (
        stage_files(stage, finished=True)[stage.exercises[0]] for stage in full.stages[:3]
    )
    files = {
        "card.py": card.replace("self._suit = suit", "self._suit = None"),
        "deck.py": f"{deck}\ndef same(cards):\n    return cards\n",
        "hand.py": f"{hand}\nfrom stages.s02_deck.deck import same\n",
    }
    for name, text in files.items():
        write(tmp_path / "in/a" / name, text)
    at(full.root).course("grade", tmp_path / "in", "--out", tmp_path / "out", "--stages", 3, *FLAGS)
    assert '"a",100,100,' in (tmp_path / "out/grades.csv").read_text("utf-8")


@pytest.mark.parametrize("typed", ["1-", "-2", "1,2-1", "1-2-2", ""])
def test_an_unclear_range_of_stages_is_refused(full, typed):
    with pytest.raises(CourseError, match="--stages"):
        _choose(full, typed)


def test_a_rerun_grades_only_what_changed(room):
    room.hand_in("a", card=room.answers["card.py"], deck=room.answers["deck.py"])
    first = room.grade(env={"COURSE_NO_FORK": "1"})
    assert (room.grade(), "anew: 0." in room.said) == (first, True)
    room.hand_in("a", deck="broken(")
    assert (float(room.grade()["a"]["total"]), "anew: 1." in room.said) == (100, True)
    room.edit("tests/s01_card/test_card.py", "(Rank.TWO, 2)", "(Rank.THREE, 3)")
    room.grade()
    assert "anew: 1." in room.said


@pytest.mark.parametrize(
    "accident", ["while True: pass", "hog = [bytes(10**8) * 2 for _ in range(99)]"]
)
def test_a_loop_or_runaway_memory_costs_only_the_tests_that_it_hits(room, accident):
    old = "        return hash("
    room.hand_in("a", card=room.answers["card.py"].replace(old, f"        {accident}\n{old}"))
    assert 80 <= float(room.grade("--stages", "1")["a"]["s01_card"]) < 100


def test_a_loop_found_in_one_run_is_cut_short_in_the_next(space):
    def run(loop, **more):
        space.solve(1).edit(
            "card.py", "        return hash(", f"        {loop}\n        return hash("
        )
        course = load_course(space.root)
        job = Job(course, course.stages[0], {"s01_card": course.stages[0].work}, **more)
        done = supervise(job, fresh=True)
        return done.loops, {result.status for result in done.results.values()}

    loops, _ = run("while True: pass")
    assert run("for _ in range(6000): pass") == (set(), {"passed"})
    assert run("for _ in range(6000): pass", loops=loops) == (loops, {"passed", "failed"})


@isolated
def test_student_code_reaches_nothing_but_its_own_scratch_folder(room, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private", encoding="utf-8")
    room.hand_in("other", card="# theirs")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(secret)!r}, 'a')",
            f"os.chmod({str(secret)!r}, 0o777)",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            f"open({str(room.inbox / 'other/card.py')!r})",
            f"open({str(room.out / 'sources/other/s01_card/card.py')!r})",
            f"open({str(room.root / 'solutions/s01_card/card.py')!r})",
            f"open({str(room.root / 'tests/s01_card/instructor/test_hidden.py')!r})",
            "open(__file__, 'a')",
            f"socket.create_connection({server.getsockname()!r})",
            "socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
            "os.fork() or os._exit(0)",
            "os.kill(os.getpid(), 0)",
            "os.environ['CLASS_SECRET']",
        ]
        probe = (
            "\nimport os, socket\nopen('mine.txt', 'w').write('fine')\n"
            f"for attempt in {attempts!r}:\n"
            "    try: eval(attempt)\n    except (OSError, KeyError): continue\n"
            "    raise SystemExit(attempt)\n"
        )
        room.hand_in("probe", card=room.answers["card.py"] + probe)
        options = ("--stages", "1")
        assert room.grade(*options, env={"CLASS_SECRET": "1"})["probe"]["s01_card"] == "100"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    # The same probe does get through without isolation, so it can tell the difference.
    assert room.grade(*options, "--no-isolation")["probe"]["s01_card"] == "0"


@isolated
def test_forged_results_earn_nothing_and_are_flagged(room):
    forge = """import os
for descriptor in range(3, 40):
    try: os.write(descriptor, b'0 {"finished": true}\\n')
    except OSError: pass
os._exit(0)"""
    room.hand_in("forger", card=forge)
    row = room.grade("--stages", "1")["forger"]
    assert (row["total"], "grader's log" in row["notes"]) == ("0", True)


@isolated
def test_a_kill_loses_no_finished_result_and_leaves_nothing_running(room):
    for number in range(12):
        room.hand_in(f"s{number}", card=f"{room.answers['card.py']}# {number}\n")
    command = [sys.executable, "-m", "coursekit", "grade", room.inbox, "--out", room.out]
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
    assert f"anew: {12 - kept}." in room.said


def test_without_isolation_grading_goes_on_only_when_told_to(room, tmp_path):
    (tmp_path / "landlock.py").write_text("raise OSError('switched off')", encoding="utf-8")
    room.hand_in("a", card=room.answers["card.py"])
    done = room.course("grade", room.inbox, "--out", room.out, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, "--no-isolation" in done.stderr) == (2, True)
    assert not room.out.exists()


def test_a_folder_of_somebody_elses_results_is_left_alone(room):
    room.hand_in("a", card="x = 1")
    room.out.mkdir()
    (room.out / "grades.csv").write_text("mine", encoding="utf-8")
    assert room.course("grade", room.inbox, "--out", room.out, *FLAGS).returncode == 2
    assert (room.out / "grades.csv").read_text("utf-8") == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_runs_in_gradescopes_layout(room, tmp_path):
    room.course("gradescope", 2, "--out", tmp_path / "a.zip")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 == 0o100755
            assert archive.read(script).startswith(b"#!")
        archive.extractall(root / "source")
    (root / "venv").symlink_to(Path(sys.prefix))  # In place of what setup.sh installs.
    (root / "submission").mkdir()
    deck = room.answers["deck.py"].replace("return len(self) == 0", "return len(self) == 1")
    (root / "submission/Deck (1).py").write_text(deck, encoding="utf-8")
    for extra in ("one.zip", "two.zip"):  # Two zips are not taken for two students.
        zipfile.ZipFile(root / "submission" / extra, "w").close()
    env = {**os.environ, "AUTOGRADER_ROOT": str(root)}
    subprocess.run(["bash", root / "source/run_autograder"], cwd=root, env=env, check=True)
    results = json.loads((root / "results/results.json").read_text("utf-8"))
    assert 0 < results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert results["score"] < sum(test["max_score"] for test in results["tests"]) == 100
    assert (results["output_format"], "Deck (1).py" in results["output"]) == ("text", True)
