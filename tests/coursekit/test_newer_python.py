"""Work for a newer Python than the grader's gets its score, or is held. It never just fails."""

import sys

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.pythons import NEWEST
from coursekit.model.submission_zip import pack, python_in
from coursekit.site.npm import PYODIDE_VERSION
from coursestaff.autograde.tampering import tampering
from coursestaff.autograde.versions import sign_of_newer
from coursestaff.ledger.grades import Failure
from coursestaff.ledger.stored import read_results
from coursestaff.marking.drawing import draw_all
from coursestaff.sandbox import choice

HERE, BOOK = sys.version_info[:2], "s01_book/book.py"
OWN_CLASS = "class Pile:\n    def copy(self) -> Pile: ...\n"
QUOTES = 'def label(x):\n    return f"{"a" if x else "b"}"\n'
NEWER = [
    ((3, 12), QUOTES),
    ((3, 12), "type Pair[T] = tuple[T, T]"),
    ((3, 12), "class Box[T]: ...\n\ndef typo(:"),
    ((3, 12), "from typing import override"),
    ((3, 12), "import itertools as it\ndef f(x):\n    return it.batched(x, 2)"),
    ((3, 12), "import collections.abc\nx = collections.abc.Buffer"),
    ((3, 13), "def f(x):\n    from copy import replace"),
    ((3, 14), "import annotationlib"),
    ((3, 14), "from string.templatelib import Template"),
    ((3, 14), "try: ...\nexcept KeyError, OSError: ..."),
    ((3, 14), 'x = t"{1}"'),
    ((3, 14), OWN_CLASS),
    ((3, 14), "class A:\n    other: list[B]\nclass B: ..."),
    ((3, 14), "if TYPE_CHECKING:\n    from x import B\ndef f(b: B): ..."),
]
ORDINARY = [
    ("def f(:", "Python cannot read book.py"),
    ('x = f"{1"', "Python cannot read book.py"),
    ("import numpy, winsound, antigravity", "Python cannot find `numpy`."),
    ("from concurrent import futures\nimport os.path\nos.path.join", "It was 1."),
    ("from __future__ import annotations\n" + OWN_CLASS, "It was 1."),
    ("from x import B\nclass A: ...\ndef f(a: A, b: 'C') -> list[B]: ...", "It was 1."),
    ("[].add(1)", "AttributeError: 'list' object has no attribute 'add'"),
    ("class A: ...", "TypeError: A.__init__() got an unexpected keyword argument 'x'"),
]


def sign(code, message="It was 1.", python=HERE, **details):
    failure = Failure("a", 1, "A rule", "failed", False, message, **details)
    return sign_of_newer({BOOK: code}, [failure], python)


@pytest.mark.parametrize(("needs", "code"), NEWER)
def test_newer_code_is_a_sign_on_a_python_that_lacks_it(needs, code):
    assert bool(sign(code)) == (needs > HERE)
    assert not sign(code, python=NEWEST)
    assert not sign_of_newer({BOOK: code}, [], HERE)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("n.is_integer()", "AttributeError: 'int' object has no attribute 'is_integer'"),
        ("rng.binomialvariate()", "This Random has no `binomialvariate`."),
        ("x.replace(a, b, count=1)", "TypeError: str.replace() takes no keyword arguments"),
        ("1 in Rank", "TypeError: unsupported operand type(s) for 'in': 'int' and 'EnumType'"),
        ("import math\nmath.of_next_year()", "math.py does not define `of_next_year`."),
    ],
)
def test_an_error_from_the_standard_library_is_a_sign(code, message):
    assert sign(code, message) and sign(code, message, NEWEST)


def test_an_annotation_that_stopped_the_import_is_a_sign():
    code = "x = 1\ndef f(x: 'A' | None): ..."
    assert sign(code, python=(3, 13), load_error="other", frames=f"stages/{BOOK}:2")
    assert not sign(code, python=(3, 13), load_error="other", frames=f"stages/{BOOK}:1")


@pytest.mark.parametrize(("code", "message"), ORDINARY)
def test_an_ordinary_mistake_costs_no_second_run(code, message):
    assert not sign(code, message)
    assert "antigravity" not in sys.modules


def test_the_newest_python_is_pyodides():
    assert PYODIDE_VERSION.partition(".")[0] == "".join(map(str, NEWEST))


@pytest.mark.parametrize("label", ["", "[]", "{}", '{"python": 3.14}', '{"python": "3.x"}'])
def test_a_label_need_not_give_a_python(label):
    assert python_in(label.encode()) is None


def test_a_marking_page_draws_newer_syntax(tiny):
    code = f"class Book[T]:\n    def shelve(self): ...\n{QUOTES}"
    [(svg, problems)] = draw_all(tiny, [(tiny.stages[0], {BOOK: code}, ())])
    assert "shelve()" in svg and not problems


def test_newer_syntax_hides_no_tampering():
    [flag] = tampering(BOOK, 'import gc\nx = f"{eval("1")}"\n')
    assert flag.names == ("eval", "gc")


def hand_in_zip(room, student, code, python):
    write(room.inbox / f"{student}.zip", pack({f"stages/{BOOK}": code.encode()}, python))


def graded(room, *options):
    room.grade("--stages", 1, *options)
    return {each.student.key: each for each in read_results(room.out / "results.json").students}


def take_wasm_away(patch):
    real = choice.choose

    def without_wasm(kind, *rest):
        if kind == "wasm":
            raise CourseError("There is no network.")
        return real(kind, *rest)

    patch.setattr(choice, "choose", without_wasm)


def test_work_is_held_only_if_the_students_python_is_newer_than_any(room, answers, monkeypatch):
    take_wasm_away(monkeypatch)
    unknown_name = answers["book"] + "\nfrom typing import overrides\n"
    hand_in_zip(room, "same", unknown_name, HERE)
    hand_in_zip(room, "later", unknown_name, (3, 40))
    hand_in_zip(room, "syntax", "lazy lazy import json\n", (3, 40))
    hand_in_zip(room, "typo", "lazy lazy import json\n", NEWEST)
    hand_in_zip(room, "right", answers["book"], (3, 40))
    room.hand_in("loose", book=unknown_name)
    grades = graded(room)
    held = {key for key, grade in grades.items() if grade.pending}
    assert held == {"later", "syntax", *(["loose"] if HERE < NEWEST else [])}
    reason = str(grades["later"].flags[0])
    assert "typing.overrides" in reason and "Python 3.40" in reason
    assert ("There is no network." in reason) == (HERE < NEWEST)
    page = (room.out / "feedback" / "syntax.html").read_text("utf-8")
    assert "may need a newer one" in page and "missing colon" not in page


@pytest.mark.long
def test_newer_work_gets_the_score_of_a_newer_python_once_one_can_be_had(room, answers):
    room.hand_in("right", book=f"{answers['book']}\n{OWN_CLASS}{QUOTES}")
    room.hand_in("typo", book=f"{QUOTES}def f(:\n")
    with pytest.MonkeyPatch.context() as patch:
        take_wasm_away(patch)
        assert bool(graded(room)["right"].pending) == (HERE < NEWEST)
    right, typo = graded(room).values()
    assert (right.total, right.pending, typo.total, typo.pending) == (100, (), 0, ())
    assert typo.stages[0].failures[0].where.endswith("book.py:3")
