"""The `--history` file."""

import json
import os
from decimal import Decimal
from pathlib import Path

from casino.errors import CasinoError
from casino.session.records import RoundRecord

HISTORY_VERSION = 1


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
