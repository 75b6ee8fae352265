"""A lab that starts from an empty file, has several pages, and ends with a change request."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from coursekit.browser import uploads
from coursekit.handin.answers import AnswerFinder
from coursekit.handin.formats import in_memory
from coursekit.model import first_part
from coursekit.site import contents
from coursestaff.ledger.out_folder import read_folder

from .harness import Workspace

STAMP = """class Stamp:
    def __init__(self, worth):
        self.worth = worth

    def cancel(self):
        self.worth = 0
"""
BEFORE = f"{STAMP}\n\ndef price(kind):\n    return 2\n"
AFTER = BEFORE.replace("return 2", "return 2 if kind == 'letter' else 9")


@pytest.fixture(scope="module")
def built(tiny, tmp_path_factory):
    root = shutil.copytree(tiny.root, tmp_path_factory.mktemp("lab") / "full")
    shutil.copytree(Path(__file__).with_name("tiny_lab"), root, dirs_exist_ok=True)
    assert Workspace(root).course("build").returncode == 0
    return root


def writing(space, text):
    space.file("post.py").write_text(text, encoding="utf-8")
    return space


def saved(space):
    return first_part.saved(space.load().stage("post"))


def test_each_task_and_criterion_finds_its_page(full):
    lab = full.source.stage("post")
    pages = ["lab_post.md", "lab_post_prices.md", "lab_post_change.md"]
    assert [lab.page_of(task).name for task in lab.tasks] == pages
    assert "(lab_post_prices.md#one-way-in)" in full.read("docs/.generated/lab_post.md")
    menu = full.read("mkdocs.yml")
    assert menu.index("stages/lab_post.md") < menu.index(pages[1]) < menu.index("stages/s02")
    assert pages[2] not in menu
    assert lab.change_page.read_text("utf-8").startswith("---\nsearch:\n  exclude: true\n---\n")
    assert full.course("build", "--check").returncode == 0


def test_an_empty_file_is_to_do_task_by_task(full):
    tests = full.scores("post")[0]["tests"]
    assert [(test["status"], test["message"].split("\n")[0]) for test in tests] == [
        ("todo", "There is no class `Stamp` yet."),
        ("todo", "There is no function `price` yet."),
    ]
    assert "Next: edit stages/lab_post/post.py:3." in full.course("check", "post").said
    assert "There is no class `Stamp` yet." in full.course("hint", "post").said
    assert "There is no class `Stamp` yet." in full.pytest("tests/lab_post").said
    assert writing(full, STAMP).scores("post")[0]["score"] == 40


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("class Stamp", "class stamp", "todo", "post.py has `stamp`. Names must match"),
        ("def cancel", "def use", "todo", "`Stamp` has no method `cancel` yet.\nWrite"),
        ("def cancel", "def cancle", "todo", "It has `cancle`."),
        ("self.worth", "self._worth", "todo", "no attribute or property `worth` yet.\nAdd"),
        ("self.worth = worth", "worth = worth", "failed", "has no `worth`"),
        (STAMP, "if False:\n    class Stamp: ...", "todo", "`class Stamp` is indented"),
    ],
)
def test_a_slip_in_a_new_class_is_named(full, old, new, status, words):
    first = writing(full, STAMP.replace(old, new)).scores("post")[0]["tests"][0]
    assert first["status"] == status
    assert words in first["message"]


def test_part_two_opens_once_and_stays_open(full):
    writing(full, STAMP)
    for said in (
        full.course("check", "post").said,
        full.course("check", "post", "--json").said,
        full.course("explain", "post").said,
        full.pytest("tests/lab_post", "-v").said,
    ):
        assert "price" in said and "zeppelin" not in said
    assert saved(full) is None
    assert "to open part two, run `course check post`" in writing(full, BEFORE).pytest().said
    said = full.course("check", "post").said
    assert said.endswith("Next: read docs/stages/lab_post_change.md.\n")
    assert "A zeppelin costs nine" in full.course("check", "post").said
    assert writing(full, AFTER.replace("Stamp", "Broken")).scores("post")[0]["score"] == 60
    assert writing(full, AFTER).scores("post")[0]["score"] == 100
    assert saved(full) == {"post.py": BEFORE}
    full.course("reset", "post")
    assert "locked" in full.course("check", "post").said


def test_work_that_has_the_change_already_is_not_kept_as_a_first_part(full):
    assert writing(full, AFTER).scores("post")[0]["score"] == 100
    assert saved(full) is None
    assert writing(full, AFTER.replace("Stamp", "Broken")).scores("post")[0]["score"] == 60


def test_the_copy_is_handed_in_and_is_not_an_answer(full):
    writing(full, BEFORE).course("check", "post")
    writing(full, AFTER).course("submit")
    content = full.file("submission.zip").read_bytes()
    work = AnswerFinder(full.source).take([in_memory("submission.zip", content)])
    assert (work.files, work.notes, work.flags) == ({"lab_post/post.py": AFTER}, [], [])
    files, notes = uploads.take(full.source, "submission.zip", content)
    assert "stages/lab_post/first_part.json" in files and not notes

    full.hand_in("without", post=AFTER)
    full.hand_in("empty", post="import math\n")
    with zipfile.ZipFile(full.file("submission.zip")) as archive:
        archive.extractall(next(full.root.parent.rglob("without")).with_name("with"))
    rows = full.grade("--stages", "post")
    assert [rows[name]["total"] for name in ("with", "without", "empty")] == ["100", "100", "0"]
    [kept] = full.root.parent.rglob("attempts/*/lab_post/first_part.json")
    lab = full.source.stage("post")
    assert first_part.among(lab, read_folder(kept.parents[1])) == {"post.py": BEFORE}
    assert "no class `Stamp` yet" in (kept.parents[3] / "results.json").read_text("utf-8")


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 9}', '{"version": 1, "files": {"../a": ""}}']
)
def test_a_damaged_copy_counts_as_none(full, text):
    assert first_part.among(full.source.stage("post"), {"lab_post/first_part.json": text}) is None


def test_a_release_holds_the_change_back_until_it_is_handed_out(full, tmp_path):
    out = tmp_path / "students"
    said = full.course("release", out, "--through", 1, "--hold-back", "post").said
    assert "--stages post --tasks 1-2" in said
    full.course("release", out, "--through", 3, "--solutions-through", 2)
    student = Workspace(shutil.copytree(out, tmp_path / "mine"))
    for path, content in student.snapshot().items():
        assert b"zeppelin" not in content and b"lab_post_change" not in content, path
    assert "free_letters" in student.read("tests/lab_post/causes.py")
    catalogue = contents._catalogue(student.load(), contents.handed_out(student.load()), [])
    assert "change" not in json.dumps(catalogue["stages"][1]["tasks"])
    checked = writing(student, BEFORE).course("check", "post")
    assert checked.returncode == 0 and "Part two comes later" in checked.said

    full.course("release", out, "--through", 3, "--hand-out", "post")
    assert student.course("update", out).returncode == 0
    assert "docs/stages/lab_post_change.md" in student.course("check", "post").said
    assert writing(student, AFTER).scores("post")[0]["score"] == 90
    assert saved(student) == {"post.py": BEFORE}


def test_only_a_second_part_can_be_held_back(full, tmp_path):
    said = full.course("release", tmp_path / "out", "--through", 1, "--hold-back", 1).said
    assert "no second part to hold back in stage 1" in said
