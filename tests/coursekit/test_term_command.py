"""`course term`: starting a term, its mistakes, and the totals that it writes."""

import csv
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.ledger.out_folder import read_folder
from coursestaff.term.schedule import GUIDE, start_term
from coursestaff.term.settings import read_term

from .classroom import FLAGS
from .harness import Workspace

SCORES = """\
[assignments.quiz]
scores = "quiz.csv"
out_of = 10
[assignments.exam]
scores = "exam.csv"
out_of = 40
weight = 3
"""


@pytest.fixture
def staff(tiny):
    return Workspace(tiny.root)


@pytest.fixture
def term(tmp_path):
    write(tmp_path / "term/term.toml", SCORES)
    write(tmp_path / "term/quiz.csv", "student,points\nAda Example,10\n=1+1,5\nCy,excused\n")
    write(tmp_path / "term/exam.csv", 'student,points\n"EXAMPLE, ada",20\nCy,excused\n')
    return tmp_path / "term"


def totals(term):
    with (term / "totals.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def plan(course, folder):
    start_term(course, folder, date(2027, 1, 18))
    found = read_term(course, folder).assignments
    return {name: (a.stages, a.tasks, a.due[5:10], a.weight) for name, a in found.items()}


def test_a_course_without_a_schedule_gets_a_stage_a_week(tiny, tmp_path):
    assert plan(replace(tiny, skip=("s02_shelf",)), tmp_path) == {
        "week1": ("1", None, "01-22", 1),
        "week2": ("3", None, "01-29", 1),
        "week3": ("4", None, "02-05", 1),
    }


def test_the_guides_table_is_fitted_to_the_stages_that_are_there(tiny, tmp_path):
    rows = ["Week | Due at the end | Weight", "--|--|--", "1 | Book, 2, 9 | 4", "2 | | "]
    rows += ["3 | 2 | 5", "3 | 3, tasks 1 | 2", "4 | 3 | 8%"]
    write(tmp_path / GUIDE, "".join(f"| {row} |\n" for row in rows))
    assert plan(replace(tiny, root=tmp_path, skip=("s02_shelf",)), tmp_path / "term") == {
        "week1": ("1", None, "01-22", 4),
        "week3-checkpoint": ("3", "1", "02-05", 2),
        "week4": ("3", None, "02-12", 8),
        "week5": ("4", None, "02-19", 4),
    }


def test_this_courses_term_counts_each_graded_stage_once(tmp_path):
    course = load_course(Path(__file__).parents[2])
    planned = plan(course, tmp_path).values()
    whole = ",".join(keys for keys, tasks, *_ in planned if keys and not tasks).split(",")
    assert all(whole.count(stage.key) == 1 for stage in course.graded)


def test_an_exam_in_the_guide_is_in_no_total_until_it_has_a_sheet(staff, tiny, tmp_path):
    rows = ["Week | Due | Weight", "--|--|--", "1 | 1, 2 | 4", "2 | Midterm, 50 points | 25"]
    write(tmp_path / GUIDE, "".join(f"| {row} |\n" for row in [*rows, "3 | 3 | 5", "3 | 4 | 0"]))
    term = tmp_path / "term"
    names = list(plan(replace(tiny, root=tmp_path), term))
    assert names == ["week1", "midterm", "week3", "week3-optional"]
    exam = read_term(tiny, term).assignments["midterm"]
    assert (exam.out_of, exam.weight, exam.can_drop) == (50, 25, False)
    assert "midterm is in no total yet" in staff.course("term", term).said
    write(term / "midterm/scores.csv", "student,points\nAda,40\n")
    staff.course("term", term)
    assert totals(term)[1] == ["Ada", "80", "80"]


def test_a_new_term_costs_nothing_and_each_of_its_examples_is_valid(staff, tiny, tmp_path):
    assert staff.course("term", tmp_path, "--start", "18 January 2027").returncode == 0
    week = read_term(tiny, tmp_path).assignments["week1"]
    assert (week.due, week.late_penalty, week.design) == ("2027-01-22 23:59", None, None)
    assert staff.course("term", tmp_path).returncode == 0
    assert totals(tmp_path) == [["student", "total"]]

    path = tmp_path / "term.toml"
    write(path, re.sub(r"(?m)^# (?=\w+ = |\[)", "", path.read_text("utf-8")))
    found = read_term(tiny, tmp_path)
    assert (found.slip_days, found.drop_lowest, found.assignments["exam"].out_of) == (2, 1, 40)
    assert found.assignments["example"].tasks == "1-2"


@pytest.mark.parametrize("day", ["01/02/2027", "January 18", "2027-02-30", "soon", ""])
def test_an_unclear_start_is_refused(staff, tmp_path, day):
    done = staff.course("term", tmp_path / "new", "--start", day)
    assert done.returncode == 2
    assert "--start needs a clear date" in done.said
    assert not (tmp_path / "new").exists()


def test_a_term_is_never_started_twice_nor_graded_into(staff, term):
    before = read_folder(term)
    assert "was left as it is" in staff.course("term", term, "--start", "2027-01-18").said
    assert "is a term. Name one" in staff.course("grade", "--out", term).said
    assert read_folder(term) == before


def test_a_student_on_sheets_alone_has_one_line_and_text_is_inert(staff, term):
    assert staff.course("term", term).returncode == 0
    assert totals(term) == [
        ["student", "quiz", "exam", "total"],
        ["'=1+1", "50", "0", "12.5"],
        ["Ada Example", "100", "50", "62.5"],
        ["Cy", "excused", "excused", ""],
    ]
    write(term / "adjust.csv", "student,points,assignment\nada example,excused,quiz\n")
    staff.course("term", term)
    assert totals(term)[2] == ["Ada Example", "excused", "50", "50"]


def test_a_sheet_with_no_scores_yet_gives_nobody_0(staff, term):
    write(term / "exam.csv", "student,points\nAda Example,\nCy,excused\n")
    assert "exam is in no total yet" in staff.course("term", term).said
    assert totals(term)[::2] == [["student", "quiz", "total"], ["Ada Example", "100", "100"]]


def test_edited_totals_are_kept(staff, term):
    staff.course("term", term)
    write(term / "quiz.csv", "student,points\nAda Example,9\n")
    assert "kept as" not in staff.course("term", term).said
    write(term / "totals.csv", "my notes")
    assert "totals.csv had been edited" in staff.course("term", term).said
    assert [path.read_text("utf-8") for path in term.glob("totals-before-*")] == ["my notes"]


def test_grading_a_week_rewrites_the_totals_and_the_page(room, answers, term):
    write(term / "term.toml", f'{SCORES}[assignments.week1]\nstages = 1\ndue = "2027-01-22"\n')
    room.out = term / "week1"
    room.hand_in("ada_example", book=answers["book"])
    room.grade()
    assert totals(term)[0] == ["student", "week1", "quiz", "exam", "total"]
    assert totals(term)[2] == ["ada_example", "100", "100", "50", "70"]
    assert 'href="week1/report.html"' in (term / "term.html").read_text("utf-8")

    write(term / "adjust.csv", "student,points,assignment\nAda Example,-50,week1\n")
    assert room.course("term", term, *FLAGS).returncode == 0
    assert totals(term)[2] == ["ada_example", "50", "100", "50", "60"]

    write(term / "term.toml", SCORES)
    (term / "adjust.csv").unlink()
    assert "The graded folder week1 is in no total" in room.course("term", term).said


WEEK = '[assignments.week1]\nstages = "1"\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"slip_day = 2\n{WEEK}", "`slip_day`. Did you mean `slip_days`?"),
        (f"slip_days = -1\n{WEEK}", "`slip_days`"),
        (f"drop_lowest = 1.5\n{WEEK}", "`drop_lowest`"),
        (f'time_zone = "Paris"\n{WEEK}', "`time_zone`"),
        (f"late_penalty = 110\n{WEEK}", "`late_penalty`"),
        (f'counts = "first"\n{WEEK}', "`counts`"),
        (f'penalty_by = "canvas"\n{WEEK}', "`penalty_by`"),
        (f'version = "one"\n{WEEK}', "`version`"),
        (f"version = 2\n{WEEK}", "newer course tools"),
        (f"{WEEK}wieght = 2", "[assignments.week1]: there is no setting `wieght`"),
        (f"{WEEK}weight = nan", "[assignments.week1]: set `weight`"),
        (f'{WEEK}due = "01/02/2027"', "[assignments.week1]: `due`"),
        (f'{WEEK}tasks = "9"', "`tasks`"),
        (f"{WEEK}design = 0.2", "`design`"),
        (f'{WEEK}can_drop = "no"', "`can_drop`"),
        (f"{WEEK}graders = [1]", "`graders`"),
        (f"{WEEK}column = 3", "`column`"),
        (f"{WEEK}gradebook = true", "`gradebook`"),
        (f"{WEEK}drop_lowest = 1", "`drop_lowest` is for the whole term"),
        (f'{WEEK}scores = "quiz.csv"', "either `stages` or `scores`"),
        (f"{WEEK}weight = 1\nweight = 2", 'reads "weight = 2"'),
        (f"{WEEK}due = 5 February", 'reads "due = 5 February"'),
        ('[assignments.week1]\nstages = "9"', "`stages`"),
        ('[assignments.quiz]\nscores = "quiz.csv"', "`out_of`"),
        ('[assignments.quiz]\nscores = "quiz.csv"\nout_of = 0', "`out_of`"),
        ('[assignments.quiz]\nscores = ""\nout_of = 10', "`scores`"),
        ('[assignments.total]\nstages = "1"', "[assignments.total]: its name is taken"),
        ('[assignments."a/b"]\nstages = "1"', "[assignments.a/b]: its name"),
        ('[assignments."totals.csv"]\nstages = "1"', "[assignments.totals.csv]: its name"),
        ('[assignment.week1]\nstages = "1"', "Did you mean `assignments`?"),
        ("", "has no assignment"),
    ],
)
def test_a_mistake_names_its_key_and_changes_nothing(staff, term, text, said):
    write(term / "term.toml", text)
    write(term / "totals.csv", "as it was")
    before = sorted(term.iterdir()), read_folder(term)
    done = staff.course("term", term)
    assert done.returncode == 2
    assert said in done.stderr
    assert (sorted(term.iterdir()), read_folder(term)) == before
