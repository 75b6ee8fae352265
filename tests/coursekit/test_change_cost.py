"""What a change request costs: the proof of our two designs, and what students and graders see."""

import json
import shutil

import pytest

from coursekit.model.files import write
from coursekit.review.cost import change_of
from coursestaff.authoring import change_proof

from .harness import Workspace
from .marked_class import page_data
from .sign_lab import GOOD, GOOD_AFTER, ONE_CLASS, ONE_CLASS_AFTER, add_lab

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


def said(full, *command):
    return " ".join(full.course(*command, "signs").said.split())


def pass_part_one(full, text=ONE_CLASS):
    write(full.file("signs.py"), text)
    full.course("check", "signs")


def test_the_review_counts_only_a_finished_change_from_a_saved_first_part(full):
    assert "There is no such copy" in said(full, "review")
    pass_part_one(full)
    full.edit("signs.py", "return word", "return word.upper()")
    assert "is counted when the visible tests of both parts pass" in said(full, "review")

    write(full.file("signs.py"), ONE_CLASS_AFTER)
    review = said(full, "review")
    assert (
        "Edited: `Painter.plain`, `Painter.boxed`, `Painter.starred`, `Painter.quoted`." in review
    )
    assert "Your design: edited 4 functions and 1 class; added 1 function." in review
    assert "Ours with several classes: edited 1 function;" in review
    assert "4 functions in `Painter`" in review
    assert review.count("?") == 1
    assert "_Frame" not in review


def test_the_diagram_marks_edits_in_words(full):
    pass_part_one(full)
    assert "[edited]" not in said(full, "diagram")
    write(full.file("signs.py"), f"{ONE_CLASS_AFTER}\nclass Brush: ...\ndef dry(): ...")
    text = said(full, "diagram")
    full.course("diagram", "signs", "--out", "d.html")
    assert "paint, dry [added]" in text
    for marked in ("Painter [edited]", "Brush [added]", "plain(word) [edited]"):
        assert marked in text
        assert f"{marked}</text>" in full.read("d.html")


def test_one_class_that_took_the_change_easily_is_told_so(full):
    after = ONE_CLASS.replace("shape)(word)", "shape)(word.upper())")
    stage = full.load().stage("signs")
    told = change_of(stage, {"signs.py": ONE_CLASS}, {"signs.py": after}, finished=True)
    assert "your design was enough for this change" in " ".join(told.paragraphs)
    same = change_of(stage, {"signs.py": after}, {"signs.py": after}, finished=True)
    assert "no cost to count" in same.paragraphs[0]


def test_one_long_function_is_not_told_that_it_was_enough(full):
    before = "def paint(word):\n" + "    print(word)\n" * 30
    after = f"{before}    return word\n"
    stage = full.load().stage("signs")
    told = " ".join(
        change_of(stage, {"signs.py": before}, {"signs.py": after}, finished=True).paragraphs
    )
    assert ("`paint` is long" in told, "was enough" in told) == (True, False)


def test_graders_and_the_feedback_show_the_same_cost_and_it_earns_nothing(full):
    pass_part_one(full, ONE_CLASS.replace("plain", "zelda_plain"))
    write(full.file("signs.py"), ONE_CLASS_AFTER.replace("plain", "zelda_plain"))
    full.course("submit")
    full.hand_in("no_copy", signs=ONE_CLASS_AFTER)
    shutil.move(next(full.root.glob("*.zip")), full.inbox / "zelda.zip")
    assert [row["total"] for row in full.grade("--stages", "signs").values()] == ["100", "100"]

    full.course("mark", full.out)
    counted, uncounted = sorted(page_data(full.out, "me")["works"], key=lambda w: -len(w["cost"]))
    counts = "Your design: edited 4 functions and 1 class; added 1 function."
    assert counts in counted["cost"]
    assert "hidden_plain(word) [edited]" in counted["diagram"]
    assert "zelda" not in json.dumps(counted)
    assert "There is no such copy" in uncounted["cost"][0]
    assert "[edited]" not in uncounted["diagram"]
    assert counts in (full.out / "feedback/zelda.html").read_text("utf-8")
