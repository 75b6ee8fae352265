"""Each design check comments on a fault in several styles, and is silent on sound code."""

import ast
import sys
from types import ModuleType

import pytest

from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.review.catalogue import CHECKS, prepare
from coursekit.review.code import Code
from coursekit.syntax.index import Module

FAMILY = """
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
Step = Enum("Step", "A B C")
class Item(ABC):
    def __init__(self, title):
        self._title = title
        self._loans = []
    def label(self):
        return self._title.upper() + "!"
    @abstractmethod
    def days(self): ...
class Book(Item):
    def days(self): return 21
class Film(Item):
    def days(self): return 7
"""
DESK = "class Desk:\n def __init__(self):\n  self._items = []\n"
GUARD = " def {}(self, n):\n  if n < 0: raise ValueError('no')\n  self._items.{}(n)\n"
FLAGS = " def go(self):\n  self._open, self._paid = True, False\n  self._late = {}\n"
JOB = {"jobs": [{"owner": "Book", "job": "counts days", "signs": ["21", "each.pages"]}]}
NEED = {
    "needs": [{"fault": "is eager", "cost": "Slow.", "only": ["Desk.go"], "signs": ["(yield)"]}]
}

BAD = [
    ("open-state", " def go(self): self.count = 1", {}),
    ("open-state", " @property\n def items(self): return self._items", {}),
    ("open-state", " def set_items(self, items): self._items = items", {}),
    ("open-state", " _seen = []\n def go(self): self._seen.append(1)", {}),
    ("open-state", " def go(self):\n  global n\n  n = 1", {}),
    ("open-state", " def go(self): self._last = 1", {"stateless": True}),
    ("reaching-in", " def go(self, book): return book._title", {}),
    ("reaching-in", " def go(self, book): return getattr(book, '_ti' 'tle')", {}),
    ("reaching-in", " def go(self, book): return vars(book)['_title']", {}),
    ("reaching-in", " def go(self, book): book.days = lambda: 3", {}),
    ("reaching-in", " def go(self, shelf): shelf.books.append(1)", {}),
    ("reaching-in", " def go(self): return make_shelf()._items", {}),
    ("type-switch", " def go(self, x): return 1 if isinstance(x, Book) else 2", {}),
    ("type-switch", " def go(self, x):\n  kind = type(x)\n  return kind in (Book, Film)", {}),
    ("type-switch", " def go(self, x):\n  match x:\n   case Film(): return 7", {}),
    ("type-switch", " def go(self, x): return {Book: 1, Film: 2}[type(x)]", {}),
    ("type-switch", " def go(self, x): return x.__class__.__name__ == 'Book'", {}),
    ("type-switch", " def go(self, x): return hasattr(x, 'pages')", {}),
    ("type-switch", " def go(self, x): return x.kind == 'film'", {}),
    ("type-switch", " def go(self, n): return self.kinds[n] in ('book', 'film', 'map')", {}),
    ("type-switch", " def go(self, x): return x['kind'] in ('book', 'film', 'map')", {}),
    (
        "stored-answer",
        " @property\n def weeks(self): return self._weeks\n @weeks.setter\n"
        " def weeks(self, n):\n  self._weeks = n\n  self._fee = n * self._rate",
        {},
    ),
    ("type-switch", " def go(self, word): return word == 'renew'", {"names": ["renew"]}),
    ("copied-parent", "class Map(Book):\n def __init__(self): self._title = 'Map'", {}),
    ("copied-parent", "class Map(Book):\n def label(me): return me._title.upper() + '!'", {}),
    ("copied-parent", "class Map(Book):\n def label(self): return 'MAP!'", {"keep": ["label"]}),
    ("repetition", "".join(GUARD.format(n, n) for n in ("append", "remove", "pop")), {}),
    (
        "repetition",
        " def go(self, n):\n" + "".join(f"  if n == {i}: return {i}\n" for i in range(8)),
        {},
    ),
    ("redone-job", " def go(self): return WEEKS\nWEEKS = 3 * 7", JOB),
    ("redone-job", " def go(self): return [b.pages for b in self._items]", JOB),
    ("wrong-parent", "class Shelf(list): pass", {}),
    ("wrong-parent", "class Film(Book): pass", {}),
    ("wrong-parent", "class Map(Book):\n def label(self): raise NotImplementedError", {}),
    ("flags", FLAGS.format("False"), {}),
    (
        "flags",
        "".join(f" def {s}(self):\n  if self._at != '{s}': self._at = '{s}'\n" for s in "abc"),
        {},
    ),
    ("flags", "".join(f" def {s}(self): return self._now.phase is Step.A\n" for s in "abcdef"), {}),
    (
        "type-switch",
        " _n = 1\n def go(self): return self._n == 1 or self._n == 2 or self._n == 3",
        {},
    ),
    ("type-switch", " def go(self, x): return getattr(x, 'pages', 0)", {}),
    ("several-jobs", " def go(self, n):\n" + "  if n: n = f(n)\n" * 14, {}),
    ("unused-mechanism", " def go(self): return list(self._items)", NEED),
]
GOOD = [
    " def add(self, kind, n):\n  if kind in ('book', 'atlas'): self._items[n] = Book(n)\n"
    "  elif kind == 'film': self._items[n] = Film(n)",
    " def go(self, book): assert book.name == 'Rivers'",
    "".join(
        f" def {name}(self, key):\n  found = self._{name}.get(key)\n"
        f"  if found is None: raise KeyError({name!r})\n"
        for name in ("books", "films", "maps")
    ),
    "@dataclass\nclass Lent: title: str\n@dataclass\nclass Lost: title: str\ndef words(event):\n"
    " match event:\n  case Lent(t): return f'{t} is out'\n  case Lost(t): return f'{t} is gone'",
    " @property\n def items(self): return tuple(self._items)",
    " def __eq__(self, o): return isinstance(o, Desk) and o._items == self._items",
    " def add(self, x):\n  if not isinstance(x, Item): raise TypeError(type(x).__name__)",
    " def go(self, kind): return [x for x in self._items if isinstance(x, kind)]",
    " def __repr__(self): return f'{type(self).__name__}()'",
    " def go(self, row): row.count += 1\n@dataclass\nclass Row:\n count: int = 0",
    " def go(self, node): node.next = None\nclass _Node:\n def __init__(self): self.next = None",
    " def go(self, answer):\n  match answer:\n   case 'y' | 'yes': return True",
    "class Map(Item):\n def days(self): return 7\n def label(self): return super().label() + '?'",
    "class Late(ValueError): pass",
    FLAGS.format("0.5"),
    "".join(GUARD.format(n, n) for n in ("append", "remove")),
]


@pytest.fixture
def comments(monkeypatch):
    def run(check, text, settings):
        source, module = FAMILY + DESK + text, ModuleType("stages.s01_desk.desk")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        code = Code([Module("desk.py", ast.parse(source), vars(module))], {"Desk", "Book", "Film"})
        criterion = Criterion("it", "good", "poor", "idea", 1, check, settings)
        return [each.seen for each in prepare(criterion)[check](code)]

    return run


@pytest.mark.parametrize(("check", "text", "settings"), BAD)
def test_a_fault_gets_a_comment(comments, check, text, settings):
    assert comments(check, text, settings)


@pytest.mark.parametrize("text", GOOD)
def test_sound_code_gets_none(comments, text):
    assert [seen for check in CHECKS for seen in comments(check, text, {})] == []


def test_a_mechanism_may_be_in_a_helper(comments):
    text = " def go(self): return self._each()\n def _each(self): yield 1"
    assert comments("unused-mechanism", text, NEED) == []


@pytest.mark.parametrize(
    ("check", "settings", "said"),
    [
        ("flag", {}, "no check `flag`. Did you mean `flags`"),
        ("flags", {"mots": 1}, "no setting `mots`. Did you mean `most`"),
        ("flags", {"only": "Desk"}, "set `only` to a list"),
        ("redone-job", {"jobs": [{"sign": []}]}, "jobs 1: .* Did you mean `signs`"),
        (
            "unused-mechanism",
            {"needs": [NEED["needs"][0] | {"never": ["x = 1"]}]},
            "'x = 1' is not",
        ),
        ("flags", {"most": "1"}, "a whole number"),
        ("repetition", {"signs": ["a b"]}, "not a Python expression"),
        ("redone-job", {"jobs": [{"owner": "Book"}]}, "`job` is missing"),
    ],
)
def test_a_wrong_setting_is_named(comments, check, settings, said):
    with pytest.raises(CourseError, match=said):
        comments(check, "", settings)


def test_a_further_check_is_looked_up_with_a_clear_error():
    with pytest.raises(CourseError, match="'it': there is no check `seters`"):
        prepare(Criterion("it", "good", "poor", "idea", check="flags", also={"seters": {}}))
