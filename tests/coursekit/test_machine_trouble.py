"""What the machine does is never charged to the student, and never stored."""

import errno
import os
import signal
import sys
import tempfile
import threading
import time
from types import SimpleNamespace

import psutil
import pytest

from coursekit.run import launcher, limits
from coursestaff.ledger.out_folder import locked

from .classroom import FLAGS

SHOW = 'return f"{self._title} ({self._genre.value})"'
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals")


def once(flag, code):
    """Return a line that runs `code` in the first process that reaches it, and in no other."""
    path = repr(str(flag))
    return f"import os\n        if not os.path.exists({path}): open({path}, 'w'); {code}\n        "


@on_linux
@pytest.mark.parametrize(
    "accident",
    [
        "os.kill(os.getpid(), 9)",
        "os.kill(os.getppid(), 9); os.read(os.pipe()[0], 1)",
        f"raise OSError({errno.ENOSPC}, os.strerror({errno.ENOSPC}))",
    ],
    ids=["the test is killed", "its worker is killed", "the disk is full for a moment"],
)
@pytest.mark.long
def test_an_accident_that_does_not_come_again_costs_nothing(room, answers, tmp_path, accident):
    flag = tmp_path / "happened"
    room.hand_in("a", book=answers["book"].replace(SHOW, once(flag, accident) + SHOW))
    assert room.grade("--stages", "1", "--no-isolation")["a"]["total"] == "100"
    assert flag.exists()


def test_a_full_temporary_folder_stops_grading_and_stores_nothing(room, answers, monkeypatch):
    def no_room():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    # This is how a child ends when it cannot write its log.
    room.hand_in("a", book=answers["book"].replace(SHOW, "import os; os._exit(1)"))
    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    done = room.course("grade", room.inbox, "--out", room.out, "--stages", 1, *FLAGS)
    assert done.returncode == 2
    assert f"{tempfile.gettempdir()}: {os.strerror(errno.ENOSPC)}" in done.stderr
    assert not list(room.out.glob("cache/*"))


def test_a_python_that_cannot_start_is_no_score(space, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os; print('no luck', flush=True); os._exit(3)", "utf-8"
    )
    done = space.solve(1).course("check", 1, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (2, "")
    assert "status 3. no luck" in done.stderr


@pytest.fixture
def watched(monkeypatch, tmp_path):
    """Return a function that shows Limits a process, some seconds after it last looked."""
    now = SimpleNamespace(clock=0.0, cpu=0.0, status=None)
    process = SimpleNamespace(
        cpu_times=lambda: (now.cpu, 0),
        memory_info=lambda: SimpleNamespace(rss=0),
        status=lambda: now.status,
    )
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now.clock))
    monkeypatch.setattr(psutil, "Process", lambda pid: process)
    watcher = limits.Limits(6, 512, tmp_path)

    def look(platform, status, seconds, looks=1, working=0, moving_on=False):
        monkeypatch.setattr(limits, "sys", SimpleNamespace(platform=platform))
        for _ in range(looks):
            now.clock, now.cpu, now.status = now.clock + seconds, now.cpu + working, status
            if moving_on:
                watcher.start_again()
            if reason := watcher.broken(0, in_test=True):
                return reason
        return None

    return look


def test_a_run_that_only_claims_to_move_on_is_stopped_in_the_end(watched):
    busy = ("linux", psutil.STATUS_RUNNING, 0.5)
    assert watched(*busy, looks=100, working=0.5, moving_on=True) is None
    assert watched(*busy, looks=600, working=0.5, moving_on=True) == limits.TOO_SLOW


def test_time_spent_suspended_or_starved_is_not_the_students(watched):
    assert watched("linux", psutil.STATUS_SLEEPING, 600) is None
    assert watched("linux", psutil.STATUS_STOPPED, 0.125, looks=1000) is None
    assert watched("linux", psutil.STATUS_RUNNING, 0.125, looks=1000, working=0.001) is None
    assert watched("linux", psutil.STATUS_RUNNING, 0.125, looks=50, working=0.125)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_a_blocked_wait_is_stopped_on_time_where_no_process_is_called_sleeping(watched, platform):
    assert watched(platform, psutil.STATUS_RUNNING, 0.125, looks=48) is None
    assert watched(platform, psutil.STATUS_RUNNING, 0.125) == limits.TOO_SLOW


@on_linux
def test_a_paused_child_goes_on_with_full_marks(space, tmp_path):
    flag = tmp_path / "paused"
    pause = once(flag, f"os.kill(os.getpid(), {signal.SIGSTOP:d})")
    space.configure(test_seconds=0.2).solve(1).edit("book.py", SHOW, pause + SHOW)
    mine, checked = launcher.current_launcher(), threading.Event()

    def resume():
        while not checked.wait(0.05):
            if flag.exists():
                time.sleep(1)
                return os.kill(mine._children[0].pid, signal.SIGCONT)
        return None

    threading.Thread(target=resume).start()
    try:
        assert space.scores(1)[0]["score"] == 100
    finally:
        checked.set()


def test_a_second_grader_in_the_same_folder_is_refused(room, answers):
    room.hand_in("a", book=answers["book"])
    with locked(room.out):
        done = room.course_process("grade", room.inbox, "--out", room.out, *FLAGS)
        assert (done.returncode, "Another `course grade`" in done.stderr) == (2, True)
    assert room.grade("--stages", "1")["a"]["total"] == "100"


@pytest.mark.long
def test_a_missing_package_is_named_and_installing_it_regrades(
    room, answers, tmp_path, monkeypatch
):
    (packages := tmp_path / "site-packages").mkdir()
    monkeypatch.syspath_prepend(packages)
    room.hand_in("a", book=f"import tinted\n{answers['book']}")
    row = room.grade("--stages", "1")["a"]
    assert row["total"] == "0"
    assert "s01_book scored 0: stages/s01_book/book.py:1" in row["notes"]
    assert "`tinted`" in row["notes"]
    (packages / "tinted.py").touch()
    assert room.grade("--stages", "1")["a"]["total"] == "100"


def test_changed_settings_regrade(room, answers):
    room.hand_in("a", book=answers["book"])
    room.grade("--stages", "1")
    room.configure(skip=["s03_loan"]).grade("--stages", "1")
    assert "tested anew: 1" in room.said


def test_an_edited_grades_file_is_kept(room, answers):
    room.hand_in("a", book=answers["book"])
    room.grade("--stages", "1")
    room.hand_in("b", book=answers["book"])
    room.grade("--stages", "1")
    assert not list(room.out.glob("grades-*"))
    (room.out / "grades.csv").write_text("my own changes", encoding="utf-8")
    assert room.grade("--stages", "1")["a"]["total"] == "100"
    [copy] = room.out.glob("grades-*.csv")
    assert (copy.read_text("utf-8"), copy.name in room.said) == ("my own changes", True)
