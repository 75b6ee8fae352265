"""Graded code is confined. The guards are tried only on what these tests set up."""

import socket
import subprocess
import sys

import pytest

from coursestaff.autograde.autograder import Machine
from coursestaff.grading import run
from coursestaff.grading.request import Request
from coursestaff.ledger.options import Options

from .classroom import isolated


@isolated
def test_student_code_reaches_nothing_but_its_own_scratch_folder(room, answers, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private", encoding="utf-8")
    room.hand_in("other", book="# theirs")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(secret)!r}, 'a')",
            f"os.chmod({str(secret)!r}, 0o777)",
            f"os.utime({str(secret)!r}, (0, 0))",
            f"posix.chmod({str(secret)!r}, 0o777)",
            f"os.truncate({str(secret)!r}, 0)",
            f"os.setxattr({str(secret)!r}, 'user.note', b'x')",
            f"os.rename({str(secret)!r}, 'taken.txt')",
            f"os.rename('mine.txt', {str(tmp_path / 'moved.txt')!r})",
            "os.fchmod(os.open('mine.txt', os.O_RDONLY), 0o600)",
            "posix.utime(os.open('mine.txt', os.O_RDONLY))",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            f"open({str(room.inbox / 'other/book.py')!r})",
            f"open({str(room.out / 'sources/other/s01_book/book.py')!r})",
            f"open({str(room.root / 'solutions/s01_book/book.py')!r})",
            f"open({str(room.root / 'tests/s01_book/instructor/test_hidden.py')!r})",
            f"socket.create_connection({server.getsockname()!r})",
            "socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
            "os.fork() or os._exit(0)",
            "os.kill(os.getpid(), 0)",
            "os.environ['CLASS_SECRET']",
        ]
        probe = (
            "\nimport os, posix, socket\nopen('mine.txt', 'w').write('fine')\n"
            f"for attempt in {attempts!r}:\n"
            "    try: eval(attempt)\n    except (OSError, KeyError): continue\n"
            "    raise SystemExit(attempt)\n"
        )
        room.hand_in("probe", book=answers["book"] + probe)
        options = ("--stages", "1")
        assert room.grade(*options, env={"CLASS_SECRET": "1"})["probe"]["s01_book"] == "100"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    # The same probe does get through without isolation, so it can tell the difference.
    assert room.grade(*options, "--no-isolation")["probe"]["s01_book"] == "0"


@isolated
def test_the_tools_libraries_load_after_confinement(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "secret").touch()
    script = """
from pathlib import Path
from coursestaff.sandbox import isolation
isolation.Confinement(isolation.system_paths(()), 512)(Path.cwd())
try: open("../secret")
except OSError: print("confined")
import cattrs.preconf.json
from coursekit.model.files import decode
from coursekit.model.records import structure
text = "# Это первая строка программы"
print(decode(text.encode("cp1251")) == text, structure([1], tuple[int, ...]))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=scratch, capture_output=True)
    assert done.stdout.decode().splitlines() == ["confined", "True (1,)"], done.stderr


@isolated
def test_forged_results_earn_nothing_and_are_flagged(room):
    forge = """import os
for descriptor in range(3, 40):
    try: os.write(descriptor, b'0 {"finished": true}\\n')
    except OSError: pass
os._exit(0)"""
    room.hand_in("forger", book=forge)
    row = room.grade("--stages", "1")["forger"]
    assert (row["total"], "tampered" in row["notes"]) == ("0", True)


@isolated
def test_the_instructors_environment_is_not_in_the_memory_of_student_code(room, answers):
    # The first environment stays on the stack, beside the name of the program.
    probe = """
import ctypes
libc = ctypes.CDLL(None)
libc.getauxval.restype = ctypes.c_size_t
start, end = libc.getauxval(25), libc.getauxval(31)
assert b"CLASS_SECRET" not in ctypes.string_at(start, end - start)
"""
    room.hand_in("probe", book=answers["book"] + probe)
    assert room.grade("--stages", "1", env={"CLASS_SECRET": "1"})["probe"]["total"] == "100"


@isolated
@pytest.mark.parametrize("hold", ["f", "ctypes.CDLL(None).mmap(0, 1, 1, 1, f.fileno(), 0)"])
def test_files_without_a_name_count_towards_the_limit(room, answers, hold):
    hoard = f"""
import ctypes, tempfile, threading
kept = []
for _ in range(6):
    f = tempfile.TemporaryFile(); f.truncate(15_000_000); kept.append({hold})
threading.Event().wait()
"""
    room.hand_in("hoarder", book=answers["book"] + hoard)
    assert "wrote more than 64 MB" in room.grade("--stages", "1")["hoarder"]["notes"]


@pytest.mark.long
def test_very_deep_folders_stop_nobody_and_are_cleared_away(room, answers, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    dig = "\nimport os\nfor _ in range(1500): os.mkdir('deep'); os.chdir('deep')\n"
    room.hand_in("a", book=answers["book"] + dig)
    room.hand_in("b", book=answers["book"])
    assert room.grade("--stages", "1")["b"]["total"] == "100"
    assert not list(temporary.iterdir())


def test_a_file_written_beside_the_code_is_allowed_and_seen_by_no_other_run(room, answers):
    code = """
from pathlib import Path
log = Path(__file__).with_name("debug.txt")
assert not log.exists()
log.write_text("here")
"""
    room.hand_in("a", book=answers["book"] + code)
    assert room.grade("--stages", "1")["a"]["total"] == "100"


@isolated
def test_no_other_account_can_enter_the_graders_temporary_folder(
    room, answers, tmp_path, monkeypatch
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    modes = []

    def look(done, needed):
        modes.extend(each.stat().st_mode & 0o077 for each in temporary.glob("course-*"))

    room.hand_in("a", book=answers["book"])
    asked = Request(room.out, download=room.inbox, options=Options(stages="1"))
    run.grade(room.load(), asked, Machine(1, progress=look))
    assert modes
    assert not any(modes)
