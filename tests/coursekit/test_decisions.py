"""What staff decide is remembered, counts once, and reaches the upload."""

import json

import pytest

from .staffroom import POLICY, SYSTEMS

CLASS = (("ann", 100, 1), ("bob", 100, 12))
HEAD = "student,points,comment\n"


@pytest.fixture
def adjust(desk):
    """Grade with these files, each saved later than the last. Return Ann's and Bob's totals."""
    desk.grade(desk.download("folders", *CLASS))
    days = iter(range(1, 30))

    def adjust(*, do=desk.grade, **sheets):
        paths = [desk.file(f"{n}.csv", HEAD + rows, next(days)) for n, rows in sheets.items()]
        done = do(*(word for path in paths for word in ("--adjust", path)))
        return done if isinstance(done, str) else (done["ann"], done["bob"])

    return adjust


@pytest.mark.parametrize(
    ("name", "rows"),
    [("a", "ann,-1,y\nbob,-5,"), ("a (1)", "ANN,-1,y\nbob,-5,"), ("final", "ann,-1,x\nbob,-5,")],
)
def test_an_edited_file_replaces_itself_under_any_name(desk, adjust, name, rows):
    adjust(a="ann,-1,x\nbob,-20,")
    assert adjust(**{name: rows}) == (99, 95)
    assert '"bob" are replaced' in desk.said
    assert desk.grade("--adjust", desk.folder / "a.csv")["bob"] == 95


def test_a_file_and_its_copy_in_one_command_count_once(adjust):
    assert adjust(**{"a": "ann,-1,x", "a (1)": "ann,-2,y"}) == (98, 100)


def test_files_that_may_overlap_stop_the_run_unless_given_together(desk, adjust):
    adjust(a="ann,-1,x")
    assert adjust(b="bob,-2,y") == (99, 98)
    assert "might count twice" in adjust(c="ann,-3,z", do=desk.refusal)
    assert "might count twice" in adjust(b="bob,-2,y\nann,-1,moved", do=desk.refusal)
    assert adjust(a="ann,-1,x", c="ann,-3,z") == adjust(c="ann,-3,z") == (96, 98)


def test_an_emptied_file_clears_its_own_rows_and_a_new_empty_one_clears_all(adjust):
    adjust(a="ann,-1,x", b="bob,-2,y")
    assert adjust(a="") == adjust(a="") == (100, 98)
    assert adjust(empty="") == (100, 100)


def test_options_and_sheets_are_remembered_until_they_are_cleared(desk):
    roster = desk.file("roster.csv", "student,partner\nbob,cy\n")
    work = desk.handed_in("blackboard", *CLASS)
    desk.grade(*work, "--stages", 1, "--column", "Homework", "--roster", roster, *POLICY)
    work[-1].unlink()
    assert desk.grade(work[0]) == desk.upload() == {"ann": 100, "bob": 80, "cy": 80}
    assert desk.grade("--roster", "none") == desk.upload() == {"ann": 100, "bob": 80, "cy": 0}
    assert "Set to 0" in desk.said
    assert desk.grade("--gradebook", "none", "--due", "none") == {"ann": 100, "bob": 100}
    assert not (desk.out / "gradebook.csv").exists()


@pytest.mark.parametrize("lms", SYSTEMS)
def test_an_uploaded_grade_that_no_longer_stands_is_set_to_0_or_listed(desk, lms):
    desk.grade(*desk.handed_in(lms, *CLASS))
    excuse = desk.file("adjust.csv", f"{HEAD}bob,excused,")
    desk.grade("--withdraw", "ann", "--stages", 1, "--adjust", excuse)
    assert desk.upload() == {"ann": 0}
    assert "Baker" in desk.said.partition("an earlier upload had a grade for them")[2]


def test_an_uploaded_grade_that_has_lost_its_row_is_listed(desk):
    download, option, export = desk.handed_in("canvas", *CLASS)
    desk.grade(download, option, export)
    less = (line for line in export.read_text("utf-8").splitlines() if "Baker" not in line)
    desk.grade(option, desk.file("less.csv", "\n".join(less)))
    assert 'check it in the LMS: "bakerbob (102)"' in desk.said


@pytest.mark.parametrize("stages", [(), ("--stages", 1)], ids=["found", "given"])
def test_a_column_for_another_stage_is_questioned_once(desk, stages):
    given = (desk.download("canvas", *CLASS), *stages, "--gradebook")
    given += (desk.gradebook("canvas", title="Stage 2"),)
    assert "--yes" in desk.refusal(*given)
    assert desk.grade(*given, "--yes") == desk.grade()


@pytest.mark.parametrize(("lms", "charged"), [("canvas", 90), ("moodle", 80)])
def test_a_penalised_row_waits_until_it_is_said_who_charges(desk, lms, charged):
    assert desk.grade(*desk.handed_in(lms, *CLASS), *POLICY)["bob"] == charged
    assert (desk.upload(), "--penalty-by" in desk.said) == ({"ann": 100}, True)
    assert desk.grade("--penalty-by", "lms")["bob"] == charged
    assert desk.upload()["bob"] == 100
    desk.grade("--penalty-by", "course")
    assert desk.upload()["bob"] == charged


def test_a_due_date_that_is_the_deadline_extends_nothing(desk):
    roster = desk.file("roster.csv", "student,Due date\n101,2025-11-11\n102,2025-11-10\n")
    late = desk.download("canvas", ("ann", 100, 11), ("bob", 100, 11))
    assert desk.grade(late, *POLICY, "--roster", roster) == {"ann": 100, "bob": 90}


def test_moodles_extension_counts_and_its_draft_is_held(desk):
    download, option, export = desk.handed_in("moodle", ("ann", 90, 1), ("bob", 100, 12))
    extended = '"Submitted - Extension granted until: Tuesday, 11 November 2025, 11:59 PM"'
    text = export.read_text("utf-8").replace("Submitted for grading", "Draft (not submitted)", 1)
    sheet = desk.file("sheet.csv", text.replace("Submitted for grading", extended))
    desk.grade(download, option, sheet, *POLICY, "--penalty-by", "course")
    assert (desk.upload(), "as a draft" in desk.said) == ({"bob": 90}, True)
    desk.grade(option, export)
    assert desk.upload() == {"ann": 90, "bob": 80}


@pytest.mark.parametrize(("lms", "untimed"), [("canvas", 90), ("folders", 100)])
def test_times_count_the_days_until_they_are_cleared(desk, lms, untimed):
    times = desk.file("times.csv", "login,time\nbob,2025-11-13 09:00\nnobody,2025-11-13 09:00\n")
    assert desk.grade(*desk.handed_in(lms, *CLASS), *POLICY, "--times", times)["bob"] == 70
    assert 'are not used: "nobody"' in desk.said
    assert desk.grade()["bob"] == 70
    assert desk.grade("--times", "none")["bob"] == untimed


def test_a_command_that_is_refused_after_the_tests_changes_nothing(desk):
    before = desk.grade(*desk.handed_in("canvas", *CLASS))
    mark = {"student": "s", "stage": "s01_book", "code": "c", "levels": {}, "comments": []}
    marks = {"version": 1, "class": "x", "grader": "A", "saved": "2025-11-20", "marks": [mark]}
    given = ("--marks", desk.file("marks.json", json.dumps(marks)), *POLICY)
    given += ("--adjust", desk.file("adjust.csv", f"{HEAD}ann,-5,"))
    assert "another class" in desk.refusal(*given)
    assert desk.grade() == before


def test_a_sheet_of_the_latest_times_leaves_an_earlier_attempt_on_time(desk):
    first = desk.download("folders", ("ann", 74, 1), ("bob", 90, 1))
    second = desk.download("folders", ("ann", 100, 15), ("bob", 90, 1))
    third = desk.download("folders", ("ann", 100, 15), ("bob", 90, 1), ("cy", 1, 1))
    rows = "login,time\nann,2025-11-{} 09:00\nbob,2025-11-{} 09:00\n"
    old, new = (desk.file(f"{d}.csv", rows.format(d, b)) for d, b in ((10, 11), (15, 10)))
    assert desk.grade(first, *POLICY, "--times", old) == {"ann": 74, "bob": 80}
    assert desk.grade(second, "--times", new) == {"ann": 74, "bob": 90}
    assert desk.grade(third)["ann"] == desk.grade(first, "--times", old)["ann"] == 74
    assert desk.grade("--times", "none", "--times", new)["ann"] == 50
