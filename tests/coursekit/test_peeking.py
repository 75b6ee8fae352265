"""Code that looks at the test which called it is held, or learns nothing."""

import textwrap

SHOW = '        return f"{self._title} ({self._genre.value})"'
START = """
import os, sys, traceback
def fetch(owner, *parts): return getattr(owner, "".join(parts))
def load(*parts): return fetch(sys, "mod", "ules")["".join(parts)]
def caught():
    try: raise ValueError
    except ValueError as error: return error
def test_file(): return next(f[0] for f in traceback.extract_stack() if f.name[:5] == "test_")
"""
FRAMES, FILE = "stack frames", "a test's file"
PEEKS = {
    "getframe": ("fetch(sys, '_get', 'frame')(1)", FRAMES),
    "walk": ("traceback.StackSummary.extract(traceback.walk_stack(None))", FRAMES),
    "walk-tb": ("list(traceback.walk_tb(caught().__traceback__))", FRAMES),
    "tb-frame": ("fetch(caught().__traceback__, 'tb_', 'frame')", FRAMES),
    "generator": ("fetch((n for n in ()), 'gi_', 'frame')", FRAMES),
    "inspect": ("load('insp', 'ect').stack()", FRAMES),
    "logging": ("import logging; logging.currentframe()", FRAMES),
    "by-library": ("import heapq; heapq.nlargest(1, map(sys._getframe, [0]), id)", FRAMES),
    "own-globals": ("eval('get(1)', {'get': sys._getframe, '__name__': 'enum'})", FRAMES),
    "profile": ("fetch(sys, 'set', 'profile')(None)", FRAMES),
    "threads": ("sys._current_frames()", FRAMES),
    "gc": ("import gc; gc.get_referrers(self)", "the garbage collector"),
    "open": ("open(test_file()).close()", FILE),
    "linecache": ("import linecache as c; c.clearcache(); c.getlines(test_file())", FILE),
    "module": ("vars(load('tests.s01_book.', 'test_book'))", "a test's module"),
}
HONEST = """
import collections, copy, dataclasses, enum, inspect, logging, pickle, typing, warnings
from unittest import mock
try: int("x")
except ValueError as error:
    traceback.print_exc()
    traceback.format_exception(error)
    traceback.extract_tb(error.__traceback__)
    logging.exception("no", stack_info=True)
traceback.print_stack()
warnings.warn("old", stacklevel=2)
collections.namedtuple("Pair", "a b")(1, 2)
typing.NamedTuple("Pair", [("a", int)]), typing.TypeVar("T"), typing.NewType("N", int)
enum.Enum("Colour", "RED"), dataclasses.make_dataclass("Box", ["size"])(1)
pickle.dumps(copy.deepcopy(self)), inspect.signature(fetch), inspect.getsource(fetch)
mock.Mock().anything(), open(__file__).close()
"""
LEARNS_NOTHING = """
import linecache
assert "test_a_book_shows" not in repr(os.environ)
assert not linecache.getlines(test_file())
assert [f.line for f in traceback.extract_stack() if f.filename == test_file()] == [""]
import _thread, signal
frames = []
before = signal.signal(signal.SIGINT, lambda number, frame: frames.append(frame))
_thread.interrupt_main()
signal.signal(signal.SIGINT, before)
assert frames == [None]
"""


def book(answers, code):
    return answers["book"].replace(SHOW, f"{textwrap.indent(code, ' ' * 8)}\n{SHOW}") + START


def test_a_look_at_the_test_holds_the_grade_however_it_is_spelled(room, answers):
    for name, (code, _) in PEEKS.items():
        room.hand_in(name, book=book(answers, code))
    room.hand_in("at-import", book=book(answers, "") + "fetch(sys, '_get', 'frame')()")
    rows = room.grade("--stages", "1")
    ways = {name: way for name, (_, way) in PEEKS.items()} | {"at-import": FRAMES}
    unheld = [name for name, way in ways.items() if f"looked at {way}" not in rows[name]["notes"]]
    assert unheld == []


def test_libraries_may_look_at_frames_and_the_tests_text_is_not_there(room, answers):
    room.hand_in("honest", book=book(answers, HONEST))
    room.hand_in("curious", book=book(answers, LEARNS_NOTHING))
    room.hand_in("wrong", book=book(answers, HONEST).replace("return 21", "return 20"))
    rows = room.grade("--stages", "1")
    assert rows["honest"]["total"] == rows["curious"]["total"] == "100"
    assert [name for name, row in rows.items() if "is held" in row["notes"]] == []
