"""Keeps the saved game and the history file up to date. Trouble with either never stops play."""

import json
import os
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from casino.errors import CasinoError
from casino.session.records import RoundRecord
from casino.storage.saved_game import CannotSave, SavedGame

HISTORY_VERSION = 1
T = TypeVar("T")


def decimal(cents: int) -> str:
    """Write an amount for a program to read: `-7.50`."""
    return str(Decimal(cents).scaleb(-2))


class History:
    """Appends a JSON line for each round."""

    def __init__(self, path: Path) -> None:
        """Make sure now that the file can be written, before any money is at stake."""
        self._path = path
        try:
            with path.open("a+b") as file:
                if file.seekable() and file.tell():
                    file.seek(-1, os.SEEK_END)
                    file.write(b"" if file.read(1) == b"\n" else b"\n")
        except OSError as error:
            raise CasinoError(
                f"--history: cannot write {path}: {error.strerror}. Name another file."
            ) from error

    def add(self, record: RoundRecord) -> None:
        """Append one round."""
        line = {
            "version": HISTORY_VERSION,
            "rules": record.rules,
            "bet": decimal(record.bet),
            "net": decimal(record.net),
            "balance": decimal(record.balance),
            "dealer": record.dealer,
            "hands": [{"cards": cards, "result": result} for cards, result in record.hands],
        }
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(json.dumps(line) + "\n")


class FileSaver:
    """A Saver that writes to whichever of the two were asked for.

    Attributes:
        cents: The saved balance at the start, or None to start with a fresh stack.
        practice: Whether the saved bankroll is being left alone on purpose.
    """

    def __init__(self, folder: Path | None, history: Path | None, stack_cents: int) -> None:
        self.practice = folder is None
        self.cents: int | None = None
        self._warnings: list[str] = []
        self._history = History(history) if history else None
        self._saved = SavedGame(folder) if folder else None
        if self._saved:
            try:
                self.cents = self._saved.balance()  # It checks the file, and needs only to read it.
                if self.cents is None:
                    self.cents = self._saved.open(stack_cents)
            except CannotSave as error:
                self._stop_saving(error)

    def take_warnings(self) -> list[str]:
        """Hand over what the player has not yet been told."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def balance(self) -> int | None:
        return self._use(SavedGame.latest)

    def hold(self) -> None:
        self._use(SavedGame.hold)

    def release(self) -> None:
        self._use(SavedGame.release)

    def round_settled(self, record: RoundRecord) -> None:
        self._use(lambda saved: saved.round_settled(record))
        if self._history:
            try:
                self._history.add(record)
            except OSError as error:
                self._history = None
                self._warnings.append(f"Warning: the history has stopped ({error.strerror}).")

    def refilled(self, cents: int) -> None:
        self._use(lambda saved: saved.refilled(cents))

    def _use(self, use: Callable[[SavedGame], T]) -> T | None:
        if self._saved:
            try:
                return use(self._saved)
            except (CannotSave, CasinoError) as error:
                self._saved.release()
                self._stop_saving(error)
        return None

    def _stop_saving(self, error: Exception) -> None:
        self._saved = None
        self._warnings.append(
            f"Warning: this game is not being saved ({error}). --data-dir names another folder."
        )
