"""The table as a real process on a pseudo-terminal: the ways that it can end."""

import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a Unix terminal", exc_type=ImportError)
termios = pytest.importorskip("termios")

BROKEN = """
from casino import cli
from casino.session import engine
engine.load(False)
from casino.session.game import GameSession
GameSession.play = lambda *_: 1 / 0
try:
    cli.main()
except ZeroDivisionError:
    print("The caller got it.")
"""
ENDLESS = """
from casino import cli
from casino.session import engine, watchdog
engine.load(False)
from casino.session.game import GameSession
def play(*_):
    watchdog.PATIENCE = 0.1
    while True: len("busy")
GameSession.play = play
try:
    cli.main()
except watchdog.Stuck:
    print("The caller got it.")
"""


class Terminal:
    def __init__(self, folder, program):
        self.history = folder / "history.jsonl"
        self.ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.output = b""
        self.process = subprocess.Popen(
            [sys.executable, *program, "--cards", "KS 9H QD 8C", "--history", self.history],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            cwd=folder,
            env={**os.environ, "TERM": "xterm-256color", "NO_COLOR": "1"},
            start_new_session=True,
        )
        os.close(theirs)

    def expect(self, text, then=b""):
        while text not in self.output:
            assert select.select([self.ours], [], [], 60)[0], self.output[-2000:]
            more = os.read(self.ours, 65536)
            assert more, self.output[-2000:]
            self.output += more
        if then:
            os.write(self.ours, then)

    @property
    def net(self):
        return json.loads(self.history.read_text(encoding="utf-8"))["net"]


@pytest.fixture
def in_a_round(tmp_path):
    started = []

    def start(*program):
        started.append(terminal := Terminal(tmp_path, program or ("-m", "casino")))
        terminal.expect("► CASINO".encode(), then=b"\r")
        terminal.expect(b"PLACE YOUR BET", then=b"aa\r")
        terminal.expect(b"Your move")
        return terminal

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_settles_the_round_and_restores_the_terminal(in_a_round, name, usd):
    terminal = in_a_round()
    terminal.process.send_signal(getattr(signal, name))
    terminal.expect(f"You leave with {usd(1025)}.".encode())
    assert terminal.process.wait(60) == 0
    assert terminal.net == "25.00"
    assert b"\x1b[?1049l" in terminal.output
    assert not re.search(rb"\x1b\[[0-9;]*[34]8;[25];", terminal.output), "NO_COLOR was set"


def test_a_lost_terminal_settles_the_round(in_a_round):
    terminal = in_a_round()
    os.close(terminal.ours)
    terminal.process.wait(60)
    assert terminal.net == "25.00"


def test_an_error_in_the_engine_reaches_the_caller_without_a_dump(in_a_round):
    terminal = in_a_round("-c", BROKEN)
    os.write(terminal.ours, b"s")
    terminal.expect(b"The caller got it.")
    assert b"Traceback" not in terminal.output
    assert b"\x1b[?1049l" in terminal.output


def test_an_endless_loop_in_the_engine_is_stopped(in_a_round):
    terminal = in_a_round("-c", ENDLESS)
    os.write(terminal.ours, b"s")
    terminal.expect(b"The caller got it.")
