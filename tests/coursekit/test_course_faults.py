"""A course that is not whole is an error, and the name of its folder is only a name."""

import shutil
import sys

import pytest

from coursekit.model.errors import BrokenCourse
from coursekit.student.watch import watch

from .classroom import FLAGS, Classroom

SUITE = "tests/s01_book/test_book.py"
IN_A_CLASS = "class TestMore:\n    @pytest.mark.task(1)\n    def test_more(self): assert False"
NO_SUCH_TASK = "@pytest.mark.task(9)\ndef test_more(): assert False"
FAULTS = {
    "a test file is gone": (lambda s: s.file(SUITE).unlink(), "test_book.py is missing"),
    "a test file is empty": (lambda s: s.file(SUITE).write_bytes(b""), "no test for task 1"),
    "a suite is gone": (lambda s: shutil.rmtree(s.file("tests/s01_book")), "stage.toml is missing"),
    "a test is in a class": (lambda s: s.append(SUITE, IN_A_CLASS), "not inside a class"),
    "a task does not exist": (lambda s: s.append(SUITE, NO_SUCH_TASK), "for task 9"),
}


@pytest.mark.parametrize(("spoil", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_fault_of_the_course_is_exit_2_and_no_score(space, spoil, reason):
    spoil(space.solve(1))
    for done in (space.course("check"), space.course(), space.pytest_process()):
        assert (done.returncode, reason in done.said) == (2, True), done.said
        assert "/ 100" not in done.said


def test_grading_without_the_hidden_tests_is_refused(room, answers):
    room.file("tests/s01_book/instructor/test_hidden.py").unlink()
    room.hand_in("a", book=answers["book"])
    done = room.course("grade", room.inbox, "--out", room.out, "--stages", 1, *FLAGS)
    assert (done.returncode, "hidden points" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot rename a watched folder")
def test_watch_stops_when_its_folder_is_renamed(space):
    course = space.solve(1).load()
    with pytest.raises(BrokenCourse, match="moved"):
        watch(course, course.stages[0], lambda lines: space.root.rename(f"{space.root} 2"))


@pytest.mark.parametrize("name", ["cs101 [fall]", "$HOME %PATH%", "a::b", "@x -k"])
def test_the_name_of_the_folder_is_never_syntax(instructor, answers, name):
    if ":" in name and sys.platform == "win32":
        pytest.skip("Windows has no such names")
    room = Classroom(instructor.root.rename(instructor.root.with_name(name)), instructor.source)
    room.hand_in("a", book=answers["book"])
    assert room.grade("--stages", "1")["a"]["total"] == "100"
    assert room.solve(1).scores(1)[0]["score"] == 100
