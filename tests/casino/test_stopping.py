"""However a line-by-line game is stopped, its round is settled."""

import ctypes
import errno
import json
import signal
import sys
from types import SimpleNamespace

import pytest

from casino import output
from casino.plain import reader
from casino.plain.game import PlainGame
from casino.session import stopping, watchdog
from casino.session.game import GameSession

WIN = "KS 9H QD 8C"


@pytest.fixture(autouse=True)
def no_signal_is_ignored():
    before = {n: signal.signal(n, signal.default_int_handler) for n in stopping.STOP_SIGNALS}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


def at_the_move(monkeypatch, happen):
    """Bet $10, and then let something happen while the game waits for a move."""
    answers = iter([lambda: "10\n", happen])
    monkeypatch.setattr(reader, "_read_line", lambda: next(answers)())


@pytest.mark.parametrize("number", stopping.STOP_SIGNALS)
def test_a_signal_settles_the_round(casino, monkeypatch, number):
    at_the_move(monkeypatch, lambda: signal.raise_signal(number))
    done = casino.play("--cards", WIN)
    assert (done.returncode, done.nets, done.stderr) == (0, ["10.00"], "")


@pytest.mark.parametrize("failing", ["reading", "writing"])
def test_a_signal_just_after_the_terminal_fails_settles_the_round(casino, monkeypatch, failing):
    """A terminal that closes does both, and the signal usually comes second."""
    settle = PlainGame._settle

    def interrupted(game):
        signal.raise_signal(signal.SIGTERM)
        return settle(game)

    def fail():
        if failing == "writing":
            raise output.OutputFailed(errno.EIO, "Input/output error")
        return ""

    at_the_move(monkeypatch, fail)
    monkeypatch.setattr(PlainGame, "_settle", interrupted)
    monkeypatch.setattr("casino.cli._discard_output", lambda: None)
    assert casino.play("--cards", WIN).nets == ["10.00"]


def test_a_signal_waits_for_a_deal_that_is_half_done(casino, monkeypatch):
    advance = GameSession._advance

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGTERM)
        return advance(*arguments)

    monkeypatch.setattr(GameSession, "_advance", interrupted)
    assert casino.play("--cards", WIN, typed="10\nh\n").nets == ["10.00"]


@pytest.mark.parametrize(
    "body", ["len('busy')", "time.sleep(0.3); signal.raise_signal(signal.SIGINT)"]
)
def test_a_plugins_endless_loop_is_stopped_and_named(casino, monkeypatch, body):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.2)
    (casino.folder / "loop.py").write_text(
        "import signal, time\n"
        "from stages.s10_round.move import Stand\n"
        "class Spin(Stand):\n"
        "    name = 'spin'\n"
        "    def apply(self, turn):\n"
        f"        while True: {body}\n"
        "MOVES = [Spin()]\n",
        encoding="utf-8",
    )
    done = casino.play("--plugin", "loop.py", "--cards", WIN, typed="10\nspin\n")
    assert (done.returncode, done.stderr.split()[0]) == (2, "loop.py:6:")


def test_a_dead_terminal_settles_the_round(casino, monkeypatch):
    def write(text, **_):
        if text.startswith("Dealer"):
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(output, "print", write, raising=False)
    monkeypatch.setattr("casino.cli._discard_output", lambda: None)
    done = casino.play("--cards", WIN, typed="10\nh\n")
    assert (done.returncode, done.nets, done.stderr) == (0, ["10.00"], "")


def test_closing_a_windows_console_settles_the_round(casino, monkeypatch):
    handlers, saved = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(stopping, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)

    def close():
        handlers[0](2)
        saved.append(json.loads((casino.folder / "history.jsonl").read_bytes())["net"])
        sys.exit()

    at_the_move(monkeypatch, close)
    casino.play("--cards", WIN)
    assert saved == ["10.00"]
