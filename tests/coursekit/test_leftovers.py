"""A test that fails only after other tests says so, and names what the code kept."""

import json
import sys
from importlib import import_module

import pytest

from coursekit import loader
from coursekit.model.files import write

ALONE = "passes when it is run alone"
MADE = "self._books: list[Book] = []"
CLASS = '"""Books in the order in which they were added."""'
KEPT = {
    "class": ([(MADE, "pass"), (CLASS, f"{CLASS}\n    _books = []")], "_books`", "_books = []"),
    "default": (
        [(MADE, "self._books = books"), ("= None\n    )", "= None, books=[]\n    )")],
        "default",
        "def __init__(",
    ),
    "global": (
        [
            ("class Shelf:", 'STEP = {"size": 0}\n\n\nclass Shelf:'),
            ("return len(self._books)", 'return len(self._books) + STEP["size"]'),
            ("book = self._books.pop(0)", 'book = self._books.pop(0)\n        STEP["size"] = 1'),
        ],
        "`STEP`",
        'STEP["size"] = 1',
    ),
    "class attribute": (
        [
            ("return len(self._books)", 'return len(self._books) + getattr(self, "_gap", 0)'),
            ("book = self._books.pop(0)", "book = self._books.pop(0)\n        Shelf._gap = 1"),
        ],
        "`Shelf._gap`",
        "Shelf._gap = 1",
    ),
}


def shelf_with(space, edits):
    space.solve(1, 2)
    for old, new in edits:
        space.edit("shelf.py", old, new)
    return space


@pytest.mark.parametrize(("edits", "name", "line"), KEPT.values(), ids=KEPT)
def test_the_report_names_what_was_kept_and_points_at_it(space, edits, name, line):
    said = shelf_with(space, edits).course("check", 2).stdout
    number = space.read("shelf.py").partition(line)[0].count("\n") + 1
    assert "from one test to the next" in said
    assert name in said
    assert f"Next: edit stages/s02_shelf/shelf.py:{number}" in said


def test_plain_pytest_says_so_too(space):
    said = shelf_with(space, KEPT["global"][0]).pytest("tests/s02_shelf").stdout
    assert ALONE in said
    assert "`STEP`" in said


def test_every_rule_that_fails_in_this_way_says_so_and_still_costs_its_points(space):
    [stage] = shelf_with(space, KEPT["class"][0]).scores(2)
    failed = [test for test in stage["tests"] if test["status"] == "failed"]
    assert len([test for test in failed if ALONE in test["message"]]) == 2
    assert stage["score"] < 100


def test_state_that_cannot_be_seen_is_still_reported(space):
    edits = [
        ("class Shelf:", "import functools\nnew_list = functools.cache(list)\n\n\nclass Shelf:"),
        (MADE, "self._books = new_list()"),
    ]
    space = shelf_with(space, edits)
    assert ALONE in space.pytest("tests/s02_shelf", "-k", "counts or suggestion or order").stdout


def test_a_test_that_fails_alone_too_gives_what_it_finds_then(space):
    said = shelf_with(space, KEPT["class"][0]).course("check", 2).stdout
    assert "fails in another way:\n    The sizes were [3, 3]." in said


def test_a_fault_of_the_test_itself_is_not_blamed_on_harmless_state(space):
    edits = [
        (CLASS, f"{CLASS}\n    made = 0"),
        (MADE, f"{MADE}\n        Shelf.made += 1"),
        ("pop(0)", "pop()"),
    ]
    said = shelf_with(space, edits).course("check", 2).stdout
    assert "The titles were" in said
    assert "run alone" not in said


def test_grading_says_so_to_the_student_and_of_a_hidden_test_to_staff(room, answers):
    shelf = answers["shelf"]
    for old, new in KEPT["class"][0]:
        shelf = shelf.replace(old, new)
    room.hand_in("a", book=answers["book"], shelf=shelf)
    room.grade("--stages", "2")
    [student] = json.loads((room.out / "results.json").read_bytes())["students"]
    failures = student["stages"][0]["failures"]
    assert any(ALONE in each["message"] for each in failures if not each["hidden"])
    [hidden] = (each for each in failures if each["hidden"])
    assert ("run alone" in hidden["staff_message"], hidden["message"]) == (True, "")


def test_a_fresh_import_has_new_state_and_is_not_compiled_again(tmp_path, monkeypatch):
    rewritten = []

    def rewrite(tree, module):
        rewritten.append(module.__name__)
        module.added = "by the rewrite"

    def kept(name):
        return import_module(f"stages.s01_box.{name}").KEPT

    for name in ("early", "late"):
        write(tmp_path / f"{name}.py", "KEPT = [added]")
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    before = loader._take_modules(["stages"])
    try:
        loader.serve({"s01_box": tmp_path}, rewrite)
        kept("early").append("by a test")
        with loader.imported_afresh("no_suite"):
            assert kept("early") == kept("late") == ["by the rewrite"]
        assert kept("early") == ["by the rewrite", "by a test"]
        kept("late")  # This copy lasts, so the rewrite has to know of it.
    finally:
        loader._take_modules(["stages"])
        sys.modules.update(before)
    assert [name.rpartition(".")[2] for name in rewritten] == ["early", "late", "late"]
