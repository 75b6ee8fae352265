"""What `check` and `submit` show is what grading gives, or they warn in the grader's words."""

import json
import shutil
from pathlib import Path

import pytest

from coursekit.model.files import write
from coursekit.model.restrictions import Restriction
from coursekit.run.screen_commands import is_screen_command

from .classroom import isolated

HARMLESS = """
import os, subprocess, tempfile, threading
from pathlib import Path

from .Helpers import Thing
from .helpers import Thing as Same
import top
from tools.deep import DEEP
from tools import deep
assert Thing is Same and deep.DEEP is DEEP and (top.TOP, DEEP) == ("top", ["deep"])
assert (Path(__file__).parent / "data" / "raw.bin").read_bytes() == b"\\xff\\r\\n\\0"
Path(__file__).with_name("debug.txt").write_text("here")
tempfile.TemporaryFile().close()
try:
    import no_such_colours
except ImportError:
    pass
assert os.system("cls") == 0
subprocess.run(["clear"], check=True)
together = threading.Barrier(33)
for _ in range(32):
    threading.Thread(target=lambda: (bytearray(9999), together.wait())).start()
together.wait()
if __name__ == "__main__":
    subprocess.run(["python"])
"""
BESIDE = "open(__file__.rpartition('.')[0] + '.txt').read()"


def hand_in(space, room):
    said = space.course("submit").said
    room.inbox.mkdir()
    shutil.copy(space.root / "submission.zip", room.inbox / "a.zip")
    return " ".join(said.split()), room.grade("--stages", "1")["a"]


def test_what_is_harmless_scores_in_full_everywhere_with_no_warning(space, room):
    files = {
        "stages/s01_book/helpers.py": "class Thing: ...",
        "stages/s01_book/data/raw.bin": b"\xff\r\n\0",
        "top.py": f"TOP = {BESIDE} # 'top.txt'",
        "top.txt": "top",
        "tools/__init__.py": "",
        "tools/deep.py": f"DEEP = [{BESIDE}]",
        "tools/deep.txt": "deep",
    }
    for name, content in files.items():
        write(space.root / name, content)
    checked = json.loads(
        space.solve(1).append("book.py", HARMLESS).course("check", "--json").stdout
    )
    assert (checked["stages"][0]["score"], checked.get("warnings")) == (100, None)
    said, row = hand_in(space, room)
    assert ("100 / 100" in said, "grading" in said, row["total"]) == (True, False, "100")


BREACHES = {
    "PROCESS": "import subprocess, sys; subprocess.check_output([sys.executable, '-V'])",
    "NETWORK": "import socket; socket.socket().close()",
    "OUTSIDE": "open(OUTSIDE).read()",
    "THREADS": "import threading as t\nstop = t.Event()\n"
    "for _ in range(33): t.Thread(target=stop.wait).start()\nstop.set()",
    "PACKAGE": "import no_such_package",
}


@isolated
@pytest.mark.parametrize("name", BREACHES)
@pytest.mark.long
def test_a_broken_rule_has_the_same_words_in_check_submit_and_grading(space, room, tmp_path, name):
    write(tmp_path / "notes.txt", "mine")
    code = BREACHES[name].replace("OUTSIDE", repr(str(tmp_path / "notes.txt")))
    words = Restriction[name].value
    [warning] = json.loads(space.solve(1).append("book.py", code).course("check", "--json").stdout)[
        "warnings"
    ]
    assert warning.startswith("stages/s01_book/book.py:")
    assert warning.endswith(words)
    said, row = hand_in(space, room)
    assert (warning in said, words in row["notes"], row["total"]) == (True, True, "0")


@pytest.mark.parametrize(
    ("file", "content", "code", "rule"),
    [
        ("book.txt", "x" * 1_000_001, BESIDE, Restriction.DATA_SIZE),
        ("extra.py", "", "__import__('stages.s01_book.ex' + 'tra')", Restriction.NOT_TAKEN),
        ("../s02_shelf/extra.py", "", "import stages.s02_shelf.extra", Restriction.NOT_TAKEN),
    ],
    ids=["large", "not imported by name", "in a stage that is not started"],
)
def test_work_that_would_not_be_taken_is_warned_of_and_not_scored(space, file, content, code, rule):
    write(space.root / "stages/s01_book" / file, content)
    checked = space.solve(1).append("book.py", code).course("check")
    assert (checked.returncode, rule.value in " ".join(checked.said.split())) == (0, True)
    assert " 0 / 100" in space.course("submit").said


def test_a_class_is_never_mistaken_for_a_module_in_another_case(space):
    write(space.root / "stages/s01_book/thing.py", "")
    assert space.solve(1).append("book.py", "from . import Thing").scores(1)[0]["score"] == 0


def test_the_feedback_page_says_which_file_was_graded(room, answers):
    room.hand_in("a/attempt 1", book="old")
    room.hand_in("a/attempt 2", book=answers["book"])
    room.hand_in("b", book=f"{answers['book']}\ndef f(): import {'h' * 245}", **{"h" * 99: ""})
    (room.inbox / "b" / f"{'h' * 245}.py").touch()
    assert [row["total"] for row in room.grade("--stages", "1").values()] == ["100", "100"]
    assert "Graded attempt 2/book.py" in (room.out / "feedback/a.html").read_text("utf-8")


def test_only_a_command_that_tidies_the_screen_is_skipped():
    assert all(
        map(is_screen_command, ["CLS", "cls||clear", "chcp 65001 >nul", ["cmd", "/c", "cls"]])
    )
    assert not any(map(is_screen_command, ["clear; ls", "title x & dir", ["python"], "clearall"]))


def test_the_students_page_lists_every_rule():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    listed = page.partition("### The rules of grading")[2].partition("\n## ")[0]
    bullets = [" ".join(each.split()) for each in listed.split("\n- ")[1:]]
    assert bullets == [rule.value for rule in Restriction]
