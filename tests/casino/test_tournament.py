import json
import math
import random
import statistics
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from casino.session import watchdog
from casino.simulation import comparing, tally
from casino.simulation.tally import StrategyResults, Tally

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


def enter(casino, file, name="mine", body="return 'stand'", more=""):
    path = casino.folder / "entries" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(ENTRY.format(name=name, body=body) + more, encoding="utf-8")
    return path


def tournament(casino, *options):
    quick = ("--json", "--seed", 1, "--rounds", 50, "--plugin", "entries")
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


def test_every_entry_plays_even_under_one_name_and_printing_spoils_no_json(casino):
    enter(casino, "ann.py", body="print('thinking'); return 'stand'")
    enter(casino, "bob.py", "Mine", "return 'hit'")
    done = tournament(casino)
    assert list(done.edges) == ["mine (ann)", "Mine (bob)", "basic"]
    assert (done.returncode, done.json["ranking"][-1]) == (0, "Mine (bob)")
    assert list(tournament(casino, "--strategy", "MINE").edges) == ["mine (ann)", "Mine (bob)"]
    assert list(tournament(casino, "--strategy", "mine (bob)").edges) == ["Mine (bob)"]
    assert len(tournament(casino, "--strategy", "all").edges) == 6


@pytest.mark.parametrize(
    ("body", "place"),
    [("1 / 0", 5), ("return (", 5), ("return 'fold'", 4), ("while True: len(legal)", 5)],
)
def test_a_failing_entry_is_located_and_the_others_play(casino, monkeypatch, body, place):
    if "while" in body:
        monkeypatch.setattr(watchdog, "PATIENCE", 0.3)
    enter(casino, "ann.py", "bad", body)
    enter(casino, "bob.py", "good")
    done = tournament(casino)
    assert (done.returncode, list(done.edges)) == (2, ["good", "basic"])
    assert done.stderr.splitlines() == done.json["failures"]
    assert f"ann.py:{place}: " in done.stderr


def test_an_entrys_moves_are_its_own_and_a_file_of_moves_is_for_all(casino):
    wins = "return 'win' if 'win' in legal else 'stand'"
    enter(casino, "ann.py", "ann", wins, FREE_WIN)
    enter(casino, "bob.py", "bob", wins)
    edges = tournament(casino).edges
    assert edges["ann"] < -70 < edges["bob"]
    enter(casino, "ann.py", "ann", wins)
    (casino.folder / "entries" / "house.py").write_text(FREE_WIN, encoding="utf-8")
    edges = tournament(casino).edges
    assert edges["ann"] == edges["bob"] < -70


@pytest.mark.long
def test_workers_repeat_a_random_strategy_and_outlive_a_crash(casino, monkeypatch):
    monkeypatch.setattr("casino.simulation.simulator.BATCH", 20)
    enter(casino, "dice.py", "dice", "return random.choice(legal)")
    alone = tournament(casino, "--jobs", 1).edges
    enter(casino, "crash.py", "crash", "os._exit(1)")
    enter(casino, "bad.py", "bad", "1 / 0")
    done = tournament(casino, "--jobs", 2)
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
