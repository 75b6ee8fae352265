import csv
import json
import re
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.handin.notes import Note
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.outline import rules
from coursestaff.example import make_class
from coursestaff.handback.summary import distribution
from coursestaff.intake.submissions import find_submissions
from coursestaff.ledger.grades import Failure, Grade, StageGrade, Student
from coursestaff.ledger.notes import GradeNote

from .classroom import grading

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def grades(tiny):
    stage = tiny.stages[0]
    shown, hidden = (next(r for r in rules(stage) if r.hidden == h) for h in (False, True))
    failures = (
        Failure(
            shown.id, shown.task, "Shown", "failed", False, MARKUP, "stages/s01_book/book.py:2"
        ),
        Failure(hidden.id, hidden.task, "Unseen", "failed", True, "SECRET", output="SECRET"),
    )
    tasks = tuple(task.points for task in stage.tasks)
    right = StageGrade(stage.name, 100, 100, tasks)
    wrong = replace(right, score=60, failures=failures)
    return [
        Grade(Student("onestudent (1)", "", "onestudent", "canvas", "1"), (right,)),
        Grade(
            Student(f"={MARKUP}", "two", "x"),
            (wrong,),
            (Note(GradeNote.AS_WRITTEN, detail="@"),),
            (Note(GradeNote.AS_WRITTEN, detail="FLAG"),),
            ("s01_book/book.py",),
        ),
        Grade(Student("twin (3)", "", "twin", "canvas", "3"), (StageGrade(stage.name, 0, 100),)),
        Grade(Student("twin (4)", "", "twin", "canvas", "4"), (right,)),
    ]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def hand_back(tiny, grades, out):
    def hand_back(adjust=None, grades=grades, **options):
        write(out / "sources/two/s01_book/book.py", f"first\n{MARKUP}\x1b\n")
        path = out.with_name("adjust.csv")
        write(path, adjust or "")
        run = grading(tiny, out, adjust=[path] if adjust else [], **options)
        return "\n".join(run.finish(grades))

    return hand_back


def read(path):
    return path.read_text(encoding="utf-8")


def table(out):
    """Return the rows in the order of the `grades` fixture."""
    first, second, *rest = csv.DictReader(read(out / "grades.csv").splitlines())
    return [second, first, *rest]


def test_grades_and_results_agree_and_hold_no_formula(hand_back, out):
    hand_back()
    row = {"student": f"'={MARKUP}", "s01_book": "60", "total": "60", "notes": "'@ Review: FLAG"}
    assert table(out)[1] == row
    results = json.loads(read(out / "results.json"))
    assert results["version"] == 1
    assert [each["total"] for each in results["students"]] == [60, 100, 0, 100]


def test_feedback_keeps_hidden_tests_flags_and_other_students_to_itself(hand_back, out):
    hand_back()
    page = read(out / "feedback/script_alert_1_script.html")
    assert "Unseen" in page
    assert "&lt;script&gt;" in page
    assert not re.search("SECRET|FLAG|onestudent|<script", page)


def test_the_report_marks_the_failing_line_and_asks_for_nothing(hand_back, out):
    hand_back()
    page = read(out / "report.html")
    assert "<mark>&lt;script&gt;alert(1)&lt;/script&gt;\\x1b</mark>" in page
    assert page.count("<script") == 1
    assert "FLAG" in page
    assert not re.search(r"<link|src=|url\(|https?:", page)


def test_a_student_who_has_gone_leaves_no_page(hand_back, out):
    write(roster := out.with_name("roster.csv"), "student\ngone\n")
    hand_back(roster=roster)
    assert (out / "feedback/gone.html").exists()
    hand_back(roster=Path("none"))
    assert not (out / "feedback/gone.html").exists()


def test_scores_outside_the_range_fall_in_the_end_bands():
    assert distribution("", [-5, 9.9, 10, 100, 110], 100).counts == (2, 1, 0, 0, 0, 0, 0, 0, 0, 2)


def test_adjustments_outlive_a_regrade_until_a_new_file_replaces_them(hand_back, out):
    given = "Student;Points;Comment;Stage\nStudent One;-2,5;Untidy;book\n1;1;;\n"
    for adjust in (given, None, given):
        hand_back(adjust)
        assert (table(out)[0]["s01_book"], table(out)[0]["total"]) == ("97.5", "98.5")
        assert "Untidy" in read(out / "feedback/onestudent_1.html")
    hand_back("student,points,comment\n")
    hand_back()
    assert table(out)[0]["total"] == "100"


def test_adjusted_totals_are_not_carried_into_another_assignment(hand_back, tiny, out):
    hand_back("student,points\n1,-10\n")
    with pytest.raises(CourseError, match="Give --out a new folder"):
        grading(tiny, out, tiny.stages[1:2]).finish([Grade(Student("a", "", "a"), ())])


def test_no_adjustment_takes_a_stage_below_0(hand_back, out):
    hand_back("student,points,stage\n1,-150,1\n")
    assert table(out)[0]["s01_book"] == "0"


def test_an_adjustment_with_no_single_home_is_reported(hand_back, out):
    said = hand_back("student,points,stage\nnobody,1,\ntwin,1,\ntwin (3),1,2\ntwin (4),1,1\n")
    assert [row["total"] for row in table(out)] == ["100", "60", "0", "101"]
    assert '"nobody" not applied' in said
    assert 'could be for "twin (3)" or "twin (4)"' in said
    assert "s02_shelf is not graded here" in said


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,five,,", "not a clear number"),
        ("a,2,5", "decimal comma"),
        ("a,1,x,99", "no stage"),
        (",1,x,", "names no student"),
        ("a,1,x,1,y", "more cells"),
        ('a,1,"x\nb,2,y', "never closed"),
    ],
)
def test_a_bad_adjustment_is_refused_by_line(hand_back, row, cause):
    with pytest.raises(CourseError, match=f"line 2.*{cause}"):
        hand_back(f"student,points,comment,stage\n{row}\n")


def test_adjustments_from_newer_tools_are_refused(hand_back, out):
    write(out / "adjustments.json", '{"version": 2}')
    with pytest.raises(CourseError, match="newer"):
        hand_back()


def test_an_input_is_never_overwritten(tiny, out):
    write(out / "gradebook.csv", "mine")
    with pytest.raises(CourseError, match="would overwrite"):
        grading(tiny, out, gradebook=out / "../out/gradebook.csv").finish([])


def test_the_example_class_is_repeatable_and_fits_its_own_gradebook(tiny, tmp_path, out):
    stages, folder = tiny.stages[:1], tmp_path / "class"
    for place in (folder, tmp_path / "again"):
        make_class(tiny, place, 12, stages)
    download = folder / "submissions.zip"
    assert download.read_bytes() == (tmp_path / "again/submissions.zip").read_bytes()
    with zipfile.ZipFile(download) as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    assert len(set(contents)) == len(contents)
    assert sum(b"never ends" in content for content in contents) == 1

    with ExitStack() as stack:
        students = [each.student for each in find_submissions(download, (), (), stack)]
    grades = [Grade(student, (StageGrade("s01_book", 0, 100),)) for student in students]
    ready = grading(tiny, out, gradebook=folder / "gradebook.csv", adjust=[folder / "adjust.csv"])
    said = "\n".join(ready.finish(grades))
    assert "Applied 2 of 2" in said
    assert "for 12 of 13 students" in said
    with pytest.raises(CourseError, match="not an empty folder"):
        make_class(tiny, folder, 12, stages)
