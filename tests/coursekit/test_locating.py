"""The place comes from what the code did, and the report says when it is not sure."""

import json
import re

import pytest

SHELF = """
import random

class Shelf:
    def __init__(self, rng=None, on_take=None):
        self.books, self.count = [], 0
        self.rng, self.on_take = rng or random.Random(), on_take

    def __len__(self):
        return self.count

    @property
    def is_empty(self):
        return self._holds_at_most(0)

    def _holds_at_most(self, most):
        return len(self) <= most

    def add(self, book):
        self.books.append(book)
        self.count += 1

    def take(self):
        book = self.books.pop(0)
        self.count -= 1
        if self.on_take:
            self.on_take(book)
        return book

    def take_many(self, count):
        return [self.take() for _ in range(count)]

    def suggest(self):
        return self.rng.choice(self.books)
"""


@pytest.fixture
def shelf(copy_of):
    """A release with no reference, and a right answer in a style of its own."""
    space = copy_of(2).solve(1)
    space.file("shelf.py").write_text(SHELF, encoding="utf-8")
    return space


def place(space, said):
    """Return the text of the line that the report names first, and its function."""
    found = re.search(r"Next: \D*stages/\S+:(\d+), in ([\w.]*\w)", said)
    assert found, said
    line, function = found.groups()
    return space.read("shelf.py").split("\n")[int(line) - 1].strip(), function


@pytest.mark.parametrize(
    ("old", "new", "function"),
    [
        ("self.count += 1", "self.count += 2", "add"),
        ("return len(self) <= most", "return len(self) > most", "_holds_at_most"),
        ("book = self.books.pop(0)", "book = self.books.pop(-1)", "take"),
    ],
    ids=["the writer, not the reader", "the helper, not its caller", "a wrong value"],
)
def test_the_faulty_line_is_named_by_both_commands(shelf, old, new, function):
    shelf.edit("shelf.py", old, new)
    for done in (shelf.course("check", 2), shelf.pytest("tests/s02_shelf")):
        assert place(shelf, done.said) == (new, function), done.said


def test_a_function_is_named_without_a_line_when_no_line_is_singled_out(shelf):
    shelf.edit("shelf.py", "self.rng.choice(self.books)", "self.rng.choice([self.take()])")
    said = shelf.course("check", 2).said
    function, line = re.search(r"Next: edit (\w+), which starts at \S+:(\d+)\.", said).groups()
    assert function == "suggest"
    assert shelf.read("shelf.py").split("\n")[int(line) - 1].strip() == "def suggest(self):"


def test_a_forgotten_step_is_put_down_to_its_function_and_to_no_line(shelf):
    shelf.edit("shelf.py", "        self.count += 1\n", "")
    said = shelf.course("check", 2).said
    assert "Next: edit add, which starts at" in said, said


def test_a_wrong_value_is_followed_through_a_global_to_its_helper(shelf):
    shelf.append("shelf.py", "step = 0\n\ndef set_step():\n    global step\n    step = 2\n")
    shelf.edit("shelf.py", "self.count += 1", "set_step()\n        self.count += step")
    assert place(shelf, shelf.course("check", 2).said) == ("step = 2", "set_step")


def test_the_pointer_stays_at_the_line_that_the_message_is_about(shelf):
    shelf.edit("shelf.py", "self.count -= 1", "self.count -= 1\n        raise SystemExit")
    assert place(shelf, shelf.course("check", 2).said) == ("raise SystemExit", "take")


def test_an_experiment_ends_although_a_bare_except_is_in_its_loop(shelf):
    retrying = """while True:
            try:
                self.books.append(book)
                break
            except:
                pass"""
    shelf.edit("shelf.py", "self.books.append(book)", retrying)
    shelf.edit("shelf.py", "self.count += 1", "self.count += 2")
    assert place(shelf, shelf.course("check", 2).said) == ("self.count += 2", "add")


def test_experiments_change_no_verdict_and_no_file(shelf):
    before = shelf.edit("shelf.py", "self.count += 1", "self.count += 2").read("shelf.py")
    [stage] = shelf.scores(2)
    assert "failed" in {test["status"] for test in stage["tests"]}
    assert shelf.read("shelf.py") == before


def test_code_that_writes_files_is_never_run_in_a_changed_form(shelf, tmp_path):
    log = tmp_path / "log"
    shelf.edit(
        "shelf.py", "self.count += 1", f"self.count += 2; print(7, file=open({str(log)!r}, 'a'))"
    )
    shelf.course("check", 2)
    assert set(log.read_text("utf-8").split()) == {"7"}


def test_a_feedback_page_and_the_report_use_the_place_of_check(room, answers):
    wrong = SHELF.replace("self.count += 1", "self.count += 2")
    room.hand_in("a", book=answers["book"], shelf=wrong)
    room.grade("--stages", "2")
    line = wrong.split("\n").index("        self.count += 2") + 1
    [student] = json.loads((room.out / "results.json").read_bytes())["students"]
    first = student["stages"][0]["failures"][0]
    assert (first["where"], first["function"]) == (f"stages/s02_shelf/shelf.py:{line}", "add")
    assert f"shelf.py:{line}</code></a>, in add" in (room.out / "feedback/a.html").read_text(
        "utf-8"
    )
    marked = re.findall(r"<mark>(\D.*?)</mark>", (room.out / "report.html").read_text("utf-8"))
    assert [text.strip() for text in marked] == ["self.count += 2"]


def test_what_was_printed_is_shown_although_its_test_passed(space):
    space.solve(1).append("book.py", "print('at import')")
    space.edit("book.py", "self._title = title", "self._title = title; print('making', title)")
    said = space.course("check", 1).said
    assert "as it was imported:\n    at import" in said
    assert "    making " in said


@pytest.mark.parametrize("typed", ["shelf.py", "Shelf.PY", "stages\\s02_shelf\\mine.py"])
def test_a_file_names_its_stage(space, typed):
    assert space.scores(typed)[0]["stage"] == "s02_shelf"
