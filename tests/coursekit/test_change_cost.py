"""What a change request costs: the proof of our two designs, and what students and graders see."""

import json
import shutil

import pytest

from coursekit.model.files import write
from coursestaff.authoring import change_proof

from .harness import Workspace
from .sign_lab import GOOD, GOOD_AFTER, ONE_CLASS_AFTER, add_lab

DESIGNS = "tests/lab_signs/instructor/designs"


@pytest.fixture(scope="module")
def built(tiny, tmp_path_factory):
    root = shutil.copytree(tiny.root, tmp_path_factory.mktemp("signs") / "full")
    add_lab(root)
    done = Workspace(root).course("build")
    assert done.returncode == 0, done.said
    return root


def proof(full):
    course = full.load()
    return change_proof.problems(course, course.stage("signs"))


def test_a_change_that_hurts_one_class_is_proved(full):
    assert proof(full) == []


def test_a_release_has_our_counts_and_nothing_else_of_the_designs(full, tmp_path):
    full.course("release", tmp_path / "out", "--through", 1)
    none = {"functions": 0, "classes": 0, "tables": 0}
    one = none | {"functions": 1}
    assert json.loads((tmp_path / "out/tests/lab_signs/costs.json").read_bytes()) == {
        "version": 1,
        "one_class": {"edited": none | {"functions": 4, "classes": 1}, "added": one},
        "good": {"edited": one, "added": one},
    }
    assert not (tmp_path / "out" / DESIGNS).exists()


def test_each_design_must_pass_its_own_parts_and_no_more(full):
    write(full.file(f"{DESIGNS}/good_before/signs.py"), GOOD_AFTER)
    full.edit(f"{DESIGNS}/one_class_before/signs.py", '"["', '"("')
    full.edit(f"{DESIGNS}/one_class_after/signs.py", "upper", "lower")
    assert [problem.partition(".")[0] for problem in proof(full)] == [
        "The design good_before already passes the visible tests of part two",
        "The design one_class_before must pass task 1",
        "The design one_class_after must pass task 2",
    ]


@pytest.mark.parametrize(
    ("design", "text", "counts"),
    [
        ("one_class_after", ONE_CLASS_AFTER.replace("self.loud(word)", "word", 1), (3, 1)),
        ("good_before", GOOD.replace("word.join", "str(word).join"), (4, 2)),
    ],
    ids=["one class pays too little", "the good design pays too much"],
)
def test_the_good_design_must_edit_far_less(full, design, text, counts):
    write(full.file(f"{DESIGNS}/{design}/signs.py"), text)
    [problem] = proof(full)
    assert "{} in the one-class design, and {} in the good one".format(*counts) in problem


def test_verify_names_a_missing_design(full):
    shutil.rmtree(full.file(f"{DESIGNS}/good_before"))
    assert "designs/good_before/signs.py is missing" in full.course("verify", "signs").said
