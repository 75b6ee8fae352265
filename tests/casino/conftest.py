import json
import os
import subprocess
import sys
from decimal import Decimal

import pytest


class Casino:
    """Runs the real `blackjack` command in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"

    def command(self, *arguments):
        return [sys.executable, "-m", "casino", *map(str, arguments)]

    def run(self, *arguments, typed="", env=None):
        done = subprocess.run(
            self.command(*arguments),
            input=typed.encode() if isinstance(typed, str) else typed,
            capture_output=True,
            cwd=self.folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def play(self, *arguments, typed="", env=None):
        """Play, and add `nets` and `balance` from the history file to the result."""
        history = self.folder / "history.jsonl"
        history.unlink(missing_ok=True)
        options = ("--data-dir", self.data, "--history", history)
        done = self.run(*options, *arguments, typed=typed, env=env)
        lines = history.read_text(encoding="utf-8").splitlines() if history.exists() else []
        done.rounds = [json.loads(line) for line in lines]
        done.nets = [line["net"] for line in done.rounds]
        done.balance = Decimal(done.rounds[-1]["balance"]) if lines else None
        return done

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(self.command(*arguments), cwd=self.folder, **pipes, **options)

    @staticmethod
    def read_until(process, text):
        seen = b""
        while not seen.endswith(text.encode()):
            byte = process.stdout.read(1)
            assert byte, f"the game ended before it said {text!r}: {seen!r}"
            seen += byte


@pytest.fixture
def casino(tmp_path):
    return Casino(tmp_path)
