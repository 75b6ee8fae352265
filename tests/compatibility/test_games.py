"""Saved games open whole, and a seed deals what it always did."""

import json
import sqlite3
from contextlib import closing

import pytest

from .comparing import assert_kept
from .driving import GAMES, ROOT, SIMULATION, amounts, history, read_json, run


def entries(folder):
    with closing(sqlite3.connect(folder / "blackjack.db")) as db:
        db.row_factory = sqlite3.Row
        return [dict(row) for row in db.execute("SELECT * FROM entries ORDER BY id")]


def test_a_saved_game_has_the_same_results(old, pinned):
    shown = amounts(run("blackjack", "stats", "--data-dir", old("saved"), cwd=ROOT))
    assert set(read_json(pinned / "printed.json")["stats"]) <= set(shown)


def test_a_saved_game_goes_on_from_its_balance(old, tmp_path):
    saved = old("saved")
    before = entries(saved)
    rounds = history(tmp_path / "new.jsonl", "--data-dir", saved, cwd=ROOT)
    now = entries(saved)
    assert_kept(before, now[: len(before)])
    first = now[len(before)]
    assert first["balance"] == before[-1]["balance"] + first["net"]
    assert first["balance"] == round(float(rounds[0]["balance"]) * 100)


@pytest.mark.published
@pytest.mark.parametrize("game", GAMES)
def test_a_seeded_game_adds_the_same_rounds_to_its_old_history(old, game):
    file = old(f"{game}.jsonl")
    before = [json.loads(line) for line in file.read_bytes().splitlines()]
    assert_kept(before * 2, history(file, *GAMES[game], cwd=ROOT))


@pytest.mark.published
def test_a_seeded_simulation_finds_the_same_edge(pinned):
    now = json.loads(run("blackjack", *SIMULATION, cwd=ROOT))
    assert_kept(read_json(pinned / "printed.json")["simulate"], now)
