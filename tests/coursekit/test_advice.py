"""Advice names the true cause of a slip, and sends the student to the function at fault."""

import inspect
import re
from dataclasses import replace

import pytest

from coursekit.feedback.evidence import Evidence
from coursekit.feedback.messages import describe
from coursekit.student.checking import check
from coursekit.syntax.index import Module

# The file, the right text, the slip, what must be said, and what must not.
SLIPS = {
    "no classmethod": ("loan.py", "    @classmethod\n", "", "needs `@classmethod`", "object first"),
    "raise NotImplemented": (
        "book.py",
        "return NotImplemented",
        "raise NotImplemented",
        "Write `return NotImplemented`",
        "NotImplementedError",
    ),
    "method in a method": (
        "book.py",
        "    def show(self)",
        "    def other(self):\n      def show(self)",
        "Indent it exactly",
        "misspelled",
    ),
    "no import": (
        "shelf.py",
        "random.Random() if",
        "secrets.SystemRandom() if",
        "`import secrets`",
        "write `self.",
    ),
    "optional callback": (
        "shelf.py",
        "if self._on_take is not None:",
        "if True:",
        "`self._on_take` is None here",
        "hide",
    ),
    "optional argument": (
        "shelf.py",
        "random.Random() if rng is None else rng",
        "rng",
        "`self._rng` is None here",
        "`return`",
    ),
    "listener given nothing": (
        "desk.py",
        "listener(book)",
        "listener()",
        "TypeError",
        "a class here",
    ),
    "listener called": (
        "member.py",
        "(self._count)",
        "(self._count())",
        "leave them off",
        "a class here",
    ),
    "wrong object": (
        "desk.py",
        "Loan(book, kept)",
        "Loan(self._shelf, kept)",
        "wrong kind of object",
        "misspelled",
    ),
    "earlier method not called": (
        "desk.py",
        "self._shelf.add(book)",
        "book.show > 0",
        "Write `show()`",
        "@property",
    ),
    "inner function with self": (
        "desk.py",
        "def tell(listener",
        "def tell(self, listener",
        "Take `self` out",
        "a class here",
    ),
    "non-breaking space": ("book.py", "return 7", "return\u00a07", "non-breaking space", "colon"),
    "curly quote": ("book.py", "return 7", "return \u201c7\u201d", "curly quote", "colon"),
    "package not installed": (
        "shelf.py",
        "import random",
        "import random, bookbinding",
        "not installed",
        "spelling",
    ),
    "module misspelled": (
        "shelf.py",
        "import random",
        "import randon",
        "`random`?",
        "not installed",
    ),
    "helper not imported": (
        "member.py",
        "self._heard += 1",
        "self._heard += late_fee(book)",
        "from stages.s04_desk.desk import late_fee",
        "spelling",
    ),
    "merge markers": (
        "book.py",
        "        return 21",
        "<<<<<<< HEAD\n        return 21\n=======\n        return 3 * 7\n>>>>>>> main",
        "unfinished Git merge",
        "Indent",
    ),
    "another language": ("book.py", " and self._genre", " && self._genre", "as `and`", "colon"),
    "capital keyword": ("book.py", "class Book", "Class Book", "in lower case", "colon"),
    "module called": (
        "desk.py",
        "from stages.s03_loan.loan import Loan",
        "import stages.s03_loan.loan as Loan",
        "`from stages.s03_loan.loan import Loan`",
        "property",
    ),
    "import misspelled": ("loan.py", "book.book import", "book.books import", "`book`?", "rename"),
    "property called": ("loan.py", "book.days", "book.days()", "parentheses: `book.days`", "hide"),
    "method made a property": (
        "book.py",
        "    def show",
        "    @property\n    def show",
        "the tests call it",
        "no parentheses",
    ),
    "list's method on an object": ("desk.py", "_shelf.add(", "_shelf.append(", "`take`", "_books"),
    "text added to a number": ("book.py", "return 7", "return 6 + '1'", "Convert one", "member"),
    "one = in a condition": ("shelf.py", "len(self) == 0", "len(self) = 0", "`==`", "colon"),
    "error in a class's body": ("shelf.py", "import random", "random = 1", "`Random`", "__main__"),
    "method given for its result": (
        "desk.py",
        "Loan(book, kept)",
        "Loan(self._shelf.suggest, kept)",
        "Write `suggest()`",
        "wrong kind",
    ),
    "list called": ("shelf.py", "_books.pop(0)", "_books(0)", "square brackets", "property"),
    "class for its object": (
        "desk.py",
        "self._shelf.take()",
        "Shelf.take()",
        "`Shelf` is the class itself",
        "classmethod",
    ),
    "recursion with no parent": (
        "shelf.py",
        "self._books.pop(0)",
        "self.take()",
        "itself",
        "super",
    ),
    "property missing": ("book.py", "def title(", "def name(", "has no `title`", "misspelled"),
    "own property assigned": (
        "book.py",
        "self._title = title",
        "self.title = title",
        "with an underscore",
        "outside its class",
    ),
}
# The file, the right text, the slip, and the function that the student must be sent to.
PLACES = {
    "not a question": ("desk.py", "self._shelf.take()", "self._shelf.suggest()", "lend"),
    "a check that is right": ("loan.py", "weeks * _WEEK", "1.0 * weeks * _WEEK", "for_weeks"),
    "a callee that is right": ("desk.py", "+= late_fee(loan)", "+= late_fee(self)", "_charge"),
    "named by the test": ("shelf.py", "in range(count)", "in range(count + 1)", "take_many"),
    "not a getter": ("member.py", "desk.subscribe(self._count)", "pass", "watch"),
    "the last step": ("desk.py", "self._shelf.add(book)", "pass", "take_back"),
}


@pytest.fixture(scope="module")
def finished(copy_of):
    """Shared, so that `course check` remembers that the earlier stages pass."""
    return copy_of(4, 4).solve(1, 2, 3, 4)


def report_on(space, file, old, new):
    """Make one edit to a finished course, and check the stage that it is in."""
    space.solve(1, 2, 3, 4).edit(file, old, new)
    return space.course("check", space.file(file).parent.name).said


@pytest.mark.parametrize("case", SLIPS.values(), ids=SLIPS)
def test_advice_names_the_true_cause_and_no_other(finished, case):
    *edit, wanted, unwanted = case
    said = report_on(finished, *edit)
    assert wanted in said
    assert unwanted not in said


@pytest.mark.parametrize("case", PLACES.values(), ids=PLACES)
def test_the_next_step_is_in_the_function_at_fault(finished, case):
    *edit, function = case
    said = report_on(finished, *edit)
    file, line = re.search(r"Next: edit .*?(stages/\S+):(\d+)", said).groups()
    above = finished.read(file).split("\n")[: int(line)]
    assert re.findall(r"def (\w+)", "\n".join(above))[-1] == function, said


@pytest.mark.parametrize(
    ("writes", "is_offered"),
    [(("Door.is_open", "Door.is_opened"), False), (("Door.is_open",), True)],
)
def test_one_required_name_is_not_offered_as_a_misspelling_of_another(tiny, writes, is_offered):
    class Door:
        is_opened = True

    stage = tiny.stages[0]
    stage = replace(stage, tasks=(replace(stage.tasks[0], writes=writes),))
    error = AttributeError(name="is_open", obj=Door())
    said = describe(error, Evidence({}, stage, "", None, 0, False, Module.of))
    assert ("is_opened" in said) is is_offered


def test_a_setter_under_another_name_is_pointed_out(tiny):
    class Door:
        @property
        def width(self):
            return 80

        @width.setter
        def set_width(self, width):
            pass

    Door.__qualname__ = "Door"
    with pytest.raises(AttributeError) as raised:
        Door().width = 90
    evidence = Evidence({}, tiny.stages[0], "", inspect.currentframe(), 0, False, Module.of)
    assert "called `set_width`" in describe(raised.value, evidence)


@pytest.mark.parametrize(
    ("added", "kind"),
    [
        ("def (", "syntax"),
        ("import no_such_module", "import"),
        ("1 / 0", "other"),
        ("Book = 3", ""),
    ],
)
def test_a_file_that_does_not_load_is_known_by_its_kind_of_error(space, added, kind):
    course = space.solve(1).append("book.py", added).load()
    score = check(course, course.stage("1"))
    assert score.first_unfinished.first_problem.load_error == kind
