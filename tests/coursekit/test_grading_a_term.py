"""`course grade` in a term: one class, one budget of slip days, and each week's own rows."""

import pytest

from .staffroom import SYSTEMS, work

TERM = """version = 1
time_zone = "UTC"
late_penalty = 10
slip_days = 2

[assignments.second]
stages = "2"
due = "2025-11-20"

[assignments.first]
stages = "1"
due = "2025-11-10"
"""


@pytest.fixture
def weeks(desk):
    term = desk.file("term/term.toml", TERM).parent
    return term / "first", term / "second"


def test_slip_days_go_by_the_deadlines_and_follow_a_change_to_an_earlier_week(desk, weeks):
    first, second = weeks
    later = desk.download("blackboard", ("ann", 100, 22), ("bob", 100, 23), file="shelf.py")
    desk.grade(later, "--gradebook", desk.gradebook("blackboard"), out=second)
    assert desk.upload(second) == {"ann": 100, "bob": 90}
    earlier = desk.download("blackboard", ("ann", 100, 11), ("bob", 100, 13))
    assert desk.grade(earlier, out=first) == {"ann": 100, "bob": 90, "cy": 0}
    assert desk.upload(second) == {"ann": 90, "bob": 70}
    assert "second: Grades that have changed (2)" in desk.said
    desk.file("term/roster.csv", "login,extension,assignment\nann,1,first\n")
    desk.file("term/adjust.csv", "student,points,assignment\nbob,excused,first\n")
    desk.grade(out=first)
    assert desk.upload(second) == {"ann": 100, "bob": 90}


def test_last_weeks_partner_and_extension_stay_in_last_week(desk, weeks):
    rows = "student,partner,extension,assignment\nann,cy,9,first\ncy,,,\n"
    desk.file("term/roster.csv", rows)
    one = desk.download("blackboard", ("ann", 80, 15), ("bob", 5, 1))
    two = desk.download("blackboard", ("ann", 80, 25), ("bob", 5, 1), file="shelf.py")
    assert desk.grade(one, out=weeks[0]) == {"ann": 80, "bob": 5, "cy": 80}
    assert desk.grade(two, out=weeks[1]) == {"ann": 50, "bob": 5, "cy": 0}


@pytest.mark.parametrize("lms", SYSTEMS)
def test_a_student_has_one_key_however_their_work_comes(desk, weeks, lms):
    desk.grade(*desk.handed_in(lms, ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    desk.grade(desk.email("Baker Bob", 3, 2, "shelf.py"), "--add", out=weeks[1])
    two = desk.download(lms, ("ann", 4, 1), ("cy", 5, 1), file="shelf.py")
    assert desk.grade(two, out=weeks[1]) == {"ann": 4, "bob": 3, "cy": 5}
    first, second = ({row["student"] for row in desk.rows(out=week)} for week in weeks)
    assert first == second


def test_a_flag_that_contradicts_the_term_is_refused(desk, weeks):
    download = desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1))
    desk.grade(download, "--late-penalty", 10, out=weeks[0])
    assert "sets `stages`" in desk.refusal(download, "--stages", 2, out=weeks[0])
    assert "Did you mean first?" in desk.refusal(download, out=weeks[0].with_name("frist"))


def test_a_download_that_is_given_to_the_wrong_week_is_refused(desk, weeks):
    desk.grade(desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    later = desk.download("canvas", ("ann", 1, 15), ("cy", 2, 15), file="shelf.py")
    assert "other stages" in desk.refusal(later, out=weeks[0])


def test_last_weeks_download_does_not_start_a_week_with_zeros(desk, weeks):
    download = desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1))
    assert "other stages" in desk.refusal(download, out=weeks[1])


@pytest.mark.parametrize("lms", ["canvas", "blackboard", "brightspace"])
def test_another_weeks_download_is_known_though_it_has_the_right_stages(desk, weeks, lms):
    desk.file("term/term.toml", TERM.replace('stages = "2"', 'stages = "1"'))
    desk.grade(desk.download(lms, ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    later = desk.download(lms, ("ann", 90, 9), ("bob", 90, 9))
    desk.grade(later, out=weeks[1])
    assert "is the download of second" in desk.refusal(later, out=weeks[0])
    assert desk.grade(out=weeks[0]) == {"ann": 1, "bob": 2}
    assert desk.grade(later, "--yes", out=weeks[0]) == {"ann": 90, "bob": 90}


def test_a_week_that_is_only_brought_up_to_date_still_reports_a_new_mistake(desk, weeks):
    desk.grade(desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    later = desk.download("canvas", ("ann", 1, 15), ("bob", 2, 15), file="shelf.py")
    desk.file("term/adjust.csv", "student,points,assignment\ntpyo,5,first\n")
    desk.grade(later, out=weeks[1])
    assert "tpyo" in desk.said.partition("first: Brought up to date")[2]
    assert "first: Wrote" not in desk.said


def test_a_row_in_the_terms_sheet_and_in_a_weeks_counts_once(desk, weeks):
    download = desk.download("canvas", ("ann", 50, 1), ("bob", 50, 1))
    rows = "student,points,assignment\n101,-5,first\n"
    desk.file("term/adjust.csv", rows)
    assert desk.grade(download, "--adjust", desk.file("own.csv", rows), out=weeks[0])["ann"] == 45
    desk.file("term/adjust.csv", rows.replace("-5", "-4"))
    assert "might count twice" in desk.refusal(out=weeks[0])


def test_work_under_a_wrong_name_leaves_nobody_in_any_week_once_withdrawn(desk, weeks):
    desk.grade(desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    later = desk.download("canvas", ("ann", 1, 15), ("bob", 2, 15), file="shelf.py")
    desk.grade(later, out=weeks[1])
    files = (weeks[0] / "grades.csv", weeks[1] / "grades.csv", weeks[0].with_name("totals.csv"))
    desk.grade(desk.email("tpyo", 3, 2), "--add", out=weeks[0])
    assert all(b"tpyo" in file.read_bytes() for file in files)
    desk.grade("--withdraw", "tpyo", out=weeks[0])
    assert not any(b"tpyo" in file.read_bytes() for file in files)


def test_gradescopes_export_gives_totals_to_both_of_a_pair(desk, weeks):
    metadata = """submission_7:
  :submitters:
  - :name: Ann Example
    :email: ann@example.invalid
  - :name: Bob Example
    :email: bob@example.invalid
  :created_at: 2025-11-13 12:00:00.000000000 Z
"""
    export = desk.file("export/submission_metadata.yml", metadata).parent
    desk.file("export/submission_7/book.py", work(80))
    assert desk.grade(export, out=weeks[0]) == {"ann": 70, "bob": 70}
    totals = weeks[0].with_name("totals.csv").read_text(encoding="utf-8").splitlines()
    assert [line.rpartition(",")[2] for line in totals] == ["total", "70", "70"]


def test_a_key_that_is_taken_out_of_the_term_no_longer_holds(desk, weeks):
    desk.file("term/term.toml", f"design = 20\n{TERM}")
    desk.grade(desk.download("canvas", ("ann", 1, 1), ("bob", 2, 1)), out=weeks[0])
    assert "Design is 20%" in desk.said
    desk.file("term/term.toml", TERM)
    desk.file("term/adjust.csv", "student,points\n101,excused\n")
    desk.file("term/gradebook.csv", desk.gradebook("canvas").read_text(encoding="utf-8"))
    desk.grade(out=weeks[0])
    assert "Design is" not in desk.said
    assert "is excused" in desk.said
    assert "until [assignments.first] has a `column`" in desk.said
