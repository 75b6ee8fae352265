"""A folder keeps every attempt, and knows whose it is and which one counts."""

import json

import pytest

from coursekit.model.files import write
from coursekit.model.zips import zipped
from coursestaff.autograde.autograder import Autograder

from .staffroom import DAMAGED, POLICY, SYSTEMS, work

each_system = pytest.mark.parametrize("lms", SYSTEMS)


@each_system
def test_a_correction_outlives_a_regrade_and_damaged_work(desk, lms):
    first = desk.handed_in(lms, ("ann", 51, 5), ("bob", 100, 5))
    desk.grade(*first, "--stages", 1)
    assert desk.grade(desk.email("ann", 100, 6), "--add") == {"ann": 100, "bob": 100, "cy": 0}
    assert "from 51 to 100" in desk.said
    desk.grade(*desk.handed_in(lms, ("ann", 51, 5), ("bob", DAMAGED, 7)))
    assert "is not what counts" in desk.said
    assert desk.upload() == {"ann": 100, "bob": 100}
    assert "A later attempt could not be graded" in desk.rows()[1]["notes"]
    assert desk.grade("--withdraw", desk.attempt("ann", "counts"))["ann"] == 51


@pytest.mark.parametrize("lms", SYSTEMS[:-1])
def test_late_work_never_lowers_a_grade_and_the_same_work_keeps_its_time(desk, lms):
    on_time = desk.handed_in(lms, ("ann", 80, 9), ("bob", 80, 9), ("cy", 20, 9))
    late = desk.handed_in(lms, ("ann", 80, 11), ("bob", 85, 11), ("cy", 90, 11))
    desk.grade(*late, "--stages", 1, *POLICY)
    assert desk.grade(*on_time) == {"ann": 80, "bob": 80, "cy": 80}
    assert [row["s01_book"] for row in desk.rows()] == ["80", "80", "90"]


def test_the_best_attempt_counts_only_if_asked(desk):
    attempts = desk.download("blackboard", ("ann", 90, 1), ("ann", 40, 2), ("bob", 5, 2))
    assert desk.grade(attempts)["ann"] == 40
    assert desk.grade("--counts", "best")["ann"] == desk.grade(attempts)["ann"] == 90


def test_a_correction_keeps_the_lateness_and_gives_way_to_the_students_next_attempt(desk):
    desk.grade(desk.download("blackboard", ("ann", 30, 11), ("bob", 5, 1)), *POLICY)
    assert desk.grade(desk.email("ann", 60, 12), "--add")["ann"] == 50
    assert desk.grade(desk.download("blackboard", ("ann", 100, 13)))["ann"] == 70


@each_system
def test_emailed_work_goes_to_its_student_by_login_or_name(desk, lms):
    adjust = desk.file("adjust.csv", "student,points\nCy Cole,5\n")
    desk.grade(*desk.handed_in(lms, ("ann", 10, 1), ("bob", 10, 1)), "--adjust", adjust)
    keys = {row["student"] for row in desk.rows()}
    desk.grade(desk.email("Able, ANN", 70, 2), "--add")
    totals = desk.grade(desk.file("book.py", work(60), 2), "--student", "cy")
    assert totals == desk.upload() == {"ann": 70, "bob": 10, "cy": 65}
    assert {row["student"] for row in desk.rows()} == keys


@pytest.mark.parametrize("inside", [False, True], ids=["alone", "in a folder"])
def test_a_zip_with_nobodys_name_needs_an_owner(desk, inside):
    desk.grade(desk.download("folders", ("ann", 10, 1), ("bob", 10, 1)))
    for login, score in (("ann", 70), ("cy", 80)):
        content = zipped([("stages/s01_book/book.py", work(score).encode())])
        sent = desk.file(f"{login}/submission.zip", content)
        assert "Whose is" in desk.refusal(sent.parent if inside else sent)
        desk.grade(sent, "--student", login)
    assert desk.totals() == {"ann": 70, "bob": 10, "cy": 80}
    assert 'New students (1): "cy".' in desk.said


def test_two_zips_of_a_folder_with_one_name_are_not_taken_for_one_student(desk):
    desk.grade(desk.download("folders", ("ann", 10, 1), ("bob", 10, 1)))
    one, two = (zipped([("my course/book.py", work(score).encode())]) for score in (1, 2))
    desk.grade(desk.file("one.zip", one), "--add")
    assert "Whose is" in desk.refusal(desk.file("two.zip", two), "--add")


def test_a_name_that_two_students_have_is_no_owner(desk):
    for name in ("twin_1_11_book.py", "twin_2_12_book.py"):
        twins = desk.file(f"in/{name}", work(10)).parent
    desk.grade(twins)
    fix = desk.file("book.py", work(90), 2)
    assert '"twin (1)" or "twin (2)"' in desk.refusal(fix, "--student", "twin")
    assert desk.grade(fix, "--student", 2) == {"twin (1)": 10, "twin (2)": 90}


def test_work_added_under_a_wrong_name_leaves_nobody_behind(desk):
    desk.grade(desk.download("folders", ("ann", 10, 1), ("bob", 10, 1)))
    desk.grade(desk.email("typo", 90, 2), "--add")
    assert desk.grade("--withdraw", "typo") == {"ann": 10, "bob": 10}
    assert desk.grade("--restore", desk.attempt("typo", "withdrawn"))["typo"] == 90
    assert "has no attempt here" in desk.refusal("--withdraw", "a0000000")


def test_folders_are_matched_by_login_after_the_assignments_name(desk):
    for name, score in {"di-lee": 1, "dilee": 2, "IŞIK": 3}.items():
        clones = desk.file(f"in/book-{name}/book.py", work(score)).parents[1]
    roster = desk.file("roster.csv", "student,login\nOne,di-lee\nTwo,dilee\nThree,Işık\n")
    adjust = desk.file("adjust.csv", "student,points\nOne,10\nTwo,20\nThree,30\n")
    totals = desk.grade(clones, "--roster", roster, "--adjust", adjust)
    assert totals == {"book-di-lee": 11, "book-dilee": 22, "book-IŞIK": 33}


def test_a_row_with_one_students_name_and_anothers_login_is_not_applied(desk):
    roster = desk.file("roster.csv", "student,login,extension\nAnn Able,bob,5\n")
    adjust = desk.file("adjust.csv", "student,login,points\nAnn Able,bob,-20\n")
    work = desk.handed_in("blackboard", ("ann", 50, 11), ("bob", 50, 11), ("cy", 50, 1))
    totals = desk.grade(*work, *POLICY, "--roster", roster, "--adjust", adjust)
    assert (totals, desk.upload()) == ({"ann": 40, "bob": 40, "cy": 50}, {"cy": 50})
    assert 'row for "Ann Able" is not used' in desk.said


def test_only_the_stages_that_the_class_has_started_count(desk):
    desk.grade(*desk.handed_in("canvas", ("ann", 100, 1), ("bob", 50, 1)))
    keen = desk.email("cy", 80, 2)
    desk.file(f"{keen.name}/cy/shelf.py", work(30))
    desk.grade(keen, "--add")
    assert desk.upload() == {"ann": 100, "bob": 50, "cy": 80}
    desk.grade("--stages", "1-2")
    assert desk.upload() == {"ann": 50, "bob": 25, "cy": 55}


@pytest.mark.parametrize("stages", [(), ("--stages", 1)], ids=["found", "given"])
def test_next_weeks_download_needs_a_folder_of_its_own(desk, stages):
    desk.grade(desk.download("canvas", ("ann", 100, 1), ("bob", 50, 1)), *stages)
    following = desk.download("canvas", ("ann", 1, 8), ("bob", 2, 8), file="shelf.py")
    assert "Give --out a new folder" in desk.refusal(following, "--stages", 2)
    assert "Give --out a new folder" in desk.refusal(following)


def test_a_stopped_run_keeps_what_it_was_given_and_leaves_no_upload(desk, monkeypatch):
    desk.grade(*desk.handed_in("canvas", ("ann", 10, 1), ("bob", 10, 1)))

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Autograder, "grades", stop)
        assert desk.run("grade", desk.email("ann", 90, 2), "--add", "--out", desk.out) == 130
    assert not {"gradebook.csv", "feedback-upload.zip"} & {p.name for p in desk.out.iterdir()}
    desk.grade()
    assert (desk.upload(), "from 10 to 90" in desk.said) == ({"ann": 90, "bob": 10}, True)


def as_version_1(out):
    """Leave what the last release without a ledger would have left of a folder."""
    gradebook = json.loads((out / "ledger.json").read_bytes())["gradebook"]
    policy = {"version": 1, "late": {}, "roster": [], "gradebook": gradebook}
    write(out / "policy.json", json.dumps(policy))
    for name in ("ledger.json", "attempts.csv", "standings.json"):
        (out / name).unlink()


def test_an_upgraded_folder_keeps_its_correction_and_takes_later_work(desk):
    download, *export = desk.handed_in("canvas", ("ann", 10, 1), ("bob", 10, 1))
    desk.grade(download, *export)
    desk.grade(desk.email("ann", 90, 2), "--add")
    as_version_1(desk.out)
    assert desk.grade(download) == {"ann": 90, "bob": 10, "cy": 0}
    as_version_1(desk.out)
    later = desk.download("canvas", ("bob", 50, 3), ("cy", 60, 3))
    assert desk.grade(later, "--add") == {"ann": 90, "bob": 50, "cy": 60}


def test_a_folder_that_has_lost_its_ledger_is_not_taken_for_an_old_one(desk):
    desk.grade(desk.download("folders", ("ann", 10, 1), ("bob", 10, 1)))
    (desk.out / "ledger.json").unlink()
    assert "ledger.json is missing" in desk.refusal()
