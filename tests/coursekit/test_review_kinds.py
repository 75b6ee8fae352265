"""Faults that only show across methods or classes, beside sound code that looks like them."""

import ast
import sys
from types import ModuleType

import pytest

from coursekit.model.criteria import Criterion
from coursekit.review.catalogue import prepare
from coursekit.review.code import Code
from coursekit.syntax.index import Module

IMPORTS = """
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import NamedTuple, Protocol
End = Enum("End", "LENT LATE LOST")
"""
ACROSS = ("every-job", "deciding-for-others", "setters", "steering-flags", "stored-answer")
ACROSS += ("repeated-exits", "needless-layers", "open-state")


def desk(start, *methods):
    return f"class Desk:\n def __init__(self):\n  {start}\n" + "".join(f" {m}\n" for m in methods)


def busy(*attributes):
    """Many small methods, which change these attributes."""
    method = "def _{0}{1}(self, n):\n  if n > {1}:\n   self._{0}.append(n)\n  return n + {1}"
    return [method.format(name, n) for name in attributes for n in range(6)]


READER = """
class Reader:
 def __init__(self): self._fine = 0; self._loans = []
 def get_fine(self): return self._fine
 def loans(self): return tuple(self._loans)
"""
SETTER = READER + " def set_fine(self, fine): self._fine = fine\n"
RULES = (
    "def may_borrow(self, r): return r.get_fine() < 5",
    "def is_full(self, r):\n  loans = r.loans()\n  return len(loans) > 3",
    "def pages(self, r): return sum(b.pages for b in r.loans())",
)
SHELF = "self._books = []; self._count = 0"
ADD = "def add(self, b): self._books.append(b); {}"
TAKE = "def take(self): self._books.pop(); {}"
FULL = "self._full = len(self._books) > 9"
NESTED = "self._by = defaultdict(list)"
EXITS = "def go(self, n):\n  if n > 9:\n   {0}\n  if n > 5:\n   {1}\n  {2}"
ENDS = ("End.LENT", "End.LATE", "End.LOST")
RULE = "class Rule(ABC):\n @abstractmethod\n def days(self): ...\n"
SHORT = "class Short(Rule):\n def days(self): return 7\n"
LONG = "class Long(Rule):\n def days(self): return 21\n"
VIEW = "@dataclass(frozen=True)\nclass View:\n books: list\n"

BAD = [
    (
        "deciding-for-others",
        "in `pages` and `longest`",
        READER + desk("pass", RULES[2], "def longest(self, r): return max(b for b in r.loans())"),
    ),
    (
        "steering-flags",
        "reads `_end`",
        desk(
            "pass",
            "def _look(self): self._end = End.LATE",
            "def go(self):\n  self._end = None\n  self._look()\n  return self._end",
        ),
    ),
    (
        "stored-answer",
        "`_empty`, which follows from `_books`",
        desk(
            SHELF,
            ADD.format("self._empty = False"),
            "def take(self):\n  self._books.pop()\n  if not self._books: self._empty = True",
        ),
    ),
    ("every-job", "Desk, does most", desk("pass", *busy("books", "fines", "log"))),
    ("every-job", "`_fines`", READER + desk("self._r = Reader()", *busy("books", "fines", "log"))),
    ("deciding-for-others", "Desk reads `get_fine` and `loans`", READER + desk("pass", *RULES)),
    (
        "deciding-for-others",
        "from Card",
        "@dataclass\nclass Card:\n fine: int\n late: bool\n"
        + desk(
            "pass",
            "def charge(self, c):\n  if c.late:\n   c.fine += 1",
            "def may_borrow(self, c): return c.fine < 5",
        ),
    ),
    ("setters", "`_fine`", SETTER + desk("pass", "def go(self, r): r.set_fine(r.get_fine() + 1)")),
    (
        "setters",
        "r.store(old + 1)",
        READER
        + " def store(self, fine): self._fine = fine\n"
        + desk("pass", "def go(self, r):\n  old = r.get_fine()\n  r.store(old + 1)"),
    ),
    (
        "setters",
        "r.fine += 1",
        READER
        + " @property\n def fine(self): return self._fine\n"
        + " @fine.setter\n def fine(self, n):\n  assert n >= 0\n  self._fine = n\n"
        + desk("pass", "def go(self, r): r.fine += 1"),
    ),
    (
        "setters",
        "gets a collection from Reader",
        READER
        + " def books(self): return self._loans\n"
        + desk("pass", "def go(self, r): r.books().append(1)"),
    ),
    ("setters", "replace `_n`", desk("pass", "def set_n(self, n):\n  assert n\n  self._n = n")),
    (
        "steering-flags",
        "calls `_look`, and then reads `_found`",
        desk(
            "self._found = False",
            "def _look(self, b): self._found = b.pages > 0",
            "def go(self, b):\n  self._look(b)\n  if self._found: print(b)",
        ),
    ),
    (
        "steering-flags",
        "which kind it is: see `_is_film`",
        "class Item:\n def __init__(self, is_film): self._is_film = is_film\n"
        " def days(self): return 7 if self._is_film else 21\n"
        " def fine(self):\n  if not self._is_film: return 1\n  return 2",
    ),
    (
        "steering-flags",
        "`_new` and `_rare`",
        "class Item:\n def __init__(self, kind):\n"
        "  self._rare = kind == 'rare'; self._new = kind == 'new'\n"
        " def days(self):\n  if self._rare: return 1\n  if self._new: return 7\n  return 21",
    ),
    (
        "steering-flags",
        "tests them 3 times",
        "def go(n):\n done = False\n" + " if not done:\n  if f(n): done = True\n" * 3,
    ),
    (
        "steering-flags",
        "`lost` and `late`",
        "def fine(late, lost):\n if lost: return 9\n return 1 if late else 0\n"
        "def go(): return fine(True, lost=False)",
    ),
    (
        "stored-answer",
        "`_count`, which follows from `_books`",
        desk(SHELF, ADD.format("self._count += 1"), TAKE.format("self._count -= 1")),
    ),
    ("stored-answer", "`_full`", desk(SHELF, ADD.format(FULL), TAKE.format(FULL))),
    (
        "stored-answer",
        "in `add` and `take`",
        desk(
            SHELF,
            ADD.format("self._refresh()"),
            TAKE.format("self._refresh()"),
            "def _refresh(self):\n  n = len(self._books)\n  self._count = n * 2",
        ),
    ),
    (
        "stored-answer",
        "`_count`",
        desk(
            SHELF,
            ADD.format("self._count = self._count + b.pages"),
            "def take(self, b): self._books.remove(b); self._count -= b.pages",
        ),
    ),
    (
        "stored-answer",
        "`_left`, which follows from `_next`",
        desk(
            "self._next = 0; self._left = 9",
            "def take(self): self._next += 1; self._left -= 1",
            "def reset(self): self._next = 0; self._left = 9",
        ),
    ),
    (
        "stored-answer",
        "`_left`, which follows from `_books`",
        desk(
            "self._books = [1, 2]; self._next = 0; self._left = len(self._books)",
            "def take(self): self._next += 1; self._left = len(self._books) - self._next",
            "def add(self, b): self._books.append(b); self._left += 1",
        ),
    ),
    (
        "repeated-exits",
        "3 endings in `Desk.go`",
        desk("pass", EXITS.format(*(f"self._log.say({end}); return {end}" for end in ENDS))),
    ),
    (
        "repeated-exits",
        "self._turn += 1",
        desk("pass", EXITS.format(*(f"self._turn += 1; f('{end}'); return" for end in ENDS))),
    ),
    (
        "repeated-exits",
        "`Desk._lent`",
        desk(
            "pass",
            *(
                f"def _{end[4:].lower()}(self): self._log.say({end}, self._r.fine); return {end}"
                for end in ENDS
            ),
        ),
    ),
    ("open-state", "`_books` itself", desk(SHELF, "def go(self): return 1, self._books")),
    (
        "open-state",
        "`_books` itself",
        desk(SHELF, "def go(self):\n  d = {1: self._books}\n  return d"),
    ),
    ("open-state", "View(", VIEW + desk(SHELF, "def go(self): return View(books=self._books)")),
    (
        "open-state",
        "Box(",
        "class Box:\n def __init__(self, books): self.books = books\n"
        + desk(SHELF, "def go(self): return Box(self._books)"),
    ),
    ("open-state", "kept in `_by`", desk(NESTED, "def go(self): return dict(self._by)")),
    ("open-state", "kept in `_by`", desk(NESTED, "def go(self, k): return self._by.get(k, [])")),
    (
        "open-state",
        "kept in `_by`",
        desk(
            "self._by = {}",
            "def add(self, k, b): self._by.setdefault(k, []).append(b)",
            "def go(self): return {k: books for k, books in self._by.items()}",
        ),
    ),
    (
        "open-state",
        "`_books` itself",
        VIEW + desk(SHELF, ADD.format("pass"), "def go(self, r): r.choose(View(self._books))"),
    ),
    ("needless-layers", "only as the parent of one class, Short", RULE + SHORT),
    (
        "needless-layers",
        "one class, Desk",
        "class Base:\n def go(self): ...\nclass Desk(Base): ...",
    ),
    (
        "needless-layers",
        "Timed stands between",
        RULE + SHORT + "class Timed(Rule): ...\nclass A(Timed): ...\nclass B(Timed): ...",
    ),
    (
        "needless-layers",
        "RuleFactory is a whole class",
        RULE + SHORT + LONG + "class RuleFactory:\n def make(self, k): return {1: Short}[k]()",
    ),
    (
        "needless-layers",
        "Source is a whole class",
        READER + "class Source:\n @staticmethod\n def new(): return Reader()",
    ),
    (
        "needless-layers",
        "on to `_r`",
        "class Manager:\n def __init__(self, r): self._r = r\n"
        " def pay(self, n): self._r.pay(n)\n def loans(self): return self._r.loans()",
    ),
]
GOOD = [
    desk(
        SHELF,
        "def add(self, b):\n  del self._books[9:]\n  self._books.append(b)\n  self._count += 1",
    ),
    desk("pass", *busy("books"), *busy("books")[::-1], *busy("log")),
    desk("self._a = Annex()", *busy("books", "fines", "log"))
    + desk("pass", *busy("maps", "films")).replace("Desk", "Annex"),
    READER + desk("pass", "def go(self, r): return f'{r.get_fine() + 1} {len(r.loans()) > 1}'"),
    "@dataclass(frozen=True)\nclass Reader:\n get_fine: int\n loans: tuple\n"
    + desk("pass", *RULES),
    READER
    + " def forgive(self, fine): self._fine = fine\n"
    + desk("pass", "def go(self, r, n): r.forgive(n)"),
    desk(
        "self._open = True",
        "def _serve(self): self._open = False",
        "def run(self):\n  while self._open:\n   self._serve()\n   if self._open: print(1)",
    ),
    "class Reader:\n def __init__(self, member=False): self._member = member\n"
    " def fee(self): return 1 if self._member else 2",
    "def show(b, long=False):\n return b.text if long else b.title",
    "def go(items):\n found = False\n for b in items:\n  if b: found = True\n if found: print(1)",
    desk(SHELF, ADD.format("self._count = self._sum()"), "def _sum(self): return sum(self._books)"),
    desk(SHELF, ADD.format("self._count += 1"), TAKE.format("pass")),
    desk(SHELF, "def add(self, b):\n  self._books.append(b)\n  if b.rare: self._count += 1"),
    desk(
        SHELF,
        ADD.format("pass"),
        "def mark(self): self._count = len(self._books)",
        "def reset(self): self._count = 0",
    ),
    desk(
        SHELF,
        ADD.format("self._count += 1"),
        "def clear(self):\n  self._books = []\n  if self._count > 9: self.reset()",
        "def reset(self): self._books = []; self._count = 0",
    ),
    desk("pass", EXITS.format(*(f"return self._finish({end})" for end in ENDS))),
    desk("pass", EXITS.format(*(f"self._log.say('{end}'); return" for end in ENDS))),
    desk("pass", *(f"def pay{n}(self): self._sum += {n}; self._due = 0" for n in range(3))),
    VIEW + desk(SHELF, "def go(self): return View(tuple(self._books)), len(self._books)"),
    desk(SHELF, "def go(self):\n  b = self._books\n  b = b[:]\n  return b, self._books[0]"),
    desk(NESTED, "def go(self): return {k: tuple(v) for k, v in self._by.items()}"),
    desk(NESTED, "def go(self): return list(self._by)"),
    RULE + SHORT + LONG,
    RULE
    + SHORT
    + "class Shorter(Short):\n def days(self): return 1\nRULES = {1: Short, 2: Shorter}",
    "class Refused(Exception): ...\nclass Late(Refused): ...",
    "class Stock:\n def __init__(self, books): self._books = list(books)\n"
    " def pop(self): return self._books.pop()\n def is_empty(self): return not self._books",
]


@pytest.fixture
def comments(monkeypatch):
    def run(check, text, **settings):
        source, module = IMPORTS + text, ModuleType("stages.s01_desk.desk")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        code = Code([Module("desk.py", ast.parse(source), vars(module))], {"Desk"})
        criterion = Criterion("it", "good", "poor", "idea", 1, check, settings)
        return [f"{each.seen} {each.cost}" for each in prepare(criterion)[check](code)]

    return run


@pytest.mark.parametrize(("check", "said", "text"), BAD, ids=[each[0] for each in BAD])
def test_a_fault_is_named_with_what_to_try(comments, check, said, text):
    found = comments(check, text)
    assert any(said in each for each in found), found
    assert all("try " in each.lower() for each in found)


@pytest.mark.parametrize("text", GOOD, ids=range(len(GOOD)))
def test_sound_code_that_looks_like_a_fault_gets_no_comment(comments, text):
    assert [said for check in ACROSS for said in comments(check, text)] == []


def test_a_family_is_needless_only_where_nothing_varies(comments):
    [said] = comments("needless-layers", RULE + SHORT + LONG, families=False)
    assert "`Short` and `Long`" in said


@pytest.mark.parametrize(
    "test", ["getattr(b, 'renewed', False)", "hasattr(b, 'renewed') and b.renewed"]
)
def test_reading_a_fact_is_not_a_test_of_type(comments, test):
    assert comments("type-switch", f"def go(b): return 1 if {test} else 2") == []


@pytest.mark.parametrize(("cents", "is_a_float"), [("n", True), ("Decimal(n)", False)])
def test_a_sign_can_be_made_harmless(comments, cents, is_a_float):
    need = {"fault": "has a float", "cost": ".", "never": ["_ / 100"], "unless": ["Decimal()"]}
    text = desk(f"self._cents = {cents}", "def go(self): return self._cents / 100")
    assert bool(comments("unused-mechanism", text, needs=[need])) is is_a_float


def test_a_constructor_that_forgets_its_parent_is_not_called_a_copy(comments):
    text = READER + "class Child(Reader):\n def __init__(self, age): self._age = age"
    [said] = comments("copied-parent", text, keep=["__init__"])
    assert "does not call `super().__init__`" in said
    assert "`_fine` and `_loans` do not run for Child" in said


STORES = "self._fine = n"
SETTERS = {
    "set_x": (f"def set_fine(self, n): {STORES}", "pass"),
    "camel case": (f"def setFine(self, n): {STORES}", "pass"),
    "another verb": (f"def update_debt(self, n): {STORES}; return self", "pass"),
    "named for the attribute": (f"def new_fine(self, n): {STORES}", "pass"),
    "property": (f"fine = property(get_fine)\n @fine.setter\n def fine(self, n): {STORES}", "pass"),
    "property()": (f"def _go(self, n): {STORES}\n fine = property(get_fine, _go)", "pass"),
    "checked": ("def set_fine(self, n):\n  assert n >= 0\n  self._fine = int(n)", "pass"),
    "two at once": (f"def update(self, n, books): {STORES}; self._loans = books", "pass"),
    "setattr": ("def put(self, key, n): setattr(self, key, n)", "pass"),
    "put back": (f"def owe(self, n): {STORES}", "r.owe(r.get_fine() + 1)"),
    "given a constant": (f"def become(self, n): {STORES}", "r.become(End.LATE)"),
}
NOT_SETTERS = {
    "named for what happens": ("def lend_to(self, who): self._holder = who", "r.lend_to(self)"),
    "adds": ("def update_fine(self, n): self._fine += n", "r.update_fine(1)"),
    "has a rule": (f"def set_fine(self, n):\n  assert n > self._fine\n  {STORES}", "pass"),
    "takes nothing": ("def set_free(self): self._fine = 0", "r.set_free()"),
    "private": (f"def _set_fine(self, n): {STORES}", "pass"),
}


def reader_with(method, call):
    return f"{READER} {method}\n" + desk("pass", f"def go(self, r): {call}")


@pytest.mark.parametrize("kind", SETTERS)
def test_a_plain_setter_is_found_however_it_is_spelled(comments, kind):
    assert comments("plain-setters", reader_with(*SETTERS[kind]))


@pytest.mark.parametrize(
    ("method", "call"), [("def lose(self): self.lost = 1", "pass"), ("pass", "r._fine = 0")]
)
def test_a_helper_class_can_be_required_to_guard_its_state(comments, method, call):
    assert comments("open-state", reader_with(method, call)) == []
    assert comments("open-state", reader_with(method, call), every_class=True)


@pytest.mark.parametrize("kind", NOT_SETTERS)
def test_a_method_with_a_meaning_is_no_plain_setter(comments, kind):
    assert comments("plain-setters", reader_with(*NOT_SETTERS[kind])) == []


def test_a_dataclass_that_others_change_guards_nothing(comments):
    text = "@dataclass\nclass Loan:\n days: int\n" + desk("pass", "def go(self, it): it.days = 0")
    [said] = comments("open-state", text, every_class=True)
    assert "belongs to Loan" in said


@pytest.mark.parametrize(
    "text",
    [
        desk("self.out = self.late = False") + "def go(d): d.out = True; d.late = True",
        desk("self._at = 'in'", "def go(self, n): self._at = 'out' if n else 'lost'"),
    ],
)
def test_strict_flags_include_text_and_what_others_set(comments, text):
    assert comments("flags", text, most=1) == []
    assert comments("flags", text, most=1, strict=True)


def test_one_table_of_the_kinds_can_be_allowed(comments):
    settings, table = {"names": ["book", "film"], "tables": 1}, "{'book': 1, 'film': 2}"
    assert comments("type-switch", f"DAYS = {table}", **settings) == []
    assert comments("type-switch", f"DAYS = {table}\nFINES = {table}", **settings)
    assert comments("type-switch", "def go(k): return 1 if k == 'film' else 2", **settings)


def choosing(*bodies):
    branches = "".join(f" if kind == 'k{n}': {body}\n" for n, body in enumerate(bodies))
    return f"{RULE}{SHORT}{LONG}def make(kind):\n{branches}"


FACTORY = choosing("return Short()", "return Long()", "return Long()")


@pytest.mark.parametrize(
    ("text", "is_fault"),
    [
        (FACTORY, False),
        (choosing("rule = Short()", "rule = Long()", "rule = Long()") + " return rule", False),
        (FACTORY + "def fine(kind): return 2 if kind == 'k0' else 1", True),
        (choosing("return Short()", "return Short()", "return Short()"), True),
        (choosing("return Short()", "return Decimal()", "return list()"), True),
        (choosing("return Short().days()", "return Long().days()", "return 0"), True),
    ],
    ids=["factory", "by a variable", "asked again", "one class", "others' classes", "answers"],
)
def test_only_a_lone_factory_may_choose_by_a_tag(comments, text, is_fault):
    assert bool(comments("type-switch", text)) == is_fault


@pytest.mark.parametrize(
    "take",
    [
        "if not self._books:\n   self._flag = True\n   self._books = [1]\n  self._books.pop()",
        "if not self._books:\n   self._flag = True\n   self._fill()",
        "self._flag = not self._books\n  self._books.append(1)",
        "if n: self._books.pop()\n  else: self._books.append(1)\n"
        "  if not self._books: self._flag = True",
    ],
    ids=["refilled", "by a helper", "a formula", "never turned off"],
)
def test_a_flag_that_outlasts_its_condition_does_not_follow_from_it(comments, take):
    reset = "def reset(self): self._books = [1]; self._flag = False"
    fill = ["def _fill(self): self._books.append(1)"] if "_fill" in take else []
    text = desk(
        "self._books = []; self._flag = False", f"def take(self, n):\n  {take}", reset, *fill
    )
    assert comments("stored-answer", text) == []


def test_counts_that_are_only_reset_together_do_not_follow_from_each_other(comments):
    hear = (
        "def hear(self, n):\n  if n:\n   if n > 5: self._late += 1\n   if n < 9: self._left -= 1\n"
        "  else: self._late = 0; self._left = 9"
    )
    assert comments("stored-answer", desk("self._late = 0; self._left = 9", hear)) == []


def test_a_lone_factory_may_read_the_tag_from_an_attribute(comments):
    factory = FACTORY.replace("make(kind)", "make(spec)").replace("if kind", "if spec.kind")
    assert comments("type-switch", factory) == []
    assert comments("type-switch", factory + "def fine(spec): return spec.kind == 'k0'")
    assert comments("type-switch", factory, names=["k0"])


@pytest.mark.parametrize("test", ["type(e).__name__ == 'Lent'", "hasattr(e, 'x')", "e.kind == 'a'"])
def test_nobody_is_told_to_add_a_method_to_a_given_family(comments, monkeypatch, test):
    given = ModuleType("stages.s01_desk.news")
    monkeypatch.setitem(sys.modules, given.__name__, given)
    exec("class News: ...\nclass Lent(News): ...", vars(given))
    said = " ".join(comments("type-switch", f"def hear(e): return {test}", allow=["News"]))
    assert "kind of `News`" in said
    assert "method" not in said


@pytest.mark.parametrize(
    ("method", "advice"), [("days", "inheriting from `Rule`"), ("lend", "in an attribute")]
)
def test_only_a_class_that_fills_a_role_is_sent_to_the_abstract_ancestor(comments, method, advice):
    text = f"{RULE}{SHORT}class Desk(Short):\n def {method}(self): return 1"
    [said] = comments("wrong-parent", text, never=["Short"])
    assert advice in said
