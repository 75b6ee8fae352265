"""What a person sees from plain `pytest`, and that `course check` agrees."""

import re
from xml.etree import ElementTree

from .harness import Workspace


def test_a_fresh_copy_tests_the_reference_and_says_how_to_begin(space):
    done = space.pytest_process()
    assert done.returncode == 0
    assert "REFERENCE" in done.said
    assert len(re.findall(r"Stage \d.*100 / 100", done.said)) == 4
    assert re.search("tested the reference.*course check 1", done.said.splitlines()[-1])


def test_a_skipped_test_of_the_tools_says_why(space):
    (space.root / "tests" / "test_tool.py").write_text(
        "import pytest\ndef test_it(): pytest.skip('needs a browser')", encoding="utf-8"
    )
    assert "needs a browser" in space.pytest("--solutions", "tests/test_tool.py").said


def test_a_bare_run_tests_only_the_stages_that_were_started(space):
    done = space.solve(1).pytest_process()
    assert done.returncode == 0
    assert "your code" in done.said
    assert re.findall(r"Stage (\d).* / 100", done.said) == ["1"]


def test_other_line_endings_do_not_count_as_starting(space):
    book = space.file("book.py")
    book.write_bytes(b"\xef\xbb\xbf" + book.read_bytes().replace(b"\n", b"\r\n"))
    assert "REFERENCE" in space.pytest("--collect-only").said


def test_an_unwritten_method_is_to_do_at_its_own_line(space):
    done = space.pytest("tests/s01_book")
    assert done.returncode == 1
    assert re.search(r"Stage 1: Book +0 / 100", done.said)
    line = int(re.search(r"to do +stages/s01_book/book.py:(\d+)", done.said)[1])
    assert "NotImplementedError" in space.read("book.py").split("\n")[line - 1]


def test_a_class_left_to_design_is_to_do(space):
    [stage] = space.solve(1, 2, 3).scores(4)
    assert {test["status"] for test in stage["tests"]} == {"todo"}
    assert "Member is not written yet." in {test["message"] for test in stage["tests"]}


def test_both_ways_of_checking_give_the_same_partial_score(space):
    space.solve(1, 2, 3).edit("loan.py", "> 0", ">= 0")
    [stage] = space.scores("loan")
    assert (stage["score"], stage["max_score"]) == (70, 100)
    assert "70 / 100" in space.pytest_process("tests/s03_loan").said
    assert space.scores("03", env={"COURSE_NO_FORK": "1"}) == [stage]


def test_one_broken_file_costs_only_the_tests_that_need_it(space):
    space.solve(1, 2, 3, 4).append("member.py", "def broken(:")
    [stage] = space.scores("s04_desk")
    passed = {test["task"] for test in stage["tests"] if test["status"] == "passed"}
    assert passed == {1, 2, 3}
    assert stage["score"] == 80


def test_selecting_tests_earns_no_points_for_the_rest_and_junit_works(space):
    done = space.solve(1).pytest_process("tests/s01_book", "-k", "out_for", "--junitxml=out.xml")
    assert done.returncode == 0
    assert "not all run" in done.said
    assert "100 / 100" not in done.said
    assert len(list(ElementTree.parse(space.root / "out.xml").iter("testcase"))) == 3


def test_pdb_stops_in_the_students_code(space):
    said = space.pytest_process("tests/s01_book", "-x", "--pdb", typed="p genre\nq\n").said
    assert re.search(r"\(Pdb\) <Genre\.", said)


def test_a_failing_earlier_stage_is_named_first(space):
    space.solve(1, 2, 3).edit("book.py", "return 7", "return 8")
    for said in (space.course("check", 3).said, space.pytest("tests/s03_loan").said):
        assert said.index("Stage 1: Book does not pass") < said.index("Stage 3: Loan")
    space.solve(1).append("shelf.py", "broken(")
    space.edit("loan.py", "> 0", ">= 0")
    assert "does not pass" not in space.course("check", 3).said


def test_a_release_says_what_is_checked_only_at_grading(copy_of):
    done = copy_of(2).solve(1).course("check", 1)
    assert done.returncode == 0
    assert "80 / 100" in done.said
    assert "20 of the points are checked only at grading" in done.said


def test_wrong_use_is_exit_2_with_a_next_step(space, tmp_path):
    for done, step in [
        (space.course("check", 99), "Choose from"),
        (Workspace(tmp_path).course("check"), "course init"),
    ]:
        assert (done.returncode, step in done.stderr) == (2, True)


def test_the_report_falls_back_to_ascii(space):
    said = space.solve(1).course_process("check", 1, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "  + 1  " in said
