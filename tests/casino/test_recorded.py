"""The classic game from recorded deals, where there is no reference."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from casino.errors import CasinoError
from casino.session.game import GameSession
from casino.session.recorded import NOTICE, RecordedSession
from casino.settings import Settings

ROOT = Path(__file__).parents[2]
RECORDING = "docs/recordings/classic.json"
RECORDED = Settings("classic", seed=1, recording=ROOT / RECORDING)
LARGE = ("mypy", "libcst", "matplotlib", "grandalf", "watchfiles")


def play_a_round(session, hits):
    frames = session.bet(30)
    while legal := session.legal_moves():
        assert legal == ("hit", "stand")
        frames += session.play("hit" if hits > 0 else "stand")
        hits -= 1
    return frames


def shown(frame):
    seats = frame.view.seats
    if frame.kind == "move":  # The engine drops a soft hand's lower count one frame later.
        seats = ()
    return frame.kind, frame.text, frame.seat, frame.view.dealer, seats


@pytest.mark.published
@pytest.mark.parametrize("hits", [0, 1, 9])
def test_a_recorded_round_looks_as_it_would_on_the_engine(hits):
    recorded, results = RecordedSession(replace(RECORDED, stack=10_000)), set()
    for _ in range(100):
        before = recorded.max_bet
        frames, record = play_a_round(recorded, hits), recorded.last_round
        yours, dealers = record.hands[0][0].split(), record.dealer.split()
        cards = " ".join([*yours[:2], *dealers[:2], *yours[2:], *dealers[2:]])
        real = GameSession(Settings("classic", stack=before, cards=cards))
        assert [*map(shown, frames)] == [*map(shown, play_a_round(real, hits))]
        assert (record, recorded.balance) == (real.last_round, str(real.balance))
        results.add(record.hands[0][1])
    assert {"blackjack", "win"} <= results
    assert recorded.house_rules == real.house_rules


def test_no_deal_comes_again_until_all_have_been_played():
    session, rounds = RecordedSession(replace(RECORDED, stack=100_000)), []
    for _ in range(1_000):
        play_a_round(session, 0)
        rounds.append((session.last_round.hands, session.last_round.dealer))
    assert rounds[:500] == rounds[500:]
    assert len(set(rounds)) > 490


def test_a_missing_recording_is_named(tmp_path):
    with pytest.raises(CasinoError, match="course update"):
        RecordedSession(replace(RECORDED, recording=tmp_path / "classic.json"))


@pytest.fixture(scope="module")
def without_answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for path in ("pyproject.toml", ".course/stubs.json", "tests/s01_card/stage.toml", RECORDING):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, folder / path)
    return folder


def blackjack(folder, *arguments, typed=""):
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({LARGE}))\n"
        "from casino.cli import main; main(); import casino.terminal.app"
    )
    command = [sys.executable, "-X", "utf8", "-c", program, *arguments]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, encoding="utf-8")


def test_blackjack_plays_without_the_answers_or_any_large_package(without_answers):
    done = blackjack(without_answers, "--money", "0", "--seed", "1", typed="y\n25\n")
    assert done.returncode == 0, done.stderr
    for words in ("classic rules", NOTICE, "nothing is saved", "Dealer: ", "You leave with $"):
        assert words in done.stdout


def test_the_finished_game_needs_no_large_package_either():
    done = blackjack(ROOT, "--no-save", "--coach", "--bots", "1", typed="25\n")
    assert done.returncode == 0, done.stderr
    assert "casino rules" in done.stdout and NOTICE not in done.stdout


@pytest.mark.parametrize("arguments", ["--mine", "--rules casino", "--h17", "simulate"])
def test_what_a_recording_cannot_give_is_refused(without_answers, arguments):
    done = blackjack(without_answers, *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "your stages 7 to 12" in done.stderr
