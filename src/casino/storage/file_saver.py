"""Keeps the saved game and the history file up to date. Trouble with either never stops play."""

from collections.abc import Callable
from pathlib import Path

from casino.errors import CasinoError
from casino.session.records import RoundRecord
from casino.storage.history import History
from casino.storage.saved_game import CannotSave, SavedGame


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
                self.cents = self._saved.balance()
                self.cents = self._saved.open(stack_cents)
            except CannotSave as error:
                self._stop_saving(error)

    def take_warnings(self) -> list[str]:
        """Hand over what the player has not yet been told."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def round_settled(self, record: RoundRecord) -> None:
        self._save(lambda saved: saved.round_settled(record))
        if self._history:
            try:
                self._history.add(record)
            except OSError as error:
                self._history = None
                self._warnings.append(f"Warning: the history has stopped ({error.strerror}).")

    def refilled(self, cents: int) -> None:
        self._save(lambda saved: saved.refilled(cents))

    def _save(self, write: Callable[[SavedGame], None]) -> None:
        if self._saved:
            try:
                write(self._saved)
            except (CannotSave, CasinoError) as error:
                self._stop_saving(error)

    def _stop_saving(self, error: Exception) -> None:
        self._saved = None
        self._warnings.append(
            f"Warning: this game is not being saved ({error}). --data-dir names another folder."
        )
