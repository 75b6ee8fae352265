"""From what the tests gave to a final grade: rosters, partners, lateness and adjustments."""

import csv
import json
import zipfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.ledger.grades import GRADING_MARKER, Grade, StageGrade, Student
from coursestaff.policy import times
from coursestaff.policy.roster import read_roster
from coursestaff.sheets import workbooks

from .classroom import grading

CANVAS = """Student,ID,SIS Login ID,Section,Homework (9)
    Points Possible,,,,50
"A, Student",1,sa@example.test,x,
"B, Student",2,sb@example.test,x,
"C, Student",3,sc@example.test,x,
"""


def graded(name, score=100, **about):
    key = f"{name} ({about['lms_id']})" if "lms_id" in about else name
    student = Student(key, name.replace(" ", "_"), name, **about)
    return Grade(student, (StageGrade("s01_book", score, 100, (score,)),))


class Office:
    """Settles grades into one folder. An option with a line break in it is a file's text."""

    def __init__(self, course, folder):
        self.course, self.folder, self.out = course, folder, folder / "out"

    def file(self, name, text):
        write(self.folder / name, text)
        return self.folder / name

    def __call__(self, grades, **options):
        for name, value in options.items():
            if isinstance(value, str) and "\n" in value:
                path = self.file(f"{name}.csv", value)
                options[name] = [path] if name == "adjust" else path
        self.said = "\n".join(grading(self.course, self.out, **options).finish(grades))
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            self.rows = {row["student"]: row for row in csv.DictReader(file)}
        return {key: float(row["total"]) for key, row in self.rows.items()}


@pytest.fixture
def settle(tiny, tmp_path):
    return Office(tiny, tmp_path)


def test_a_roster_gives_the_absent_a_row_that_can_be_adjusted(settle):
    totals = settle(
        [graded("student_a", 80)],
        roster="Name,ID\nStudent A,0428\nStudent B,0429\n=Student C,0430\n",
        adjust="student,points\n429,50%\n428,1\n",
    )
    assert totals == {"student_a": 81, "Student B": 50, "'=Student C": 0}
    assert 'Handed in nothing (2): "=Student C", "Student B"' in settle.said
    assert settle([graded("student_a", 80)]) == totals
    assert "Kept from earlier runs in this folder: --roster" in settle.said


def test_an_id_without_its_zeros_must_fit_one_student(settle):
    totals = settle([graded("0429"), graded("00429")], adjust="student,points\n429,-5\n0429,-1\n")
    assert totals == {"0429": 99, "00429": 100}
    assert 'could be for "00429" or "0429"' in settle.said


def test_the_gradebook_lists_the_class_and_lends_its_logins_to_the_roster(settle):
    first = graded("astudent", 90, lms="canvas", lms_id="1")
    totals = settle([first], gradebook=CANVAS, roster="email,partner\nSA@example.test,sb\n")
    assert totals == {"astudent (1)": 90, "bstudent (2)": 90, "cstudent (3)": 0}
    upload = (settle.out / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert [line.split(",")[-1] for line in upload[2:]] == ["45", "45"]
    third = graded("cstudent", 70, lms="canvas", lms_id="3")
    assert settle([first, third]) == {"astudent (1)": 90, "cstudent (3)": 70, "bstudent (2)": 90}


@pytest.mark.parametrize(
    "roster",
    [
        "student,partner\nStudent A,Student B\nStudent B,Student C\nStudent C,\nStudent D,\n",
        'student,partners\nStudent A,"Student B, Student C"\nStudent B,-\nStudent C,\nStudent D,\n',
        "First name;Surname;Team\nStudent;A;1\nStudent;B;1\nStudent;C;1\nStudent;D;\n",
    ],
)
def test_partners_share_the_best_of_their_submissions(settle, roster):
    totals = settle([graded("Student A", 60), graded("Student B", 90)], roster=roster)
    assert totals == {"Student A": 90, "Student B": 90, "Student C": 90, "Student D": 0}
    assert "each handed in" in settle.said
    assert "Shares the submission of Student B" in settle.rows["Student C"]["notes"]


def test_an_adjustment_for_one_partner_is_pointed_out(settle):
    roster, adjust = "student,partner\na,b\nb,\n", "student,points\nb,-20\n"
    assert settle([graded("a")], roster=roster, adjust=adjust) == {"a": 100, "b": 80}
    assert "these partners differ" in settle.said


def test_a_roster_never_guesses_between_two_students(settle):
    twins = [graded("twin", lms="canvas", lms_id=n) for n in "12"]
    twins[1] = replace(twins[1], student=replace(twins[1].student, slug="other"))
    totals = settle(twins, roster="student,partner\ntwin,\nb,nobody\n")
    assert totals == {"twin (1)": 100, "twin (2)": 100, "b": 0}
    assert 'The roster\'s row for "twin" is not used' in settle.said
    assert 'The partner "nobody" of "b" is not in the class' in settle.said
    assert len(settle(twins, roster="student,id\ntwin,2\ntwin,1\ntwin,3\n")) == 3


@pytest.mark.parametrize(
    ("handed_in", "options", "total"),
    [
        ("2026-11-02T23:59:59", {"due": "2026-11-02"}, 100),
        ("2026-11-02T23:59:30", {"due": "2026-11-02 23:59"}, 100),
        ("2026-11-03T00:00:00", {"due": "2026-11-02 23:59"}, 90),
        ("2026-11-04T00:00:00", {"due": "2026-11-02 23:59"}, 80),
        ("2027-11-04T00:00:00", {"due": "2026-11-02 23:59"}, 0),
        ("2026-11-03T04:30:00+00:00", {"due": "2026-11-02 23:59 America/New_York"}, 100),
        ("2026-11-03T04:30:00", {"due": "2026-11-02 23:59 -05:00"}, 90),
        ("2026-11-03T04:30:00", {"due": "2026-11-02 23:59 -05:00", "time_zone": "utc"}, 100),
        # The clocks go back in this night, so its day has 25 hours.
        ("2026-11-01T23:30:00", {"due": "2026-10-31 23:59 America/New_York"}, 90),
    ],
)
def test_each_day_that_has_begun_costs_the_penalty(settle, handed_in, options, total):
    late = graded("a", handed_in_at=handed_in)
    assert settle([late], late_penalty="10%", **options) == {"a": total}


@pytest.mark.parametrize(
    ("extension", "total"),
    [("", 50), ("1", 60), ("2 days", 70), ("+72h", 80), ("5 Nov 2026", 80), ("2026-11-01", 50)],
)
def test_an_extension_moves_the_deadline_for_both_partners(settle, extension, total):
    late = graded("a", 80, handed_in_at="2026-11-05T09:05:00")
    roster = f"student,partner,extension\nb,a,{extension}\n"
    totals = settle([late], roster=roster, due="2026-11-02", late_penalty="10")
    assert totals == {"a": total, "b": total}


def test_a_download_that_only_says_late_costs_the_penalty_once(settle):
    late = [graded(name, late=True, lms="canvas", lms_id=n) for name, n in ("a1", "b2")]
    roster = "id,extension\n2,1\n"
    totals = settle(late, late_penalty="12,5", due="2020-01-01", roster=roster)
    assert totals == {"a (1)": 87.5, "b (2)": 100}
    assert "12.5% of 100 points = 12.5." in settle.rows["a (1)"]["notes"]
    assert settle(late) == totals
    assert settle(late, late_penalty="0") == {"a (1)": 100, "b (2)": 100}


def test_moodles_worksheet_gives_the_times_that_its_download_lacks(settle):
    sheet = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),"
    sheet += "Last modified (grade)\n"
    sheet += 'Participant 1,a,Submitted,,100,"Wednesday, 4 November 2026, 9:05 AM",-\n'
    work = [graded("a", lms="moodle", lms_id="1")]
    assert settle(work, gradebook=sheet, due="2026-11-02", late_penalty="10") == {"a (1)": 80}
    assert settle(work) == {"a (1)": 80}


def test_neither_of_two_with_one_name_is_called_absent_when_one_handed_in(settle):
    totals = settle([graded("Student A")], gradebook=CANVAS.replace('"B, ', '"A, '))
    assert list(totals) == ["Student A", "cstudent (3)"]
    assert 'not clear whose these are: "Student A"' in settle.said


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2026-11-02T17:00:00Z", "2026-11-02T17:00:00+00:00"),
        ("2026-11-02T17:00+0530", "2026-11-02T17:00:59+05:30"),
        ("Nov 2, 2026 5pm UTC-5", "2026-11-02T17:00:59-05:00"),
        ("2 November 2026 europe/paris", "2026-11-02T23:59:59+01:00"),
        ("13.11.2026 17:00", "2026-11-13T17:00:59"),
        ("11/13/2026 12:00 AM", "2026-11-13T00:00:59"),
    ],
)
def test_a_deadline_is_read_as_people_write_it(typed, moment):
    assert times.deadline(typed).isoformat() == moment


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"due": "01/02/2026"}, "which is the month"),
        ({"due": "Nov 2"}, "not a whole date"),
        ({"due": "2026-11-02 23:59 EST"}, "--due"),
        ({"due": "2026-11-02 23:59 Europe/Atlantis"}, "not a time zone"),
        ({"time_zone": "../../etc"}, "--time-zone"),
        ({"late_penalty": "150"}, "0 to 100"),
        ({"roster": "student,extension\na,yes\n"}, "line 2.*not an extension"),
        ({"roster": "student,partner\n,b\n"}, "line 2 names no student"),
        ({"roster": "id,group\n" + "".join(f"{n},Lab A\n" for n in range(7))}, "lab sections"),
        ({"roster": "student\n\n"}, "lists no students"),
        ({"adjust": "student,points\na,250%\n"}, "line 2.*100%"),
    ],
)
def test_what_is_unclear_is_refused_before_anything_is_written(settle, options, cause):
    with pytest.raises(CourseError, match=cause):
        settle([graded("a")], **options)
    assert not settle.out.exists()


def test_several_files_of_adjustments_all_count_and_none_is_dropped_unseen(settle):
    first = settle.file("first.csv", "student,points,comment\na,-10 %,=late\n")
    second = settle.file("second.csv", "student,points,stage\na,-1,1\n")
    assert settle([graded("a")], adjust=[first, second, first]) == {"a": 89}
    assert settle([graded("a")], adjust=[second]) == {"a": 89}
    assert settle([], adjust=[Path("none"), second]) == {"a": 99}
    [kept] = settle.out.glob("adjustments-before-*.csv")
    assert f"kept in {kept}" in settle.said
    assert settle([], adjust=[kept]) == {"a": 89}


def test_an_adjustment_says_when_its_code_has_changed(settle):
    adjust = "student,points,comment\na,-5,x\n"

    def work(text):
        write(settle.out / "sources/a/s01_book/book.py", text)
        return [replace(graded("a"), files=("s01_book/book.py",))]

    settle(work("first"), adjust=adjust)
    settle(work("first"), adjust=adjust)
    assert "has changed" not in settle.said
    for again in ({}, {"adjust": adjust}):
        assert settle(work("second"), **again) == {"a": 95}
        assert 'changed since it was adjusted, for "a"' in settle.said
    settle([], adjust=adjust.replace("x", "checked"))
    assert "has changed" not in settle.said


def workbook(path, rows, **formats):
    book = openpyxl.Workbook()
    book.active.append(["Notes on another sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell, shown in formats.items():
        sheet[cell].number_format = shown
    book.save(path)
    return path


def test_a_workbook_is_read_as_its_cells_show(settle, tmp_path):
    rows = [["Week 3"], [], [None, "Student", "Points", "Comment"], [None, 429, -0.075, "a\nb"]]
    adjust = workbook(tmp_path / "adjust.xlsx", rows, B4="0000", C4="0.0%")
    assert settle([graded("0429"), graded("429")], adjust=[adjust]) == {"0429": 92.5, "429": 100}
    rows = [["ID", "Extension"], [7.0, datetime(2026, 11, 5)], [8, datetime(2026, 11, 5, 17)]]
    entries, _ = read_roster(workbook(tmp_path / "roster.xlsx", rows, B2="dd/mm/yyyy"))
    found = [(entry.name, entry.extension) for entry in entries]
    assert found == [("7", "2026-11-05"), ("8", "2026-11-05 17:00")]


def test_a_workbook_that_cannot_be_trusted_is_refused(tmp_path, monkeypatch):
    path = workbook(tmp_path / "roster.xlsx", [["student", "extension"], ["a", "=1+1"]])
    with pytest.raises(CourseError, match="row 2 has a formula with no saved value"):
        read_roster(path)
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MB", 1)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding", bytes(1_000_001))
    with pytest.raises(CourseError, match="unpacks to over"):
        read_roster(path)


def test_a_list_of_names_may_hold_commas(settle):
    entries, _ = read_roster(settle.file("names.txt", "Name\nA, Student\nStudent B\n"))
    assert [entry.name for entry in entries] == ["A, Student", "Student B"]


def test_what_is_kept_for_a_later_run_has_a_version(settle):
    settle([graded("a")], due="2026-11-02", adjust="student,points\na,1\n")
    for name, version in {"ledger.json": 1, "adjustments.json": 1, GRADING_MARKER: 2}.items():
        assert json.loads((settle.out / name).read_bytes())["version"] == version
