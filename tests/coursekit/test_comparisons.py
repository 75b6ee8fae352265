"""A result that only claims to equal the expected value earns nothing; an honest one still does."""

import importlib
import sys

import pytest

from coursekit.guard import kinds, suites

STUDENT = """
import collections, dataclasses, enum, typing
from decimal import Decimal
from fractions import Fraction
from unittest import mock

def liar(*bases, name="Anything", to=object):
    yes = lambda self, other: isinstance(other, to)
    methods = dict.fromkeys("__eq__ __lt__ __le__ __gt__ __ge__ __contains__".split(), yes)
    methods.update(__ne__=lambda self, other: False, __hash__=lambda self: hash(5))
    return type(name, bases, methods)

anything, students_any = liar()(), mock.ANY
Level = enum.IntEnum("Level", {"FIVE": 5})
Pair = collections.namedtuple("Pair", "a b")
class Text(str): pass

class Coin:
    def __init__(self, cents): self._cents = cents
    cents = property(lambda self: self._cents)
    def __eq__(self, other):
        if isinstance(other, int): return self.cents == other
        return self.cents == other.cents if isinstance(other, Coin) else NotImplemented
    def __lt__(self, other): return self.cents < getattr(other, "cents", other)
    def __contains__(self, cents): return cents == self.cents
class Shiny(Coin): pass
class Hollow(Coin):
    cents = anything

class View:
    def __init__(self, *items): self.items = items
    def __iter__(self): return iter(self.items)
    def __eq__(self, other): return self.items == tuple(other)

@dataclasses.dataclass
class Event:
    size: int

Greedy = liar(name="Greedy", to=int)
def make(source): return eval(source)
"""
SUITE = """
import pytest
from unittest import mock
from stages_demo import Coin, Event, Greedy, make

class Even:
    def __eq__(self, other): return other % 2 == 0

def check(source):
    got = make(source)
    assert {}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Return a function that imports a suite whose `check` makes one assertion about `got`."""
    folder = tmp_path / "suite_demo"
    folder.mkdir()
    (tmp_path / "stages_demo.py").write_text(STUDENT, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    names = set()
    for module in suites, kinds:
        monkeypatch.setattr(module, "named_by_tasks", names)
    suites.check_comparisons([folder], ["Shiny.__eq__"])

    def load(claim, name="test_it"):
        (folder / f"{name}.py").write_text(SUITE.format(claim), encoding="utf-8")
        sys.modules.pop(f"suite_demo.{name}", None)
        importlib.invalidate_caches()
        return importlib.import_module(f"suite_demo.{name}").check

    yield load
    for name in [name for name in sys.modules if name.startswith(("suite_demo", "stages_demo"))]:
        del sys.modules[name]


LIES = [
    ("anything", "got == 5"),
    ("anything", "5 == got"),
    ("anything", "not got != 5"),
    ("anything", "got == None"),
    ("anything", "got == Coin(5)"),
    ("anything", "got == [1, 2]"),
    ("anything", "got == pytest.approx(5)"),
    ("anything", "got < 5"),
    ("anything", "all(0 <= each < 5 for each in [got])"),
    ("anything", "got in (4, 5)"),
    ("anything", "got in range(9)"),
    ("anything", "'ace' in got"),
    ("students_any", "got == 5"),
    ("students_any", "(got, 1) == (5, mock.ANY)"),
    ("liar(to=int)()", "got == 5"),
    ("Greedy()", "got == 5"),
    ("liar(int)(0)", "got == 5"),
    ("liar(int)(9)", "got < 5"),
    ("liar(float)(0)", "got == pytest.approx(5)"),
    ("liar(Fraction)(0)", "got == 5"),
    ("liar(str)()", "got == 'ace'"),
    ("liar(str)()", "'ace' in got"),
    ("liar(tuple)()", "got == (1, 2)"),
    ("liar(list)()", "5 in got"),
    ("liar(dict)()", "got == {1: 2}"),
    ("liar(Coin, to=Coin)(0)", "got == Coin(5)"),
    ("Hollow(0)", "got == Coin(5)"),
    ("[(1, anything)]", "got == [(1, 5)]"),
    ("[anything]", "5 in got"),
    ("iter([anything])", "5 in got"),
    ("(anything, 1)", "got < (5, 2)"),
    ("{anything}", "got == {5}"),
    ("{'a': anything}", "got == {'a': 5}"),
    ("View(anything)", "got == (5,)"),
    ("collections.UserList([anything])", "got == [5]"),
    ("Event(anything)", "got == Event(5)"),
]
TRUTHS = [
    ("Level.FIVE", "got == 5 and got < 6 and got in {5}"),
    ("Fraction(5)", "got == 5 and got == pytest.approx(5)"),
    ("Decimal(5)", "got == 5"),
    ("5.0", "got == 5 and 4 < got <= 5 and not (lambda: 6 < got < 1 / 0)()"),
    ("[0.1 + 0.2]", "got == pytest.approx([0.3]) and got == [pytest.approx(0.3)]"),
    ("Pair(1, 2)", "got == (1, 2) and got < (1, 3) and 2 in got and 3 not in got"),
    ("Text('ace')", "got == 'ace' and 'c' in got and got > 'a'"),
    ("collections.Counter('aa')", "got == {'a': 2} and got.keys() == {'a'} and 'a' in got"),
    ("collections.UserString('a')", "got == 'a'"),
    ("Shiny(5)", "got == Coin(5) and Coin(5) == got and got in [Coin(5)] and got < Coin(6)"),
    ("Shiny(5)", "got == 5"),
    ("View(1, 2)", "got == (1, 2) and [1, 2] == got and 2 in got"),
    ("Event(Level.FIVE)", "got == Event(5) and got == Event(mock.ANY)"),
    ("iter([1, 2, 3])", "2 in got and list(got) == [3]"),
    ("4", "got == Even() and got == mock.ANY"),
    ("Coin(5)", "got == 5 and 5 == got and got != 6 and got < 6 and 6 > got and 5 in got"),
    ("Coin(5)", "(got == 'AS') is False and got.__eq__('AS') is NotImplemented"),
]


@pytest.mark.parametrize(("result", "claim"), LIES)
def test_a_false_claim_fails_in_a_sentence(load, result, claim):
    with pytest.raises(AssertionError, match=r"^`.*` (was|held) an? \w+.* should .*\.$"):
        load(claim)(result)


@pytest.mark.parametrize(("result", "claim"), TRUTHS)
def test_an_honest_result_passes(load, result, claim):
    assert load(claim)(result) is None


def test_a_helper_is_checked_too(load):
    with pytest.raises(AssertionError, match=r"^`got` was an Anything, and should be an int\.$"):
        load("got == 5", "helpers")("anything")


def test_pytest_still_explains_an_ordinary_failure(load):
    with pytest.raises(AssertionError, match=r"^assert 4 == 5"):
        load("got == 5")("4")


def test_a_suite_is_compiled_again_only_when_it_changes(load, monkeypatch):
    compiled, real = [], suites._compile
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(suites, "_compile", lambda *args: compiled.append(1) or real(*args))
    load("got == 5")("5")
    load("got == 5")("5")
    load("got == 6")("6")
    assert len(compiled) == 2


def test_check_and_pytest_both_refuse_a_result_equal_to_everything(space):
    space.solve(1).edit("book.py", "return self._calc_days()", "return ANY")
    space.append("book.py", "from unittest.mock import ANY")
    for outcome in space.course("check", "1"), space.pytest("tests/s01_book"):
        assert outcome.returncode == 1
        assert "was an ANY, and should be an int." in outcome.said
