import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from casino.simulation import compiled, simulator, workers
from casino.simulation.compiled import engine_files
from casino.simulation.compiling import cache
from casino.simulation.compiling.adapting import adapt
from coursekit.model.files import read_text, write

MODULE = "stages.s01_card.card"
SOURCES = {MODULE: "POINTS = 1\n"}
needs_a_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")

PLUGIN = """\
from stages.s09_events.events import Result
from stages.s10_round.move import Move
from stages.s12_strategy.strategies import BasicStrategy, HiLo
class Charlie(Move):
    name = "charlie"
    def is_legal(self, turn): return len(turn.hand) >= 4
    def apply(self, turn): turn.hand.decide(Result.WIN, turn.hand.stake * 2)
class Claims(BasicStrategy):
    def move(self, hand, up_card, legal):
        return "charlie" if "charlie" in legal else super().move(hand, up_card, legal)
class Marks(BasicStrategy):
    def move(self, hand, up_card, legal):
        hand.marked = True
        return "stand"
MOVES = [Charlie()]
STRATEGIES = {
    "claims": lambda rules, counter: HiLo(Claims(rules), counter),
    "marks": lambda rules, counter: Marks(rules),
}
"""


@pytest.fixture(autouse=True)
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "engines"


@pytest.fixture
def mypyc(monkeypatch):
    """Stands in for the builder. It counts its calls, and gives whatever `outcome` returns."""

    def run_builder(sources, draft):
        run_builder.calls += 1
        write(draft / "lib" / f"stages/s01_card/card{EXTENSION_SUFFIXES[0]}", "machine code")
        return run_builder.outcome()

    run_builder.calls, run_builder.outcome = 0, lambda: {"left": {}}
    monkeypatch.setattr(cache, "_run_builder", run_builder)
    return run_builder


def simulate(casino, options):
    done = casino.run("simulate", "--json", "--seed", 1, *options.split())
    rows = json.loads(done.stdout)["results"]
    done.figures = [(row["house_edge_percent"], row["standard_error_percent"]) for row in rows]
    done.compiled = [row["compiled"] for row in rows]
    return done


def test_a_build_is_made_once_for_each_source_python_and_mypy(mypyc, monkeypatch):
    assert cache.build_of(SOURCES) == cache.build_of(SOURCES)
    cache.build_of({MODULE: "POINTS = 2\n"})
    monkeypatch.setattr(sys, "version", "another Python")
    cache.build_of(SOURCES)
    monkeypatch.setattr(cache, "version", lambda package: "another mypy")
    cache.build_of(SOURCES)
    assert mypyc.calls == 4


@pytest.mark.parametrize("damage", [None, b"", b"[]", b'{"seal": 1, "files": 2}'])
@pytest.mark.parametrize("pattern", ["*/build.json", "*/stages/*/card.*"])
def test_a_damaged_build_is_made_again(mypyc, builds, pattern, damage):
    cache.build_of(SOURCES)
    [file] = builds.glob(pattern)
    file.unlink() if damage is None else file.write_bytes(damage)
    for _ in range(2):
        assert cache.build_of(SOURCES).files[MODULE].read_bytes() == b"machine code"
    assert mypyc.calls == 2


def test_an_interrupted_build_leaves_nothing(mypyc, builds):
    def interrupt():
        raise KeyboardInterrupt

    mypyc.outcome = interrupt
    with pytest.raises(KeyboardInterrupt):
        cache.build_of(SOURCES)
    assert list(builds.iterdir()) == []


def test_the_slower_of_two_builds_leaves_the_first_in_place(mypyc, builds):
    def overtaken():
        mypyc.outcome = lambda: {"left": {MODULE: (1, "the first")}}
        cache.build_of(SOURCES)
        return {"left": {}}

    mypyc.outcome = overtaken
    assert cache.build_of(SOURCES).left == {MODULE: (1, "the first")}
    assert len(list(builds.iterdir())) == 1


def test_old_builds_and_abandoned_drafts_are_deleted(mypyc, builds, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_BUILDS", 1)
    cache.build_of(SOURCES)
    (builds / "draft-killed").mkdir()
    for folder in builds.iterdir():
        os.utime(folder, (0, 0))
    (builds / "draft-running").mkdir()
    assert cache.build_of({MODULE: ""}).files[MODULE].exists()
    assert [each.name for each in builds.glob("draft-*")] == ["draft-running"]
    assert len(list(builds.iterdir())) == 2


@pytest.mark.parametrize(("kind", "calls"), [("failure", 1), ("lack", 2)])
def test_only_a_failure_of_the_code_is_remembered(casino, mypyc, kind, calls):
    mypyc.outcome = lambda: {kind: "the reason"}
    for _ in range(2):
        done = simulate(casino, "--rounds 50 --compile")
        assert done.stderr == "Not compiled: the reason. Running as plain Python.\n"
        assert done.figures == simulate(casino, "--rounds 50").figures
    assert mypyc.calls == calls


def test_a_cache_that_cannot_be_written_is_one_line(casino, builds):
    write(builds, "a file is in the way")
    [line] = simulate(casino, "--rounds 5 --compile").stderr.splitlines()
    assert "BLACKJACK_CACHE_DIR" in line


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not read CC")
def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("CC", str(tmp_path / "no-such-compiler"))
    with pytest.raises(cache.NoBuild, match=r"no C compiler|C headers"):
        cache.build_of(SOURCES)


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(cache.NoBuild, match=r"mypy is not installed.*python start\.py"):
        cache.build_of(SOURCES)


@pytest.mark.parametrize("fault", ["differs", "at once", "later"])
def test_the_plain_engine_takes_over_from_a_compiled_one_that_fails(
    casino, mypyc, monkeypatch, fault
):
    class Faulty(workers.Workers):
        def play(self, batches):
            for batch in batches:
                if fault == "at once" or batch.number == 1:
                    raise workers.Crash("TypeError: int object expected; got float")
                yield workers.play(replace(batch, number=7) if fault == "differs" else batch)

    monkeypatch.setattr(compiled, "Workers", Faulty)
    monkeypatch.setattr(compiled, "TRIAL_ROUNDS", 20)
    monkeypatch.setattr(simulator, "BATCH", 20)
    done = simulate(casino, "--rounds 50 --jobs 1 --compile")
    [line] = done.stderr.splitlines()
    assert ("results differ" if fault == "differs" else "int object expected") in line
    assert done.figures == simulate(casino, "--rounds 50 --jobs 1").figures
    assert done.compiled == [False]


def test_the_copy_has_the_same_meaning_in_python():
    source = """
from functools import total_ordering
@total_ordering
class Money:
    def __init__(self, cents): self.__cents = cents
    def __lt__(self, other): return self.__cents < other.__cents
    def __eq__(self, other): return self.__cents == other.__cents
pairs = [(Money(a), Money(1)) for a in range(3)]
answers = [(a < b, a <= b, a > b, a >= b, vars(a)) for a, b in pairs]
"""
    text, before, after = adapt({MODULE: source}, {})[0][MODULE].text, {}, {}
    exec(source, before)
    exec(text, after)
    assert "@total_ordering" not in text
    assert after["answers"] == before["answers"]


@pytest.mark.parametrize(
    "body",
    [
        "rank = property(lambda self: 1)",
        "def __init__(self): self.name = 'mine'",
        "def __init__(self): vars(self).update(a=1)",
    ],
)
def test_a_class_that_mypyc_would_change_stays_plain_with_its_subclasses(body):
    sources = {
        "a": "class Move: name: str",
        "b": f"class B(Move):\n {body}",
        "c": "class C(B): ...",
    }
    copies, left = adapt(sources, {})
    assert {name: line for name, (line, _) in left.items()} == {"b": 2, "c": 1}
    assert "allow_interpreted_subclasses" in copies["a"].text


def test_mypyc_accepts_the_whole_reference(tmp_path):
    sources = {name: read_text(file) for name, file in engine_files().items()}
    assert {MODULE, "stages.s10_round.round", "stages.s11_moves.casino_moves"} <= set(sources)
    program = (  # mypy changes the process that it runs in. No C compiler is needed.
        "import json, sys\n"
        "from casino.simulation.compiling import adapting, builder\n"
        "copies, left = adapting.adapt(json.load(sys.stdin), {})\n"
        "print(left, builder._translate(copies, left)[1])"
    )
    command, given = [sys.executable, "-c", program], json.dumps(sources).encode()
    assert subprocess.check_output(command, input=given, cwd=tmp_path).strip() == b"{}"


@needs_a_compiler
@pytest.mark.long
def test_a_module_with_a_wrong_hint_is_left_out_and_located():
    wrong = "stages.s01_card.wrong"
    build = cache.build_of({**SOURCES, wrong: "# A comment.\n\n\ndef f() -> int:\n    return ''\n"})
    assert (MODULE in build.files, wrong in build.files) == (True, False)
    assert build.left[wrong][0] == 5


@needs_a_compiler
@pytest.mark.long
def test_the_compiled_reference_gives_the_plain_results(casino, monkeypatch):
    monkeypatch.setattr(simulator, "BATCH", 1000)
    for options in (
        "--jobs 1",
        "--jobs 2 --rules classic",
        "--jobs 1 --decks 1 --penetration 1 --blackjack-pays 6:5 --h17 --no-das --no-surrender",
    ):
        done = simulate(casino, f"--rounds 2000 --strategy all --compile {options}")
        assert (done.stderr, done.compiled) == ("", [True] * 4)
        plain = simulate(casino, f"--rounds 2000 --strategy all {options} --jobs 1")
        assert done.figures == plain.figures

    write(casino.folder / "a.py", PLUGIN)
    options = "--rounds 1000 --plugin a.py"
    done = simulate(casino, f"{options} --compile")
    assert done.figures == simulate(casino, options).figures
    assert done.compiled == [True, False, True]
    [line] = done.stderr.splitlines()
    assert "marks cannot use the compiled engine (a.py:13: " in line

    write(casino.folder / "entries" / "a.py", PLUGIN)
    options = "--rounds 1000 --plugin entries --sandbox native"
    done = simulate(casino, f"{options} --compile")
    assert done.figures == simulate(casino, options).figures
    assert done.compiled == [True, False, True]

    monkeypatch.setattr("stages.s12_strategy.strategies.INSURE_FROM", 3)  # To have it put back.
    # A change that the trial rounds cannot show.
    changes = "from stages.s12_strategy import strategies\nstrategies.INSURE_FROM = 3.0\nMOVES = []"
    write(casino.folder / "b.py", changes)
    done = simulate(casino, "--rounds 100 --plugin b.py --strategy hilo --compile")
    assert "replaces stages.s12_strategy.strategies.INSURE_FROM" in done.stderr
