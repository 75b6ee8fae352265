import io
import json
import subprocess
import sys
from decimal import Decimal
from types import SimpleNamespace

import pytest

from casino import cli
from casino.session import engine
from coursekit.loader import installed_root
from coursekit.model.course import folders_in


class Casino:
    """Runs the `blackjack` command in a folder of its own. `start` gives it a process too."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"

    def command(self, *arguments):
        return [sys.executable, "-m", "casino", *map(str, arguments)]

    def run(self, *arguments, typed="", encoding="utf-8"):
        typed = typed.encode() if isinstance(typed, str) else typed
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed)), encoding)
        stdout, stderr = (io.TextIOWrapper(io.BytesIO(), encoding, newline="\n") for _ in range(2))
        returncode = 0
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            patch.setattr(sys, "argv", ["blackjack", *map(str, arguments)])
            for name, stream in {"stdin": stdin, "stdout": stdout, "stderr": stderr}.items():
                patch.setattr(sys, name, stream)
            try:
                cli.main()
            except SystemExit as stop:
                returncode = stop.code
        stdout.seek(0)
        stderr.seek(0)
        return SimpleNamespace(returncode=returncode, stdout=stdout.read(), stderr=stderr.read())

    def play(self, *arguments, **how):
        """Play, and add `nets` and `balance` from the history file to the result."""
        history = self.folder / "history.jsonl"
        history.unlink(missing_ok=True)
        options = ("--data-dir", self.data, "--history", history)
        done = self.run(*options, *arguments, **how)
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


@pytest.fixture(autouse=True)
def reference(monkeypatch):
    """The reference is being served already, and serving it again would duplicate its classes."""
    monkeypatch.setattr(engine, "load", lambda mine: None)
    monkeypatch.setattr(engine, "served", lambda: folders_in(installed_root() / "solutions"))


@pytest.fixture
def usd():
    """Write dollars as the engine does, since that wording is stage 7's to choose."""
    from stages.s07_money.money import Money

    return lambda dollars: str(Money(round(dollars * 100)))


@pytest.fixture
def casino(tmp_path):
    return Casino(tmp_path)


@pytest.fixture(autouse=True)
def same_import_path(monkeypatch):
    """A plugin puts its folder on the path, where a later test would find its files."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
