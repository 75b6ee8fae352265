"""A general cause is named with the line to change, and only when it explains the failure."""

import re
from types import SimpleNamespace

import pytest

from coursekit.feedback.causes import finding
from coursekit.feedback.causes.facts import Cause
from coursekit.feedback.trace import Trace
from coursekit.syntax.index import Module

SHOW = 'return f"{self._title} ({self._genre.value})"'
BOOKS = "        self._books: list[Book] = []\n"
ADD = "self._books.append(book)"
FEE = "self._takings += late_fee(loan)"
LATE = "return self._days_over() > 0"

# The file, its edits, what must be said, and a part of the line that the student is sent to.
CAUSES = {
    "missing self": ("book.py", {"def show(self)": "def show()"}, "be `(self)`", "def show()"),
    "missing self before a parameter": (
        "shelf.py",
        {"def add(self, book": "def add(book"},
        "be `(self, book)`",
        "def add(",
    ),
    "stored under another name": (
        "desk.py",
        {FEE: "self._taking = late_fee(loan)"},
        "_charge stores self._taking, which nothing reads",
        "self._taking =",
    ),
    "missing self beside another object": (
        "book.py",
        {"def __eq__(self, other": "def __eq__(other"},
        "be `(self, other)`",
        "def __eq__",
    ),
    "method not called": (
        "book.py",
        {"self._calc_days()": "self._calc_days"},
        "Write `_calc_days()`",
        "return self._calc_days",
    ),
    "class kept in place of an object": (
        "shelf.py",
        {"random.Random() if": "random.Random if"},
        "add parentheses: `random.Random(...)`",
        "random.Random if",
    ),
    "class kept in place of a parameter": (
        "book.py",
        {"self._genre = genre": "self._genre = Genre"},
        "Did you mean `genre`",
        "= Genre",
    ),
    "None from append": (
        "shelf.py",
        {ADD: f"self._books = {ADD}"},
        "`append` changes the list itself",
        ADD,
    ),
    "no return": (
        "book.py",
        {SHOW: "text = self._title"},
        "Your `show` ended without reaching a `return`",
        "text = ",
    ),
    "error swallowed": (
        "book.py",
        {"raise TypeError(f": "try: genre.value\n            except: TypeError and (f"},
        "Name the one kind of error",
        "except:",
    ),
    "stored on the class": (
        "book.py",
        {"self._genre = genre": "Book._genre = genre"},
        "each new Book replaces it for all of them",
        "Book._genre = genre",
    ),
    "local variable": (
        "book.py",
        {"self._title = title": "_title = title"},
        "assign to `self._title`",
        " _title = title",
    ),
    "helper never called": (
        "shelf.py",
        {
            BOOKS: "",
            "    def add(": "    def _start(self):\n        self._books = []\n\n    def add(",
        },
        "`_start` would change self._books, but nothing calls it",
        "self._on_take = on_take",
    ),
    "not set in __init__": (
        "desk.py",
        {"        self._takings = 0\n": ""},
        "__init__ does not set self._takings",
        "def __init__",
    ),
    "parameter not stored": (
        "desk.py",
        {"        self._shelf = shelf\n": ""},
        "is given `shelf`, but does not store it",
        "def __init__",
    ),
    "local variable of another name": (
        "desk.py",
        {FEE: "total = self._takings + late_fee(loan)"},
        "only assigns to `total`",
        "total =",
    ),
    "flag": (
        "loan.py",
        {
            "self._kept = kept": "self._kept = kept\n        self._late = False\n"
            "        self._note()\n\n    def _note(self):\n        if self._kept:\n"
            "            self._late = True",
            LATE: "return self._late",
        },
        "nothing sets it back to False",
        "if self._kept:",
    ),
    "list of the class": (
        "shelf.py",
        {BOOKS: "", "    def __init__(": "    _books = []\n\n    def __init__("},
        "every Shelf shares that one list",
        "_books = []",
    ),
    "list of the module": (
        "shelf.py",
        {BOOKS: "        self._books = EMPTY\n", "class Shelf": "EMPTY = []\nclass Shelf"},
        "`EMPTY` is made only once",
        "self._books = EMPTY",
    ),
    "default argument": (
        "shelf.py",
        {BOOKS: "        self._books = books\n", "| None = None\n": "| None = None, books=[]\n"},
        "default argument of __init__",
        "def __init__",
    ),
    "enum compared": (
        "book.py",
        {"is Genre.ATLAS": '== "atlas"'},
        "such as `Genre.ATLAS`",
        '== "atlas"',
    ),
    "enum added": (
        "book.py",
        {SHOW: 'return self._title + " (" + self._genre + ")"'},
        "`self._genre.value`",
        "+ self._genre",
    ),
    "enum as key": (
        "book.py",
        {
            "return 21": "return DAYS.get(self.genre, 0)",
            "class Book": 'DAYS = {"novel": 21}\nclass Book',
        },
        "Look up `self.genre.value`",
        "DAYS.get",
    ),
    "second enum": (
        "book.py",
        {"class Book": "import enum\nclass Genre(enum.Enum):\n    ATLAS = 'atlas'\nclass Book"},
        "from stages.s01_book.genres import Genre",
        "class Genre",
    ),
    "defined twice": (
        "book.py",
        {"    def __eq__": "    def show(self):\n        return ''\n\n    def __eq__"},
        "`show` is defined twice",
        "def show(self):",
    ),
    "getter written": (
        "book.py",
        {"    @property\n    def title": "    def get_title"},
        "the task asks for `title`",
        "def get_title",
    ),
    "getter called": ("loan.py", {"book.days": "book.get_days()"}, "Write `.days`", "get_days"),
    "another object's property": (
        "loan.py",
        {"self._kept = kept": "self._kept = book.days = kept"},
        "Use the Book's own methods",
        "book.days = kept",
    ),
    "another object's attribute": (
        "shelf.py",
        {ADD: f"book._title = 'Mine'\n        {ADD}"},
        "Use the Book's own methods",
        "book._title =",
    ),
    "dropped sum": ("desk.py", {FEE: FEE.replace("+=", "+")}, "changes nothing", "_takings + "),
    "dropped answer": ("loan.py", {LATE: LATE[7:]}, "Write `return`", "_days_over() > 0"),
    "error not raised": (
        "book.py",
        {"raise TypeError": "TypeError"},
        "Write `raise`",
        "TypeError(f",
    ),
    "error with no parent": (
        "book.py",
        {"return 7": "raise Bad()", "class Book": "class Bad:\n    pass\nclass Book"},
        "not a kind of error",
        "class Bad",
    ),
    "error with the wrong parent": (
        "book.py",
        {
            "raise TypeError": "raise Bad",
            "class Book": 'class Bad(Exception):\n    """A kind of TypeError."""\nclass Book',
        },
        "`class Bad(TypeError):`",
        "class Bad",
    ),
}
# Each has the look of a cause, and fails for another reason.
BYSTANDERS = {
    "an unused attribute": (
        "book.py",
        {"self._title = title": "self._title = self._titles = title", "return 7": "return 8"},
    ),
    "a comparison about another member": (
        "book.py",
        {"is Genre.ATLAS:": 'is Genre.ATLAS or self._genre == "poetry":', "return 7": "return 8"},
    ),
    "a dropped value in another method": (
        "book.py",
        {"self._genre = genre": "self._genre = genre\n\n    def x(self): 1 + 1", "21": "20"},
    ),
    "a method that is passed on": (
        "book.py",
        {"return self._calc_days()": "work = self._calc_days\n        return work() + 1"},
    ),
    "a shared list that is never read": (
        "shelf.py",
        {
            ADD: f"{ADD}\n        LOG.append(book)",
            "class Shelf": "LOG = []\nclass Shelf",
            "== 0": "== 5",
        },
    ),
}


@pytest.fixture(scope="module")
def finished(copy_of):
    return copy_of(4, 4)


def check(space, file, edits):
    space.solve(1, 2, 3, 4)
    for old, new in edits.items():
        space.edit(file, old, new)
    return space.course("check", space.file(file).parent.name).said


@pytest.mark.parametrize(("file", "edits", "words", "code"), CAUSES.values(), ids=CAUSES)
def test_a_cause_is_named_with_the_line_to_change(finished, file, edits, words, code):
    said = check(finished, file, edits)
    assert words in " ".join(said.split()), said
    path, line = re.search(r"Next: edit (\S+):(\d+)", said).groups()
    assert code in finished.read(path).split("\n")[int(line) - 1], said
    assert "underscore" not in said


@pytest.mark.parametrize(("file", "edits"), BYSTANDERS.values(), ids=BYSTANDERS)
def test_nothing_is_added_when_the_failure_has_another_reason(finished, file, edits):
    said = check(finished, file, edits)
    assert re.search(r"It should be \w+\.\n\n", said), said


def test_a_recogniser_that_breaks_is_passed_over(monkeypatch):
    found = Cause("found", "It was found.")
    monkeypatch.setattr(finding, "GENERAL", [lambda facts: 1 / 0, lambda facts: found])
    stage = SimpleNamespace(tasks=())
    run = SimpleNamespace(error=ValueError(), stage=stage, units=[], trace=Trace(Module.of))
    assert finding.find_cause(run) is found
