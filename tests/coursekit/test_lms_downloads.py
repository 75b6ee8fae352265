"""Whose work is whose, in each system's download, and which row of its gradebook it fills."""

import csv
import io
from contextlib import ExitStack

import pytest

from coursekit.handin.answers import AnswerFinder
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.handback.gradebook import Upload
from coursestaff.intake.submissions import find_submissions
from coursestaff.ledger.grades import Adjustment, Grade, StageGrade, Student
from coursestaff.lms.matching import listed_in
from coursestaff.lms.systems import read_sheet
from coursestaff.lms.times import read_time
from coursestaff.sheets.spreadsheets import to_csv

from .test_intake import zipped

BOOK, LOAN = "s01_book/book.py", "s03_loan/loan.py"
EARLY, LATER = "2026-10-05-09-30-00", "2026-10-06-00-00-07"


@pytest.fixture(scope="module")
def intake(tiny):
    return AnswerFinder(tiny)


@pytest.fixture(params=["zipped", "unzipped"])
def download(intake, tmp_path, request):
    """Return each student's last attempt, by their id in the download."""

    def download(files, ids=()):
        files = files if isinstance(files, dict) else {name: f"# {name}" for name in files}
        source = tmp_path / ("d.zip" if request.param == "zipped" else "d")
        for name, content in ({"": zipped(files)} if source.suffix else files).items():
            write(source / name, content)
        with ExitStack() as stack:
            found = find_submissions(source, intake.exercises, (), stack, ids)
            download.students = {each.student.lms_id: each.student for each in found}
            download.attempts = [(each.student, intake.take(each.entries())) for each in found]
            return {student.lms_id: work for student, work in download.attempts}

    return download


def grade(student, score=50, **more):
    return Grade(student, (StageGrade("s01_book", score, 100, (score,) * bool(score)),), **more)


@pytest.fixture
def sheet(tmp_path):
    def sheet(content, column=None):
        write(tmp_path / "export.xls", content)
        return read_sheet(tmp_path / "export.xls", column)

    return sheet


def upload(sheet, grades):
    grades = list(grades)
    listed, remarks = listed_in(sheet, [each.student for each in grades])
    rows, lines = Upload(sheet, {row.identifiers[0]: row.submission for row in listed}).fill(grades)
    return list(csv.reader(io.StringIO(to_csv(rows)))), "\n".join(map(str, remarks + lines))


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("Oct 5, 2026 930 AM", "09:30"),
        ("Oct 5, 2026 1205 AM", "00:05"),
        ("Oct 5, 2026 1205 PM", "12:05"),
        ("October 5, 2026 9_30\u202fp.m.", "21:30"),
        ("5 Oct 2026 2130", "21:30"),
        ("Monday, 5 October 2026, 9:30 PM", "21:30"),
        ("Monday, October 5, 2026, 21:30", "21:30"),
        *[(text, None) for text in ("-", "5/10/2026 9:30", "Feb 30, 2026 930 AM")],
    ],
)
def test_a_time_is_read_or_left_unknown(text, clock):
    assert read_time(text) == (f"2026-10-05T{clock}:00" if clock else "")


def test_blackboard_receipts_give_the_name_the_username_and_the_files_own_names(download):
    first, second = (f"hw_1_a_b_poging_{stamp}" for stamp in (EARLY, LATER))
    receipt = "Naam: Student (Ône) One (a_b)\nOpdracht: hw_1\n\nBestanden:\n"
    files = {f"{first}.txt": receipt, f"{first}_book.py": "# old", f"{second}_7f3a.py": "# new"}
    files[f"{second}.txt"] = f"{receipt}\tOrigineel: book.py\n\tBestand: {second}_7f3a.py\n"
    files[f"hw_1_a_c_poging_{EARLY}_book.py"] = "# no receipt"
    works = download(files)
    assert {who: work.files[BOOK] for who, work in works.items()} == {
        "a_b": "# new",
        "a_c": "# no receipt",
    }
    student = download.students["a_b"]
    assert (student.name, student.handed_in_at) == ("Student (Ône) One", "2026-10-06T00:00:07")


@pytest.mark.parametrize("title", ["Stage 1", "lab_1_2", "v1.0_x"])
@pytest.mark.parametrize("word", ["attempt", "lần thử"])
def test_without_receipts_the_title_is_what_everyone_shares(download, title, word):
    users = ["one", "s_two", "3003"]
    assert set(download(f"{title}_{u}_{word}_{EARLY}_book.py" for u in users)) == set(users)


def test_students_are_never_merged_for_want_of_a_title(download):
    names = [f"A_s_one_attempt_{EARLY}_book.py", f"B_t_one_attempt_{LATER}_book.py"]
    assert set(download(names)) == {"s_one", "t_one"}


def test_a_name_with_a_time_in_it_is_not_blackboards(download):
    names = ["one_11_901_book.py", f"one_11_902_screen_shot_{EARLY}_1.png", "two_12_903_book.py"]
    assert set(download(names)) == {"11", "12"}


def test_attempts_are_not_mixed(download):
    first = zipped({"book.py": "# old", "loan.py": "# old"})
    files = {f"hw_one_attempt_{EARLY}_w.zip": first, f"hw_one_attempt_{LATER}_book.py": "# new"}
    download(files)
    found = [work.files for _, work in download.attempts]
    assert found == [{BOOK: "# old", LOAN: "# old"}, {BOOK: "# new"}]


def test_a_later_attempt_with_no_code_is_kept_apart(download):
    names = [f"hw_one_attempt_{EARLY}_book.py", f"hw_one_attempt_{LATER}_notes.pdf"]
    download([*names, f"hw_one_attempt_{LATER}.txt"])
    found = [(student.handed_in_at, list(work.files)) for student, work in download.attempts]
    assert found == [("2026-10-05T09:30:00", [BOOK]), ("2026-10-06T00:00:07", [])]


def test_each_assignment_has_its_own_latest_attempt(download):
    names = ["7-80 - A - Oct 5, 2026 930 AM/book.py", "7-81 - A - Oct 9, 2026 930 AM/loan.py"]
    assert set(download(names)["7"].files) == {BOOK, LOAN}


@pytest.mark.parametrize("between", ["/", " - "], ids=["folders", "flat"])
def test_brightspace_orders_attempts_by_time_and_students_by_number(download, between):
    times = ["Sep 30, 2026 1159 PM", "Oct 1, 2026 1210 AM", "Oct 1, 2026 905 AM"]
    names = [f"71-80 - Student - One - {time}{between}book - Copy.py" for time in times]
    names += [
        f"72-80 - Student - One - Oct 1, 2026 {t}{between}book.py" for t in ("1215 PM", "105 PM")
    ]
    works = download([*names, "index.html"])
    assert {who: work.files[BOOK] for who, work in works.items()} == {
        "71": f"# {names[2]}",
        "72": f"# {names[4]}",
    }
    assert [(s.name, s.handed_in_at) for s in download.students.values()] == [
        ("Student - One", "2026-10-01T09:05:00"),
        ("Student - One", "2026-10-01T13:05:00"),
    ]


CANVAS = {
    "group": ["red_1_5001_70001_book.py"],
    "two numbers": ["lab_2_11_5001_70001_book.py"],
    "late group": ["red_2026_LATE_5001_70001_book.py"],
    "same number": ["red_2026_5001_70001_book.py", "blue_2026_5002_70002_book.py"],
    "same word": ["team_2025_5001_70001_book.py", "team_2026_5002_70002_book.py"],
    "two files": ["red_2026_5001_70001_book.py", "red_2026_5001_70002_loan.py"],
    "text entry": ["red_1_5001_text.html", "red_2_5002_70002_book.py"],
    "numbered file": ["one_5001_70001_1_book.py", "two_5002_70002_20261005_book.py"],
}


@pytest.mark.parametrize("names", CANVAS.values(), ids=CANVAS)
def test_a_canvas_id_is_told_from_the_numbers_around_it(download, names):
    assert set(download(names)) == {n for n in ("5001", "5002") if n in "".join(names)}


def test_a_class_that_numbers_its_files_keeps_its_ids(download):
    names = ["twin", "twin", "one", "two", "three"]
    works = download(f"{name}_10{n}_7000{n}_88800{n}_book.py" for n, name in enumerate(names))
    assert sorted(works) == ["100", "101", "102", "103", "104"]


def test_a_gradebook_settles_a_canvas_name_that_nothing_else_does(download):
    assert list(download(["red_2026_5001_70001_book.py"], ids={"5001"})) == ["5001"]


BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 70 Score] |11"\t\
"HW_1 [Total Pts: 20 Score] |12"\t"Section [Total Pts: 0 Text] |13"
"Ône"\t"Student"\t"s_one"\t"001"\t"9.00"\t"Needs Grading"\t"A"
"Two"\t"Student"\t"s_two"\t"002"\t"9.00"\t"Exempt"\t"A"
"Three"\t"Student"\t"s_three"\t"003"\t"9.00"\t"9.00"\t"A"
"""


def test_blackboard_gets_its_column_id_and_the_whole_username(download, sheet):
    users = ("s_one", "s_two")
    download([f"HW_1_{user}_attempt_{EARLY}_book.py" for user in users], ids=users)
    rows, said = upload(sheet(BLACKBOARD.encode("utf-16")), map(grade, download.students.values()))
    assert rows == [
        ["Last Name", "First Name", "Username", "HW_1 [Total Pts: 20 Score] |12"],
        ["Ône", "Student", "s_one", "10"],
    ]
    assert ("excused" in said, "will change" in said) == (True, False)


def test_a_blackboard_column_without_its_id_is_refused(sheet):
    with pytest.raises(CourseError, match="keep its heading"):
        sheet(BLACKBOARD.replace(" |12", ""))


BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,HW Points Grade <Numeric MaxPoints:20 Weight:5>,\
Quiz Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator
#0072,#one,One,Student,,3,#
#71,#two,Two,Student,7,3,#
#73,#twin.a,Twin,Student,,3,#
#74,#twin.b,Twin,Student,,3,#
"""


def test_brightspace_is_matched_by_name_and_never_between_two(download, sheet):
    who = {71: "Student One", 75: "Student Twin", 76: "twin.b"}
    download(f"{n}-80 - {name} - Oct 5, 2026 930 AM/book.py" for n, name in who.items())
    rows, said = upload(sheet(BRIGHTSPACE, "hw"), map(grade, download.students.values()))
    assert rows[0][2:] == [
        "HW Points Grade <Numeric MaxPoints:20 Weight:5>",
        "End-of-Line Indicator",
    ]
    assert rows[1:] == [["#0072", "#one", "10", "#"], ["#74", "#twin.b", "10", "#"]]
    assert 'fit several students, not filled in: "Student Twin (75)"' in said


def test_brightspace_warns_of_a_grade_that_it_may_cap(sheet):
    extra = grade(Student("a", "a", "x", "brightspace", "0072"), 110)
    rows, said = upload(sheet(BRIGHTSPACE, "hw"), [extra])
    assert (rows[1][2], "Can Exceed" in said) == ("22", True)


def test_a_brightspace_export_with_no_names_says_what_to_export(download, sheet):
    download(["71-80 - Student One - Oct 5, 2026 930 AM/book.py"])
    export = sheet("OrgDefinedId,HW Points Grade <Numeric MaxPoints:20>\n#71,\n")
    rows, said = upload(export, map(grade, download.students.values()))
    assert (rows[1:], "with Last Name and First Name" in said) == ([], True)


def test_an_absent_student_needs_points_and_a_pending_grade_waits(sheet):
    one, two, twin = (Student(n, n, "x", "brightspace", n) for n in ("0072", "71", "73"))
    grades = [
        grade(one, 0, absent=True),
        grade(two, pending=("The design is not marked.",)),
        grade(twin, 0, absent=True, adjustments=(Adjustment("", 25, ""),)),
    ]
    rows, said = upload(sheet(BRIGHTSPACE, "hw"), grades)
    assert rows[1:] == [["#73", "#twin.a", "5", "#"]]
    assert 'the grade is not final: "Student Two (71)"' in said


MOODLE = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),\
Last modified (grade)
Participant 1,Student One-Two,Submitted for grading,Red-1,,10,"Monday, 5 October 2026, 9:30 AM",-
Participant 2,Student Two,Submitted for grading - 1 day late,Red-1,,10,-,-
Participant 3,Student Three,No submission,Blue,4,10,-,-
"""


def test_moodles_older_group_folders_fill_each_members_row(download, sheet):
    members = ["Student One-Two_1", "Student Two_2"]
    download(f"Red-1-{member}_assignsubmission_file_/book.py" for member in members)
    rows, said = upload(sheet(MOODLE), map(grade, download.students.values()))
    assert [(row[0], row[4]) for row in rows[1:]] == [
        ("Participant 1", "5"),
        ("Participant 2", "5"),
    ]
    assert "differ" not in said


def test_a_members_own_grade_beats_the_groups(sheet):
    group = grade(Student("Red-1 (3)", "", "Red-1", "moodle", "3"))
    own = grade(Student("two", "", "Student Two", "moodle", "2"), 80)
    assert [row[4] for row in upload(sheet(MOODLE), [group])[0][1:]] == ["5", "5"]
    assert [row[4] for row in upload(sheet(MOODLE), [group, own])[0][1:]] == ["5", "8"]


def test_moodles_worksheet_says_when_work_came(sheet):
    assert [(person.handed_in_at, person.late) for person in sheet(MOODLE).people] == [
        ("2026-10-05T09:30:00", False),
        ("", True),
        ("", False),
    ]
