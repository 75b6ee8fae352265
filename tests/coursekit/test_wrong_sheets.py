"""A sheet that is another week's, out of date or a copy must not reach a grade."""

import pytest

from coursekit.model.files import write

TERM = """time_zone = "UTC"
late_penalty = 10
penalty_by = "course"
[assignments.first]
stages = "1"
due = "2025-11-10"
{}
[assignments.second]
stages = "2"
due = "2025-11-20"
{}
[assignments.quiz]
scores = "quiz-1.csv"
out_of = 40
"""
WORKSHEETS = ('gradebook = "first.csv"', 'gradebook = "second.csv"')
ANN, BOB = ("ann", 80, 1), ("bob", 60, 2)
ADJUSTED = "student,assignment,points\nann,first,{}\nbob,first,-5\n"


def start(desk, first="", second=""):
    return desk.file("term/term.toml", TERM.format(first, second)).parent


def save_worksheet(desk, name, *attempts):
    return desk.file(f"term/{name}.csv", desk.gradebook("moodle", *attempts).read_text("utf-8"))


def test_a_worksheet_with_the_names_under_other_numbers_is_refused(desk):
    term = start(desk, *WORKSHEETS)
    sheet = save_worksheet(desk, "first", ANN, BOB)
    desk.grade(desk.download("moodle", ANN, BOB), out=term / "first")
    write(sheet, sheet.read_text("utf-8").replace("Participant 1", "Participant 2"))
    assert "from different assignments" in desk.refusal(out=term / "first")
    assert desk.run("term", term) == 2
    assert str(sheet) in desk.said
    assert desk.upload(term / "first") == {"ann": 80, "bob": 60}


@pytest.mark.parametrize("named", ["first", "second"])
def test_one_worksheet_cannot_serve_two_assignments(desk, named):
    term = start(desk, WORKSHEETS[0], f'gradebook = "{named}.csv"')
    for name in ("first", "second"):
        save_worksheet(desk, name, ANN, BOB)
    desk.grade(desk.download("moodle", ANN, BOB), out=term / "first")
    later = desk.download("moodle", ("ann", 5, 15), file="shelf.py")
    assert "its own worksheet" in desk.refusal(later, out=term / "second")


def test_work_that_is_newer_than_the_worksheet_is_held_until_a_new_one(desk):
    out = start(desk, *WORKSHEETS) / "first"
    save_worksheet(desk, "first", ANN, BOB)
    desk.grade(desk.download("moodle", ANN, BOB), out=out)
    now = (("ann", 100, 11), BOB, ("cy", 100, 13))
    desk.grade(desk.download("moodle", *now), out=out)
    assert desk.upload(out) == {"bob": 60}
    assert "Download the worksheet again" in desk.said
    assert "Totals that are not final: 2" in desk.said
    assert "--times" not in desk.said and "draft" not in desk.said
    save_worksheet(desk, "first", *now)
    desk.grade(out=out)
    assert desk.upload(out) == {"ann": 90, "bob": 60, "cy": 70}


def test_an_old_worksheet_holds_nothing_where_lateness_is_free(desk):
    old = desk.gradebook("moodle", ANN)
    desk.grade(desk.download("moodle", ANN, BOB), "--gradebook", old, "--due", "2025-11-01")
    assert desk.upload() == {"ann": 80, "bob": 60}


def test_two_assignments_cannot_name_one_column(desk):
    term = start(desk, 'column = "Homework"', 'column = "homework"')
    assert desk.run("term", term) == 2
    assert "[assignments.second]: its `column` is also that of first" in desk.said


def test_one_column_under_two_names_is_refused(desk):
    term = start(desk, 'column = "Homework"', 'column = "Homework (9)"')
    desk.gradebook("canvas").rename(term / "gradebook.csv")
    desk.grade(desk.download("canvas", ANN, BOB), out=term / "first")
    later = desk.download("canvas", ANN, BOB, file="shelf.py")
    assert "its own `column`" in desk.refusal(later, out=term / "second")


def test_a_new_version_of_the_terms_adjustments_is_sent_to_the_terms_file(desk):
    out = start(desk) / "first"
    desk.file("term/adjust.csv", ADJUSTED.format(-5))
    desk.grade(desk.download("blackboard", ANN, BOB), out=out)
    newer = desk.file("adjust (1).csv", ADJUSTED.format(-7))
    said = desk.refusal("--adjust", newer, out=out)
    assert "in the term's adjust.csv, and leave out --adjust" in said
    newer.replace(out.with_name("adjust.csv"))
    assert desk.grade(out=out) == {"ann": 73, "bob": 55}


def test_course_term_names_the_command_that_clears_a_folders_adjustments(desk):
    out = start(desk) / "first"
    own = desk.file("mine.csv", ADJUSTED.format(-5))
    desk.grade(desk.download("blackboard", ANN, BOB), "--adjust", own, out=out)
    desk.file("term/adjust.csv", ADJUSTED.format(-7))
    assert desk.run("term", out.parent) == 2
    assert f"`course grade --out {out} --adjust none`" in desk.said
    assert desk.grade("--adjust", "none", out=out) == {"ann": 73, "bob": 55}


@pytest.mark.parametrize(
    "copy", ["adjust (1).csv", "roster copy.csv", "gradebook-2.csv", "quiz-1 (1).csv"]
)
def test_a_copy_of_a_terms_sheet_is_refused(desk, copy):
    term = start(desk)
    desk.file(f"term/{copy}", "student,points\nann,1\n")
    assert desk.run("term", term) == 2
    assert f"{copy} looks like another version" in desk.said


def test_an_exact_copy_and_another_quiz_are_let_be(desk):
    term = start(desk)
    for name, points in (("quiz-1", 1), ("quiz-1 (1)", 1), ("quiz-10", 2), ("quiz-2", 3)):
        desk.file(f"term/{name}.csv", f"student,points\nann,{points}\n")
    assert desk.run("term", term) == 0


def test_an_edited_score_is_listed_once(desk):
    term = start(desk)
    desk.file("term/quiz-1.csv", "student,points\n=ann,36\nbob,13.33\ncy,excused\n")
    desk.run("term", term)
    desk.file("term/quiz-1.csv", "student,points\n=ann,26\nbob,13.33\ncy,excused\n")
    desk.run("term", term)
    assert 'quiz: Percentages that have changed (1): "=ann" from 90 to 65.' in desk.said
    assert desk.run("term", term) == 0
    assert "changed" not in desk.said
