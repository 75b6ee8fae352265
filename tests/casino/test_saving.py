import random
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from casino.session.controller import Controller, open_session
from casino.session.records import BadChoice
from casino.settings import Settings
from casino.storage.file_saver import FileSaver
from casino.storage.saved_game import SavedGame
from casino.storage.stats import chart
from casino.terminal.playback import Playback
from casino.terminal.presenter import Presenter

ROUNDS = "1\nn\ns\n"


def query(casino, sql):
    with closing(sqlite3.connect(casino.data / "blackjack.db")) as db, db:
        return db.execute(sql).fetchall()


def test_the_bankroll_carries_over_and_shows_in_stats(casino, usd):
    first = casino.play(typed="25\n")
    assert f"You have {usd(first.balance)}" in casino.play(typed="0\n").stdout
    stats = casino.run("stats", "--data-dir", casino.data).stdout
    assert usd(first.balance) in stats
    assert "Rounds         1:" in stats


def test_stats_with_no_saved_game_make_none(casino):
    assert "No rounds" in casino.run("--data-dir", casino.data, "stats").stdout
    assert not casino.data.exists()


@pytest.mark.parametrize("practice", ["--money 50", "--seed 0", "--cards AS", "--no-save"])
def test_practice_leaves_the_saved_game_alone(casino, practice):
    assert casino.play(*practice.split(), typed="25\n").nets
    assert not casino.data.exists()


def test_a_kill_loses_no_settled_round(casino):
    with casino.start("--data-dir", casino.data, "--rules", "classic") as game:
        game.stdin.write(b"10\ns\n")
        game.stdin.flush()
        casino.read_until(game, "leave)? ")
        casino.read_until(game, "leave)? ")
        game.kill()
    assert query(casino, "SELECT bet FROM entries WHERE kind = 'round'") == [(1000,)]


def test_two_games_at_once_keep_every_round(casino):
    files = [casino.folder / name for name in "ab"]
    games = [casino.start("--data-dir", casino.data, "--history", file) for file in files]
    for game in games:
        game.stdin.write(ROUNDS.encode() * 15)
        game.stdin.flush()
    assert [game.communicate(timeout=120)[1] for game in games] == [b"", b""]
    played = sum(len(file.read_bytes().splitlines()) for file in files)
    [(rounds, net)] = query(casino, "SELECT count(*), sum(net) FROM entries WHERE kind = 'round'")
    assert rounds == played >= 15  # On a busy machine, one may refuse a bet while the other plays.
    assert SavedGame(casino.data).balance() == 100_000 + net


@pytest.mark.parametrize("harm", ["text", "one byte", "cut short", "newer", "foreign"])
def test_a_file_that_cannot_be_trusted_is_left_alone(casino, harm):
    casino.play(typed="1\n")
    file = casino.data / "blackjack.db"
    if harm in ("newer", "foreign"):
        query(casino, "PRAGMA user_version = 2" if harm == "newer" else "PRAGMA application_id = 7")
    else:
        damaged = {"text": b"hello" * 99, "one byte": b"x", "cut short": file.read_bytes()[:5000]}
        file.write_bytes(damaged[harm])
    before = file.read_bytes()
    for done in (casino.play(typed="1\n"), casino.run("stats", "--data-dir", casino.data)):
        assert done.returncode == 2
        assert ("newer" if harm == "newer" else "damaged") in done.stderr
        assert "--no-save" in done.stderr
    assert file.read_bytes() == before


def test_a_folder_that_cannot_be_written_gives_a_warning_and_play_goes_on(casino):
    casino.data.write_text("a file is in the way", encoding="utf-8")
    done = casino.play(typed="1\n")
    assert "not being saved" in done.stderr
    assert done.returncode == 0
    assert done.balance == 1000 + Decimal(done.nets[0])


class TestTwoGames:
    @pytest.fixture
    def sit(self, casino, monkeypatch):
        monkeypatch.setattr("casino.storage.saved_game._SECONDS_FOR_A_ROUND", 0)

        def sit(**settings):
            saver = FileSaver(casino.data, None, 100_000)
            return Controller(open_session(Settings(**settings), saver.cents, saver))

        return sit

    def test_chips_in_a_round_can_be_neither_bet_nor_lost_again(self, sit, usd):
        first, second = sit(cards="KS 9H 6D KC"), sit()
        first.type_bet("1000")
        first.do("deal")
        assert sit().session.balance.cents == 100_000
        with pytest.raises(BadChoice, match="another game"):
            second.do("deal")
        first.do("stand")
        with pytest.raises(BadChoice, match="you have"):
            second.do("deal")
        second.do("refill")
        with pytest.raises(BadChoice, match="you have"):
            first.do("refill")
        assert first.farewell() == second.farewell() == f"You leave with {usd(1000)}."

    def test_chips_are_conserved_in_any_interleaving(self, sit, casino):
        rng, games, refused = random.Random(1), [sit(seed=1), sit(seed=2)], 0
        for _ in range(150):
            game = rng.choice(games)
            action = rng.choice([a for a in game.offered() if a not in ("leave", "lower", "raise")])
            try:
                if action == "deal":
                    game.type_bet(str(max(1, game.session.max_bet // rng.choice([1, 2]))))
                game.do(action)
            except BadChoice:
                refused += 1
        for game in games:
            game.leave()
        [(total, stacks)] = query(casino, "SELECT sum(net), sum(kind = 'stack') FROM entries")
        assert refused and stacks > 1
        assert total == SavedGame(casino.data).balance()
        assert games[0].farewell() == games[1].farewell()

    def test_the_screen_says_why_a_bet_is_refused(self, sit):
        first = sit(cards="KS 9H 6D KC")
        first.do("deal")
        screen = Presenter(sit(), FileSaver(None, None, 0), Playback(lambda: 0, "none"))
        screen.do("deal")
        assert "another game" in screen.prompt()
        first.leave()


def test_the_chart_runs_from_the_lowest_balance_to_the_highest(usd):
    top, *_, bottom, _axis = chart([100, 900, 500])
    assert (top, bottom) == (f"{usd(9)} | █", f"{usd(1)} |███")
