"""What a student may do with the standard library in their own folder works at grading."""

import json

import pytest

from coursekit.model.restrictions import Restriction
from coursekit.run.system_modules import unguarded_imports

from .classroom import isolated

START = """
import asyncio, csv, dbm, getpass, gzip, logging.handlers, mimetypes, mmap, os, pickle, platform
import shelve, shutil, sqlite3, tarfile, tempfile, uuid, zipfile, zoneinfo
from pathlib import Path
here = Path(__file__).parent / uuid.uuid4().hex
(here / "in").mkdir(parents=True)
file = here / "in/a.txt"
file.write_text("ab")
"""
USES = """
assert Path(shutil.copy(file, here / "b.txt")).read_text() == "ab"
assert Path(shutil.copy2(file, here / "c.txt")).read_text() == "ab"
shutil.copytree(here / "in", here / "tree"); shutil.move(here / "tree", here / "in/tree")
(here / "b.txt").rename(here / "in/tree/b.txt"); os.replace(here / "c.txt", here / "in/c.txt")
assert sorted(os.listdir(here / "in/tree")) == ["a.txt", "b.txt"]; shutil.rmtree(here / "in/tree")
file.chmod(0o600); os.utime(file, (1e9, 1e9)); file.touch()
(here / "new").touch(); assert (here / "new").exists()
os.truncate(here / "in/c.txt", 1); assert (here / "in/c.txt").read_text() == "a"
with tempfile.TemporaryDirectory() as d: shutil.move(shutil.copy(file, d), here / "back.txt")
with tempfile.NamedTemporaryFile(dir=here) as f: f.write(b"x"); f.flush(); os.fsync(f.fileno())
with shelve.open(str(here / "shelf")) as s: s["a"] = [1]
with shelve.open(str(here / "shelf")) as s: assert s["a"] == [1]
with dbm.open(str(here / "dbm"), "c") as d: d["a"] = "b"; assert d["a"] == b"b"
db = sqlite3.connect(here / "a.db"); db.execute("create table t(x)"); db.commit()
db.execute("pragma journal_mode=wal"); db.execute("insert into t values (1)"); db.commit()
db.execute("vacuum"); db.close(); sqlite3.connect(":memory:").close()
db = sqlite3.connect(here / "a.db"); assert [*db.execute("select x from t")] == [(1,)]; db.close()
(here / "p").write_bytes(pickle.dumps({1})); assert pickle.loads((here / "p").read_bytes()) == {1}
log = logging.handlers.RotatingFileHandler(here / "log", maxBytes=1, backupCount=1)
log.emit(logging.makeLogRecord({"msg": "m"})); log.doRollover(); log.close()
assert (here / "log.1").read_text().strip() == "m"
shutil.unpack_archive(shutil.make_archive(str(here / "z"), "zip", here / "in"), here / "z")
shutil.unpack_archive(shutil.make_archive(str(here / "t"), "gztar", here / "in"), here / "t")
assert (here / "z/a.txt").read_text() == (here / "t/a.txt").read_text() == "ab"
with open(file, "r+b") as f, mmap.mmap(f.fileno(), 0) as m: m.flush()
assert asyncio.run(asyncio.sleep(0.001, 7)) == asyncio.run(asyncio.to_thread(int, "7"))
assert getpass.getuser() and platform.platform() and os.cpu_count() and uuid.uuid1()
assert shutil.disk_usage(here).total and shutil.get_terminal_size().columns
assert mimetypes.guess_type("a.txt")[0] == "text/plain"
[zoneinfo.ZoneInfo(name) for name in sorted(zoneinfo.available_timezones())[:1]]
shutil.rmtree(here)
assert Path(shutil.copy(__file__, __file__ + ".bak")).read_bytes()
"""


def test_it_scores_in_full_at_home_with_no_warning(space):
    done = space.solve(1).append("book.py", START + USES).course("check", "--json")
    checked = json.loads(done.stdout)
    assert (checked["stages"][0]["score"], checked.get("warnings")) == (100, None)


@isolated
def test_it_scores_in_full_at_grading(room, answers):
    room.hand_in("a", book=answers["book"] + START + USES)
    row = room.grade("--stages", "1")["a"]
    assert row["total"] == "100", row["notes"]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import os, winsound", [(1, "winsound")]),
        ("def key():\n from msvcrt import getch", [(2, "msvcrt")]),
        ("import curses.ascii as a", [(1, "curses")]),
        ("if player_wins:\n import winsound", [(2, "winsound")]),
        ("try:\n import fcntl\nexcept ValueError: pass", [(2, "fcntl")]),
        ("if os.name == 'nt': pass\nimport termios", [(2, "termios")]),
        ("try:\n import msvcrt\nexcept ImportError:\n import termios, tty", []),
        ("with suppress(ImportError):\n import readline", []),
        ("if sys.platform == 'win32':\n import msvcrt\nelse:\n import termios", []),
        ("def beep():\n if not IS_WINDOWS: return\n import winsound", []),
        ("if __name__ == '__main__':\n import curses", []),
        ("from .resource import Chips\nwinsound = 'import winsound'", []),
    ],
)
def test_a_module_of_one_system_is_found_unless_it_is_guarded(source, found):
    assert list(unguarded_imports(source)) == found


def test_check_warns_of_such_a_module_though_this_system_has_it_or_no_test_needs_it(space):
    code = "def beep():\n    import fcntl, winsound"
    done = space.solve(1).append("book.py", code).course("check", "--json")
    [warning] = json.loads(done.stdout)["warnings"]
    assert warning.startswith("stages/s01_book/book.py:")
    assert warning.endswith(f"uses fcntl: {Restriction.ONE_SYSTEM.value}")


@isolated
def test_grading_names_the_rule_only_if_the_module_is_missing(room, answers):
    room.hand_in("a", book=answers["book"] + "\nimport winsound")
    room.hand_in("b", book=answers["book"] + "\nimport posix\n1 / 0")
    rows = room.grade("--stages", "1")
    assert [Restriction.ONE_SYSTEM.value in rows[name]["notes"] for name in "ab"] == [True, False]
