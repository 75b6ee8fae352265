"""`course explain`: the story, and the data of its page."""

import json
import re
from itertools import combinations

import pytest

from coursekit.feedback.replay.objects import MOST_BOXES, Describer
from coursekit.feedback.replay.story import MOST_ROWS
from coursekit.student.explain import explain

ADD = "self._books.append(book)"
START = "self._books: list[Book] = []"


@pytest.fixture
def shelf(space):
    return space.solve(1, 2)


def replayed(space, stage="2"):
    course = space.load()
    explanation = explain(course, course.stage(stage))
    lines = [line.text for line in explanation.lines]
    assert len(lines) <= MOST_ROWS + 16
    assert max(map(len, lines)) < 80
    return "\n".join(lines), explanation


def data_of(page):
    return json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])


def test_the_story_gives_calls_changes_and_the_failure_that_check_gives(space):
    space.solve(1).edit("book.py", "return 7", "return 8")
    said = space.course("explain").stdout
    assert "book = Book('Rivers', Genre.ATLAS)\n" in said
    assert re.search(r"\d+\| return 8\n", said)
    assert "book._title = 'Rivers'" not in said, "The days do not depend on the title."
    assert "book._title = 'Rivers'" in space.course("explain", "--all").stdout
    assert "book._calc_days() returned 8" in said
    failure = "For an atlas, days was 8. It should be 7."
    assert failure in said
    assert failure in space.course("check").stdout
    assert "Next: " in said


def test_a_list_in_the_class_is_drawn_once_and_no_boxes_overlap(shelf):
    shelf.edit("shelf.py", START, "pass").append("shelf.py", "Shelf._books = []")
    story, explanation = replayed(shelf)
    assert "Shelf._books gained Book(" in story
    data = data_of(explanation.html())
    fullest = max((step["boxes"] for step in data["steps"]), key=len)
    boxes = [data["boxes"][each] for each in fullest]
    [kind] = (box for box in boxes if box["kind"] == "class")
    assert any(["(class)", kind["number"]] in box["rows"] for box in boxes)
    places = [(*data["spots"][str(box["number"])], 21 * len(box["rows"]) + 21) for box in boxes]
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(places, 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_an_early_step_that_made_the_wrong_value_is_kept_and_later_ones_are_folded(shelf):
    noise = "".join(f"\n        self.note_{n} = {n}" for n in range(60))
    shelf.edit("shelf.py", ADD, f"twice = [book, book]\n        self._books += twice{noise}")
    story, explanation = replayed(shelf)
    assert "| twice = [book, book]  → twice = [" in story
    assert "| self._books += twice" in story
    assert re.search(r"… \d+ more lines", story)
    assert "note_30" not in story
    steps = data_of(explanation.html())["steps"]
    assert 2 <= sum(step["isKey"] for step in steps) <= MOST_ROWS


def test_a_condition_that_raised_is_not_called_false(shelf):
    body = "\n        ".join(["try:", "  if 1 / 0:", "    pass", "except Exception:", "  pass"])
    story, _ = replayed(shelf.edit("shelf.py", ADD, body))
    assert "| if 1 / 0:  → an error" in story


def test_a_long_case_keeps_its_end(shelf):
    shelf.edit("shelf.py", ADD, "for n in range(3000):\n            pass\n        self.last = n")
    story, explanation = replayed(shelf)
    assert "its beginning is left out" in story
    assert "| self.last = n" in story
    assert "→ n = 2999" in story
    assert explanation.recording.reaches_the_end


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n            pass", "has not returned"),
        ("self.add(book)", "too long to follow"),
        ("import os; os._exit(1)", "ended the whole program"),
    ],
)
def test_an_accident_is_survived(shelf, body, words):
    shelf.configure(test_seconds=0.5).edit("shelf.py", ADD, body)
    assert words in replayed(shelf)[0]


def test_with_nothing_to_replay_it_says_why(space):
    assert "until that is written" in replayed(space, "1")[0]
    assert "Every test passes" in replayed(space.solve(1), "1")[0]
    story, explanation = replayed(space.append("book.py", "def broken(:"), "1")
    assert "cannot read book.py" in story
    assert "book.py:" in story.partition("Next:")[2]
    assert data_of(explanation.html())["steps"] == []


def test_no_line_of_a_borrowed_stage_is_shown(space):
    space.solve(2).edit("shelf.py", ADD, "type(book)(book.title, book.genre).days").course(
        "borrow", 1
    )
    story, explanation = replayed(space)
    assert ".days returned" in story
    assert "_calc_days" not in story + explanation.html()
    files = data_of(explanation.html())["files"]
    assert {name.rpartition("/")[0] for name in files} == {"stages/s02_shelf", "tests/s02_shelf"}


def test_a_hidden_test_is_not_replayed(space):
    hidden = space.solve(1).file("tests/s01_book/instructor/test_hidden.py")
    rule = "\n\n@pytest.mark.task(2)\ndef test_secret():\n    assert False, 'secret'\n"
    hidden.write_text(hidden.read_text("utf-8") + rule, "utf-8")
    story, explanation = replayed(space, "1")
    assert "kept for grading" in story
    assert "secret" not in (story + explanation.html()).lower()


def test_only_an_earlier_page_is_replaced(space):
    mine = space.file("mine.html")
    mine.write_text("<!doctype html>\nmine", "utf-8")
    assert space.course("explain", 1, "--html", mine).returncode == 2
    assert mine.read_text("utf-8").endswith("mine")
    for _ in range(2):
        assert space.course("explain", 1, "--html", "steps.html").returncode == 0


def test_describing_runs_no_code_and_cuts_an_endless_structure_short():
    ran = []

    class Trap:
        __module__ = "stages.trap"
        __getattribute__ = __repr__ = __len__ = __eq__ = lambda *_: ran.append(1)
        __dict__ = __class__ = property(__repr__)
        __slots__ = ("following", "unset")

    first = last = Trap()
    for _ in range(500):
        following = Trap()
        last.following = [first, following, *range(1000)]
        last = following
    describer = Describer(lambda module: module == "stages.trap")
    boxes = list(describer.boxes([describer.value(first)]))
    assert not ran
    assert len(boxes) == MOST_BOXES
    assert (boxes[1].size, boxes[1].rows[0], boxes[1].rows[-1]) == (1002, ("0", 0), ("1001", "999"))
