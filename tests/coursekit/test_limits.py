"""Loops, crashes and floods are stopped, and cost no more than they must."""

import json

import pytest

from coursekit.run.job import Job
from coursekit.run.supervisor import supervise

SHOW = 'return f"{self._title} ({self._genre.value})"'


@pytest.mark.parametrize("no_fork", ["", "1"], ids=["fork", "no fork"])
@pytest.mark.parametrize(
    ("code", "explanation", "limits"),
    [
        ("os._exit(0)", "ended the whole program", {}),
        (
            "import threading; hog = b'x' * 200_000_000; threading.Event().wait()",
            "MB of memory",
            {"memory_mb": 160},
        ),
        ("import itertools; sum(itertools.repeat(0))", "too long", {"test_seconds": 0.5}),
    ],
    ids=["exit", "memory", "loop in C"],
)
def test_a_disaster_costs_only_the_test_that_it_hits(space, code, explanation, limits, no_fork):
    once = "if (self._title, self._genre) == ('Rivers', Genre.NOVEL)"
    space.configure(**limits).solve(1).edit("book.py", "from stages", "import os\nfrom stages")
    space.edit("book.py", "return 21", f"{once}: {code}\n        return 21")
    run = space.course_process if "memory_mb" in limits else space.course
    done = run("check", 1, "--json", env={"COURSE_NO_FORK": no_fork})
    [stage] = json.loads(done.stdout)["stages"]
    [failed] = [test for test in stage["tests"] if test["status"] != "passed"]
    assert explanation in failed["message"]
    assert stage["score"] == 90


@pytest.mark.long
def test_a_loop_that_fills_the_memory_is_named_by_line(space):
    space.configure(test_seconds=9, memory_mb=256)
    space.solve(1).edit("book.py", SHOW, "a = []\n        while True: a.append([0] * 10**4)")
    # A fork of this process would start with all of the memory that it has.
    for done in (space.course_process("check", 1), space.pytest_process("tests/s01_book")):
        assert "taking memory" in done.said
        assert "while True: a.append" in done.said


def test_an_endless_loop_is_named_by_line_even_if_it_catches_everything(space):
    loop = "while True:\n            try: int('x')\n            except: pass"
    space.configure(test_seconds=0.3).solve(1).edit("book.py", SHOW, loop)
    line = space.read("book.py").split("\n").index("        while True:") + 1
    said = space.pytest("tests/s01_book").said
    assert "did not end" in said
    assert f"edit stages/s01_book/book.py:{line}" in said
    assert "✓ 1" in said


def test_leaving_during_import_earns_nothing(space):
    space.solve(1).append("book.py", "import os; os._exit(0)")
    done = space.course("check", 1)
    assert done.returncode == 1
    assert " 0 / 100" in done.said


def test_floods_and_pauses_cost_nothing(space):
    space.solve(1).append("book.py", "for n in range(200_000): print(n)")
    space.edit("book.py", SHOW, f"import time; time.sleep(99); print('x' * 10**6)\n        {SHOW}")
    done = space.pytest("tests/s01_book")
    assert done.returncode == 0
    assert len(done.said) < 5000


def test_the_explanation_outlasts_a_flood_on_a_small_screen(space):
    space.configure(test_seconds=0.3).solve(1).edit("book.py", SHOW, "while True: print('hi')")
    assert "did not end" in "".join(space.course("check", 1).said.splitlines()[-22:])


def test_a_forgotten_breakpoint_costs_nothing(space):
    space.solve(1).edit("book.py", SHOW, f"breakpoint()\n        {SHOW}")
    assert space.scores(1)[0]["score"] == 100


def test_what_a_student_prints_cannot_steer_the_terminal(space):
    space.solve(1).edit("book.py", SHOW, r"print('\x1b[2J[bold]' * 9999); raise ValueError('\x07')")
    said = space.course("check", 1).said
    assert r"\x1b[2J[bold]" in said
    assert "\x1b" not in said
    assert "\x07" not in said
    assert "the rest was cut" in said


def test_a_loop_found_in_one_run_is_cut_short_in_the_next(space):
    def run(loop, seconds, **more):
        space.configure(test_seconds=seconds).solve(1)
        course = space.edit("book.py", SHOW, f"{loop}\n        {SHOW}").load()
        job = Job(course, course.stages[0], {"s01_book": course.stages[0].work}, **more)
        with space.entered():
            done = supervise(job)
        return done.loops, {result.status for result in done.results.values()}

    loops, _ = run("while True: pass", 0.3)
    assert run("for _ in range(6000): pass", 3) == (set(), {"passed"})
    assert run("for _ in range(6000): pass", 3, loops=loops) == (loops, {"passed", "failed"})


@pytest.mark.parametrize(
    ("code", "culprit"),
    [
        ("while True:\n            for n in range(5000): pass", "while True:"),
        ("while True:\n            self._sum()", "while True:"),
        ("for n in range(3):\n            while True: pass", "while True: pass"),
        ("a = [0]\n        for n in a:\n            a[:] = [*a, sum(k for k in a)]", "for n in a:"),
    ],
    ids=["for in while", "for in a call", "while in for", "growing list"],
)
def test_the_loop_that_took_the_time_is_the_one_named(space, code, culprit):
    space.configure(test_seconds=0.3).solve(1).edit("book.py", SHOW, code)
    space.append("book.py", "    def _sum(self):\n        return sum(n for n in range(5000))")
    line = [text.strip() for text in space.read("book.py").split("\n")].index(culprit) + 1
    assert f"Next: edit stages/s01_book/book.py:{line}," in space.course("check", 1).said


def test_a_loop_may_run_over_an_iterator_that_has_only_next(space):
    code = """
class Steps:
    def __next__(self): raise StopIteration
class Walk:
    def __iter__(self): return Steps()
for step in Walk(): pass
assert [step for step in Walk()] == []
"""
    assert space.solve(1).append("book.py", code).scores(1)[0]["score"] == 100


STREAMS = [
    'sys.stdout.reconfigure(encoding="utf-8"); sys.stderr.reconfigure(errors="replace")',
    'sys.stdin.reconfigure(encoding="utf-8"); assert not sys.stdin.isatty()',
    'sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")',
    'sys.stdout = codecs.getwriter("utf-8")(sys.stdout.detach())',
    'sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)',
    "sys.stdout.buffer.write(sys.stdout.encoding.lower().encode()); sys.stdout.flush()",
]


@pytest.mark.parametrize("code", STREAMS)
def test_the_streams_behave_like_real_ones(space, code):
    space.solve(1).append("book.py", f"import codecs, io, sys\n{code}\nprint('♠')")
    space.edit("book.py", SHOW, f"{code}; print('♠')\n        {SHOW}")
    assert space.scores(1)[0]["score"] == 100
    assert space.pytest("tests/s01_book").returncode == 0


def test_a_stream_saved_at_import_still_reaches_the_report(space):
    space.solve(1).append("book.py", "import sys\nSAVED = sys.stdout")
    space.edit("book.py", SHOW, "print('seen ♠', file=SAVED)")
    assert "    seen ♠" in space.course("check", 1).said


def test_reading_standard_input_is_explained_as_input_is(space):
    space.solve(1).edit("book.py", SHOW, "import sys; return sys.stdin.readline()")
    assert "nobody is at the keyboard" in space.course("check", 1).said
