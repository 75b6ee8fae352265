import csv
import io
from itertools import count

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.sheets import spreadsheets

from .classroom import grading

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Stage 1 (501),Quiz (502),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,12.50,10.00,(read only)
"Ône, Student",1,001,one@example.org,A,,7.50,75
"Twin, Student",2,002,twin-a,A,8.25,9.00,90
"Twin, Student",3,003,twin-b,A,,,0
"Four, Student",4,004,four,B,EX,,0
"""
MOODLE = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Grade can be changed,\
Online text,Last modified (grade),Feedback comments
Participant 1,Student One,one@example.org,Red,,20.00,Yes,=1+1,-,
Participant 2,Student Two,two@example.org,Blue,"8,50",20.00,Yes,,-,- Good
Participant 3,Student Three,three@example.org,Blue,,20.00,Yes,,-,
Participant 4,Student Four,four@example.org,Red,3.00,20.00,No,,-,
"""


def graded(name, score, lms="", lms_id=""):
    result = StageGrade("s01_book", score or 0, 100, () if score is None else (score,))
    return Grade(Student(name, name, name, lms, lms_id), (result,))


@pytest.fixture
def filled(tiny, tmp_path):
    """Grade into a new folder. Return the upload, and what the command says of it."""
    folders = (tmp_path / str(number) for number in count())

    def filled(content, *grades, column="Stage 1", adjust=""):
        path, adjustments, out = tmp_path / "export.csv", tmp_path / "adjust.csv", next(folders)
        write(path, content)
        write(adjustments, f"student,points\n{adjust}\n")
        lines = grading(tiny, out, gradebook=path, column=column, adjust=[adjustments]).finish(
            grades
        )
        with (out / "gradebook.csv").open(encoding="utf-8", newline="") as upload:
            return list(csv.reader(upload)), "\n".join(lines[:-1])

    return filled


def by_id(rows):
    return {row[1]: row[-1] for row in rows[2:]}


def test_canvas_gets_one_scaled_column_and_only_the_filled_rows(filled):
    rows, said = filled(CANVAS, graded("x", 80, "canvas", "1"), graded("stray", 5, "canvas", "9"))
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Stage 1 (501)"],
        ["    Points Possible", "", "", "", "", "12.5"],
        ["Ône, Student", "1", "001", "one@example.org", "A", "10"],
    ]
    assert 'no row in the gradebook: "stray"' in said
    assert '"Twin, Student (3)"' in said


def resaved(separator, change=lambda cell: cell):
    text = io.StringIO()
    rows = ([*map(change, row), ""] for row in csv.reader(io.StringIO(CANVAS)))
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CANVAS.encode("utf-8-sig"),
        CANVAS.encode("cp1252"),
        resaved("\t").encode("utf-16"),
        "sep=;\n" + resaved(";", lambda c: c.replace(".", ",") if c[:1].isdigit() else c),
        "Term one\n\n" + resaved(",", str.strip) + ",,,,\n",
        CANVAS.replace("Student,ID", "STUDENT , id").replace('",1,', '",1.0,').replace("\n", "\r"),
    ],
    ids=["bom", "windows", "unicode text", "decimal commas", "title", "typed"],
)
def test_a_resaved_export_gives_the_same_upload(filled, content):
    grade = graded("x", 80, "canvas", "1")
    assert filled(content, grade) == filled(CANVAS, grade)


@pytest.mark.parametrize("folder", ["ONE@example.org", "one", "student_ône", "Ône, Student", "1"])
def test_a_folder_is_matched_by_login_email_id_or_name(filled, folder):
    assert by_id(filled(CANVAS, graded(folder, 40))[0])["1"] == "5"


def test_nothing_is_guessed_between_two_students_or_two_submissions(filled):
    rows, said = filled(CANVAS, graded("Student Twin", 1), graded("one", 2), graded("1", 3))
    assert by_id(rows) == {}
    assert all(f'"{name}" (is it ' in said for name in ("Student Twin", "one", "1"))


def test_an_excuse_survives_and_a_changed_grade_is_reported(filled):
    rows, said = filled(CANVAS, graded("four", 100), graded("twin-a", 100))
    assert by_id(rows) == {"2": "12.5"}
    assert 'excused: "Four, Student (4)"' in said
    assert 'from "8.25" to 12.5' in said


def test_an_unreadable_submission_scores_0_unless_it_has_a_grade(filled):
    rows, _ = filled(CANVAS, graded("twin-a", None), graded("twin-b", None))
    assert by_id(rows) == {"3": "0"}


@pytest.mark.parametrize("column", [None, "Essay", "Current Score"])
def test_an_unclear_column_names_the_choices(filled, column):
    with pytest.raises(CourseError, match=r'(?s)"Stage 1 \(501\)".*"Quiz \(502\)"'):
        filled(CANVAS, column=column)


@pytest.mark.parametrize("column", ["quiz", "502", "Quiz (502)"])
def test_a_column_is_chosen_by_title_or_id(filled, column):
    assert by_id(filled(CANVAS, graded("one", 50), column=column)[0])["1"] == "5"


def test_moodle_keeps_its_maximum_and_its_locks_and_is_sent_no_comments(filled):
    grades = (
        graded("Student One", 100, "moodle", "1"),
        graded("Student Four", 50, "moodle", "4"),
    )
    rows, said = filled(MOODLE, *grades, column=None, adjust="Student One,10")
    assert rows[0] == MOODLE.splitlines()[0].split(",")[:-1]
    assert [(row[0], row[4], row[7:]) for row in rows[1:]] == [
        ("Participant 1", "20", ["'=1+1", "-"])
    ]
    assert "Cut to the maximum" in said
    assert "locked" in said


def test_a_moodle_groups_number_is_not_taken_for_a_participants(filled):
    rows, _ = filled(MOODLE, graded("Blue", 50, "moodle", "1"), column=None)
    assert [(row[0][-1], row[4]) for row in rows[1:]] == [("2", "10"), ("3", "10")]


def test_a_moodle_group_is_matched_without_its_punctuation_or_not_at_all(filled):
    sheet = MOODLE.replace("Blue", "Blue's #2")
    rows, _ = filled(sheet, graded("Blues 2", 50, "moodle", "1"), column=None)
    assert [(row[0][-1], row[4]) for row in rows[1:]] == [("2", "10"), ("3", "10")]
    rows, said = filled(sheet, graded("Green", 50, "moodle", "1"), column=None)
    assert (rows[1:], 'no row in the gradebook: "Green"' in said) == ([], True)


def test_a_moodle_number_under_another_name_is_pointed_out(filled):
    sheet = MOODLE.replace("Blue", "").replace("Red", "")
    rows, said = filled(sheet, graded("Student Nine", 50, "moodle", "1"), column=None)
    assert (rows[1][4], '"Student Nine" as "Student One"' in said) == ("10", True)


@pytest.mark.parametrize(("points", "cell"), [(-10, None), (80, "10")])
def test_a_penalty_alone_replaces_no_grade_but_manual_points_do(filled, points, cell):
    rows, _ = filled(CANVAS, graded("twin-a", None), adjust=f"twin-a,{points}")
    assert by_id(rows).get("2") == cell


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b"x" * (spreadsheets.MAX_BYTES + 1), "10 MB"),
        (CANVAS + "x,5\n" * spreadsheets.MAX_ROWS, "20,000 rows"),
        ("a,b\n1,2\n", "no header row"),
        (CANVAS.replace("12.50", "0"), "line 3: the assignment is worth no points"),
        (CANVAS.replace("12.50", '"1,000"'), 'line 3: "1,000" is not a clear number'),
        (CANVAS.replace('",1,', '",1.2E+11,'), "line 4: .* is not a Canvas ID"),
    ],
    ids=["workbook", "bytes", "rows", "other", "zero", "ambiguous", "rounded id"],
)
def test_a_bad_gradebook_is_refused_with_the_cause(filled, content, cause):
    with pytest.raises(CourseError, match=cause):
        filled(content)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("2,5", 2.5), ("−2", -2), ("(2)", -2), ("+ 3", 3), ("0,125", 0.125), ("５", 5)],
        *[("1,000.50", 1000.5), ("1.000,50", 1000.5), ("nan", None), ("5%", None), ("", None)],
    ],
)
def test_numbers_are_read_in_any_locale(cell, value):
    assert spreadsheets.number(cell) == value
