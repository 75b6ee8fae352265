"""Late additions, stopped runs, untidy rosters and long lists."""

from contextlib import ExitStack

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.intake.submissions import find_submissions
from coursestaff.ledger.grades import Grade, StageGrade

from .test_class_policy import CANVAS, Office, graded
from .test_feedback_zip import unzipped
from .test_intake import zipped

BLACKBOARD = """Last Name,First Name,Username,HW_1 [Total Pts: 100 Score] |1
A,Student,s_one,
B,Student,one,
"""


@pytest.fixture
def settle(tiny, tmp_path):
    return Office(tiny, tmp_path)


@pytest.fixture
def download(tmp_path):
    """Return a zip of submissions that hold no exercise, so that no test has to run."""

    def download(*names):
        write(tmp_path / "in", zipped(dict.fromkeys(names, "")))
        return tmp_path / "in"

    return download


def students(source):
    with ExitStack() as stack:
        return [each.student for each in find_submissions(source, ["book.py"], (), stack)]


def attempt(username):
    return f"HW_1_{username}_attempt_2026-10-05-09-30-00_notes.txt"


def scored(student, score):
    return Grade(student, (StageGrade("s01_book", score, 100, (score,)),))


def test_an_added_username_keeps_its_underscore_and_replaces_nobody(room, download):
    download(attempt("one"), attempt("two"))
    room.grade("--stages", 1)
    download(attempt("s_one"))
    assert list(room.grade("--add")) == ["one", "s_one", "two"]
    assert 'New work (1): "s_one".' in room.said


def test_a_later_gradebook_corrects_a_username_that_was_guessed(settle, download):
    [student] = students(download(attempt("s_one")))
    settle([scored(student, 70)], gradebook=BLACKBOARD)
    upload = (settle.out / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert upload[1:] == ['"A","Student","s_one",70']


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one_LATE_5001_70001_book.py", ""),
        ("one_LATE_5001_70001_work.zip", zipped({"my work/book.py": ""})),
    ],
    ids=["a file", "a zip of a folder"],
)
def test_one_item_of_a_download_is_its_student(tmp_path, name, content):
    write(tmp_path / name, content)
    assert [(each.key, each.late) for each in students(tmp_path / name)] == [("one (5001)", True)]


def test_a_loose_file_is_refused_with_what_to_do(tmp_path):
    write(tmp_path / "book.py", "pass")
    with pytest.raises(CourseError, match="does not show whose it is"):
        students(tmp_path / "book.py")


def test_a_repaired_submission_is_still_late(settle):
    late = graded("one", 0, lms="blackboard", lms_id="1", handed_in_at="2026-10-05T09:30:00")
    settle([late], due="2026-10-04", late_penalty="10")
    assert settle([graded("one (1)")], add=True) == {"one (1)": 90}


@pytest.mark.parametrize("team", ["TBD", "No group", "#N/A", "individual", "?"])
def test_students_with_no_team_are_not_one_team(settle, team):
    roster = f"first name,last name,team\nA,Solo,{team}\nB,Na,{team}\n"
    assert settle([graded("A Solo")], roster=roster) == {"A Solo": 100, "B Na": 0}


def test_a_roster_says_who_gets_a_partners_grade_and_whom_it_could_not_find(settle):
    grades = [graded("astudent", lms="canvas", lms_id="1"), graded("other")]
    settle(grades, gradebook=CANVAS, roster="name,partner,extension\nsa,sb,\nStudnet C,,2\n")
    assert '''partner's grade (1): "bstudent (2)" from "astudent (1)"''' in settle.said
    assert 'check the spelling: "Studnet C".' in settle.said
    assert "not on the roster" not in settle.said


def test_a_partner_who_handed_in_too_gets_the_feedback_that_counts(settle, download):
    first, second = students(download("a_1_71_book.py", "b_2_72_book.py"))
    settle([scored(first, 83), scored(second, 10)], roster="id,partner\n1,2\n")
    files = unzipped((settle.out / "feedback-upload.zip").read_bytes())
    assert {name: b"83" in text for name, text in files.items()} == {
        "a_1_71_feedback.txt": True,
        "b_2_72_feedback.txt": True,
    }


def test_the_absent_are_listed_once_and_in_full_only_in_the_report(settle, download):
    rows = "".join(f'"N{n}, Student",{n},n{n},x,\n' for n in range(10, 30))
    [student] = students(download("astudent_1_71_book.py"))
    settle([scored(student, 50)], gradebook=f'{CANVAS}{rows}"Student, Test",99,t,x,\n')
    assert settle.said.count("bstudent") == 1
    assert "and 12 more (all are in report.html)." in settle.said
    assert "for 1 of 23 students" in settle.said
    report = (settle.out / "report.html").read_text(encoding="utf-8")
    assert "n29student" in report.partition("Handed in nothing (22)")[2].partition("</li>")[0]
    assert "Student, Test" not in report
