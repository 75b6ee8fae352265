"""A stage that is held keeps its grade out of the uploads, until the instructor decides."""

import pytest

from coursestaff.handback.class_list import actions
from coursestaff.ledger.stored import read_results

ANN, BOB = ("ann", "40 # held", 2), ("bob", 60, 2)


def grade(desk, *attempts, options=()):
    desk.grade(*desk.handed_in("canvas", *attempts), "--stages", 1, *options)
    return desk.upload()


def test_staff_read_the_reason_and_the_student_only_that_it_is_not_final(desk):
    assert grade(desk, ANN, BOB) == {"bob": 60}
    ann = read_results(desk.out / "results.json").students[0]
    [action] = map(str, actions(ann))
    assert "A secret." in action and "--adjust" in action
    assert "A secret." in (desk.out / "report.html").read_text("utf-8")
    assert "secret" not in repr(ann.for_student())
    assert ann.for_student().pending == ("This grade is not final.",)


@pytest.mark.parametrize(
    ("row", "uploaded"), [("ann,0,1", 40), ("ann,60,1", 100), ("ann,5,", None), ("bob,0,1", None)]
)
def test_only_an_adjustment_of_that_stage_settles_it(desk, row, uploaded):
    sheet = desk.file("adjust.csv", f"student,points,stage\n{row}\n")
    attempts = desk.handed_in("blackboard", ANN, BOB)
    desk.grade(*attempts, "--stages", 1, "--adjust", sheet)
    assert desk.upload().get("ann") == uploaded
    ann = read_results(desk.out / "results.json").students[0]
    assert bool(actions(ann)) == (uploaded is None)


def test_new_work_settles_it(desk):
    grade(desk, ANN, BOB)
    assert grade(desk, ("ann", 30, 3), BOB) == {"ann": 30, "bob": 60}


@pytest.mark.parametrize(("other", "uploaded"), [(70, None), (100, 100)])
def test_held_work_that_was_passed_over_holds_a_grade_that_it_could_beat(desk, other, uploaded):
    grade(desk, ("ann", other, 1), BOB, options=("--counts", "best"))
    assert grade(desk, ANN, BOB).get("ann") == uploaded


def test_a_partners_held_work_holds_both_grades(desk):
    roster = desk.file("roster.csv", "student,partner\nann,bob\nbob,\n")
    attempts = desk.handed_in("blackboard", ANN, BOB, ("cy", 50, 2))
    desk.grade(*attempts, "--stages", 1, "--roster", roster)
    assert desk.upload() == {"cy": 50}
