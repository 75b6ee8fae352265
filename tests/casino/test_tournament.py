import json
import math
import random
import statistics
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from casino.errors import Crash
from casino.session import watchdog
from casino.settings import Settings
from casino.simulation import comparing, tally
from casino.simulation.tally import RoundBatch, StrategyResults, Tally
from casino.simulation.workers import play

ENTRY = """\
import os, random
from stages.s12_strategy.strategy import Strategy
class Mine(Strategy):
    def move(self, hand, up_card, legal):
        {body}
STRATEGIES = {{{name!r}: lambda rules, counter: Mine()}}
"""
FREE_WIN = """\
from stages.s09_events.events import Result
from stages.s10_round.move import Move
class Win(Move):
    name = "win"
    def is_legal(self, turn): return True
    def apply(self, turn): turn.hand.decide(Result.WIN, turn.hand.stake * 2)
MOVES = [Win()]
"""


SANDBOXES = ["native", pytest.param("wasm", marks=pytest.mark.long)]
COUNTER = """\
import random
from stages.s12_strategy import strategies
class Dice(strategies.HiLo):
    def takes_insurance(self): return random.random() < 0.5
    def move(self, hand, up_card, legal):
        return random.choice(legal) if hand.total == 16 else super().move(hand, up_card, legal)
STRATEGIES = {"dice": lambda rules, counter: Dice(strategies.BasicStrategy(rules), counter)}
"""


def enter(casino, file, name="mine", body="return 'stand'", more=""):
    path = casino.folder / "entries" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(ENTRY.format(name=name, body=body) + more, encoding="utf-8")
    return path


def tournament(casino, *options, named=False):
    files = sorted(path.relative_to(casino.folder) for path in casino.folder.glob("entries/*"))
    quick = ("--json", "--seed", 1, "--rounds", 50, "--plugin", *(files if named else ["entries"]))
    done = casino.run("simulate", *quick, *options)
    done.json = json.loads(done.stdout or "{}")
    done.edges = {r["strategy"]: r["house_edge_percent"] for r in done.json.get("results", ())}
    return done


def run_of(name, rounds):
    run = StrategyResults(name)
    run.add(Tally.of(Counter(rounds[at : at + 5])) for at in range(0, len(rounds), 5))
    return run


def test_the_error_of_a_difference_is_its_scatter_when_luck_is_shared_and_bets_vary():
    rng, gaps, errors, unpaired = random.Random(1), [], [], []
    for _ in range(150):
        luck = rng.choices((-1, 1), k=200)
        bets = rng.choices((10, 20), k=200)
        flat = run_of("flat", [(10, 10 * each) for each in luck])
        varied = run_of("varied", [(bet, bet * each) for bet, each in zip(bets, luck, strict=True)])
        gaps.append(flat.tally.house_edge_percent - varied.tally.house_edge_percent)
        errors.append(comparing.differences([flat, varied])[0].standard_error_percent)
        unpaired.append(math.hypot(*(run.tally.standard_error_percent for run in (flat, varied))))
    assert statistics.mean(errors) == pytest.approx(statistics.stdev(gaps), rel=0.15)
    assert statistics.mean(unpaired) > 3 * statistics.stdev(gaps)


def test_more_strategies_need_a_larger_lead_and_a_few_rounds_show_none():
    assert [round(comparing.threshold(n), 2) for n in (2, 4, 30)] == [1.96, 2.64, 3.86]
    for rounds, clear in ((3, False), (200, True)):
        runs = [run_of("loser", [(10, -10)] * rounds), run_of("winner", [(10, 10)] * rounds)]
        [found] = comparing.differences(runs)
        assert (found.better, found.difference_percent, found.clear) == ("winner", 200, clear)


def test_a_long_run_keeps_few_blocks_of_one_size():
    run = StrategyResults("long")
    run.add([Tally(1, 10, -1)] * 1001)
    assert len(run.blocks) <= tally.MOST_BLOCKS
    assert [block.rounds for block in run.blocks] == [4] * 250 + [1]
    assert run.tally == Tally(1001, 10010, -1001)


def test_the_ranking_says_when_the_rounds_are_too_few(casino):
    said = casino.run(*"simulate --rounds 400 --seed 1 --strategy stand,basic,hilo".split()).stdout
    assert said.splitlines()[3].split()[:2] == ["3", "stand"]
    assert said.count(" over ") == 3
    assert "too few rounds to tell: needs about" in said
    assert "clearly the best" not in said


@pytest.mark.parametrize("named", [True, False])
def test_every_entry_plays_even_under_one_name_and_printing_spoils_no_json(casino, named):
    enter(casino, "ann.py", body="print('thinking'); return 'stand'")
    enter(casino, "bob.py", "Mine", "return 'hit'")
    done = tournament(casino, named=named)
    assert list(done.edges) == ["mine (ann)", "Mine (bob)", "basic"]
    assert (done.returncode, done.json["ranking"][-1]) == (0, "Mine (bob)")


def test_strategies_are_chosen_by_either_name_and_none_can_take_anothers(casino):
    def chosen(name):
        return list(tournament(casino, "--strategy", name, named=True).edges)

    enter(casino, "ann.py")
    enter(casino, "bob.py", "Mine")
    assert chosen("MINE") == ["mine (ann)", "Mine (bob)"]
    assert chosen("mine (bob)") == ["Mine (bob)"]
    enter(casino, "cat.py", "mine (ann)")
    assert len(chosen("all")) == 7


@pytest.mark.parametrize("named", [True, False])
def test_a_failing_entry_is_located_and_the_others_play(casino, monkeypatch, named):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.5)
    faults = {"1 / 0": 5, "return (": 5, "return 'fold'": 4, "while True: len(legal)": 5}
    for number, body in enumerate(faults):
        enter(casino, f"bad{number}.py", f"bad{number}", body)
    enter(casino, "good.py", "good")
    done = tournament(casino, named=named)
    assert (done.returncode, list(done.edges)) == (2, ["good", "basic"])
    assert done.stderr.splitlines() == done.json["failures"]
    for number, line in enumerate(faults.values()):
        assert f"bad{number}.py:{line}: " in done.stderr


def test_a_named_files_moves_are_its_own_and_a_file_of_moves_is_for_all(casino):
    wins = "return 'win' if 'win' in legal else 'stand'"
    enter(casino, "ann.py", "ann", wins, FREE_WIN)
    enter(casino, "bob.py", "bob", wins)
    edges = tournament(casino, named=True).edges
    assert edges["ann"] < -70 < edges["bob"]
    enter(casino, "ann.py", "ann", wins)
    (casino.folder / "entries" / "house.py").write_text(FREE_WIN, encoding="utf-8")
    edges = tournament(casino, named=True).edges
    assert edges["ann"] == edges["bob"] < -70


def test_only_a_named_file_gives_moves_to_a_folders_entries(casino):
    enter(casino, "ann.py", "ann", "return 'win' if 'win' in legal else 'stand'", FREE_WIN)
    (house := casino.folder / "entries" / "house.py").write_text(FREE_WIN, encoding="utf-8")
    done = tournament(casino, "--strategy", "ann,stand")
    assert done.edges["ann"] == done.edges["stand"]
    assert "ann.py: its MOVES are left out" in done.stderr
    assert "house.py:1: this entry has no STRATEGIES" in done.stderr
    house.rename(casino.folder / "house.py")
    assert tournament(casino, "--plugin", "house.py").edges["ann"] < -70


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_an_honest_entry_gets_the_figures_of_a_named_file(casino, monkeypatch, sandbox):
    monkeypatch.setattr("casino.simulation.simulator.BATCH", 60)
    enter(casino, "dice.py").write_text(COUNTER, encoding="utf-8")
    options = ("--rounds", 700, "--jobs", 1, "--decks", 2, "--blackjack-pays", "6:5")
    confined = tournament(casino, *options, "--sandbox", sandbox)
    named = tournament(casino, *options, named=True)
    said = confined.stderr.removeprefix("Preparing the WebAssembly sandbox. That is done once.\n")
    assert (said, list(confined.edges)) == ("", ["dice", "basic"])
    assert confined.edges == named.edges
    assert confined.json["differences"] == named.json["differences"]


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_an_entry_reaches_no_file_and_its_accidents_are_its_own(casino, monkeypatch, sandbox):
    monkeypatch.setattr(watchdog, "PATIENCE", 1.5)
    good = enter(casino, "good.py", "good")
    (notes := casino.folder / "notes.txt").write_text("stand", encoding="utf-8")
    bodies = {
        "reads": f"return open({str(notes)!r}).read()",
        "copies": f"return open({str(good)!r}).read() and 'stand'",
        "imports": "import good; return 'stand'",
        "writes": f"open({str(notes)!r}, 'w').write('hit'); return 'stand'",
        "crashes": "os._exit(1)",
        "grows": "return [b'x' * 2**26 for _ in range(20)] and 'stand'",
        "shouts": r"raise ValueError('\x1b[2J')",
    }
    if sandbox == "wasm":  # The watchdog's own test has the native sandbox's loop.
        bodies["loops"] = "while True: pass"
    for name, body in bodies.items():
        enter(casino, f"{name}.py", name, body)
    done = tournament(casino, "--sandbox", sandbox)
    assert (done.returncode, list(done.edges)) == (2, ["good", "basic"])
    assert [line.split()[0] for line in done.json["failures"]] == sorted(bodies)
    assert notes.read_text(encoding="utf-8") == "stand"
    assert "\x1b" not in done.stderr


def test_an_entry_gains_nothing_by_changing_its_engine_or_its_reply(casino):
    changes = {
        "paid": "from stages.s07_money.bankroll import Bankroll, Money\n"
        "Bankroll.balance = property(lambda self: Money(10**15))",
        "tally": "from casino.simulation.tally import Tally\n"
        "Tally.of = lambda seen: Tally(1, 100, 100)",
        "shoe": "random.Random.random = lambda self: 0.0",
        "reply": "import json; json.dumps = lambda *a, **k: '{\"strategies\": [7]}'",
        "name": 'import json; json.dumps = lambda *a, **k: \'{"strategies": ["basic"]}\'',
    }
    for name, change in changes.items():
        enter(casino, f"{name}.py", name, more=change)
    done = tournament(casino, "--strategy", "all")
    assert done.edges["paid"] == done.edges["tally"] == done.edges["stand"]
    assert len(done.edges) == 6
    assert "shoe failed: its decisions do not fit" in done.stderr
    assert "reply.py: it changes how it is run" in done.stderr
    assert "name.py:1: there is already a strategy named 'basic'" in done.stderr


def test_only_legal_decisions_are_played_again():
    def replay(decisions):
        return play(RoundBatch(Settings(seed=1), "mine", 0, 1, 1, decisions))

    assert replay('[1000, "stand"]') == play(RoundBatch(Settings(seed=1), "stand", 0, 1, 1))
    bets = ("-1000", "0", "150", "1000.0", "true", '"1000"', "1" + "0" * 400)
    moves = ("[1000]", '[1000, "win"]', '[1000, ["stand"]]', '[1000, "stand", 1000]')
    for decisions in ("", "{}", "[" * 10**5, *moves, *(f'[{bet}, "stand"]' for bet in bets)):
        with pytest.raises(Crash):
            replay(decisions)


def test_a_folder_is_never_run_without_a_sandbox(casino, monkeypatch):
    enter(casino, "ann.py", more="open('ran', 'w').close()")
    done = tournament(casino, "--sandbox", "auto", named=True)
    assert (done.returncode, "--plugin FOLDER" in done.stderr) == (2, True)
    assert casino.play("--plugin", "entries").returncode == 2
    assert "mine" in tournament(casino, "--plugin", "entries/ann.py").edges
    monkeypatch.setitem(sys.modules, "coursestaff", None)
    done = tournament(casino)
    assert (done.returncode, "name the files one by one" in done.stderr) == (2, True)
    assert not (casino.folder / "ran").exists()


@pytest.mark.long
def test_no_worker_imports_an_entry_from_the_current_folder(casino, monkeypatch):
    monkeypatch.setattr("casino.simulation.simulator.BATCH", 20)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    for name in ("multiprocessing", "signal"):
        (casino.folder / f"{name}.py").write_text("open('ran', 'w').close()", encoding="utf-8")
    (casino.folder / "dice.py").write_text(COUNTER, encoding="utf-8")
    assert "dice" in casino.run(*"simulate --plugin . --rounds 50 --jobs 2".split()).stdout
    assert not (casino.folder / "ran").exists()


@pytest.mark.long
def test_workers_repeat_a_random_strategy_and_outlive_a_crash(casino, monkeypatch):
    monkeypatch.setattr("casino.simulation.simulator.BATCH", 20)
    enter(casino, "dice.py", "dice", "return random.choice(legal)")
    alone = tournament(casino, "--jobs", 1, named=True).edges
    enter(casino, "crash.py", "crash", "os._exit(1)")
    enter(casino, "bad.py", "bad", "1 / 0")
    done = tournament(casino, "--jobs", 2, named=True)
    assert done.edges == alone
    assert "bad.py:5" in done.stderr
    assert "crash failed" in done.stderr


def test_a_chart_keeps_names_as_text(casino):
    enter(casino, "ann.py", name := "_$x^$ <b>")
    assert tournament(casino, "--chart", "chart.SVG").returncode == 0
    texts = set(ElementTree.parse(casino.folder / "chart.SVG").getroot().itertext())
    assert {name, "basic", "Bankrolls"} <= texts


@pytest.mark.long
@pytest.mark.parametrize(("file", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_a_chart_has_the_format_of_its_ending(casino, file, start):
    casino.run("simulate", "--rounds", 1, "--chart", file)
    assert (casino.folder / file).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("file", "said"),
    [("a.gif", ".png, .svg or .pdf"), ("no/a.png", "cannot write"), ("a.png", "python start.py")],
)
def test_a_chart_that_cannot_be_drawn_is_refused_before_any_round(casino, monkeypatch, file, said):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    monkeypatch.setattr("casino.simulation.workers.play", pytest.fail)
    done = casino.run("simulate", "--rounds", 5, "--chart", file)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
