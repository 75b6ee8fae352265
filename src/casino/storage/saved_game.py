"""The saved bankroll and rounds, in SQLite."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from casino.errors import CasinoError
from casino.session.records import BadChoice, RoundRecord

FORMAT_VERSION = 1
FILE_NAME = "blackjack.db"
_APPLICATION_ID = 0x424A3231  # "BJ21" marks the file as ours.
_SCHEMA = """
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('stack', 'round')),
    net INTEGER NOT NULL CHECK (typeof(net) = 'integer'),
    balance INTEGER NOT NULL CHECK (typeof(balance) = 'integer' AND balance >= 0),
    bet INTEGER, rules TEXT, dealer TEXT, hands TEXT
)"""
_BALANCE = "SELECT coalesce((SELECT balance FROM entries ORDER BY id DESC LIMIT 1), 0)"
_UNWRITABLE = ("READONLY", "CANTOPEN", "PERM", "FULL", "IOERR", "BUSY", "LOCKED")
_SECONDS_FOR_A_ROUND = 3
_IN_ANOTHER_GAME = "Your chips are in a round of another game. Finish that round first."


class CannotSave(Exception):
    """The file is sound, as far as is known, but cannot be written just now."""


def default_folder() -> Path:
    """Return the user's data folder for the game."""
    from platformdirs import user_data_path

    return user_data_path("blackjack-course", appauthor=False)


class SavedGame:
    """A list of stacks and rounds, each written in one transaction.

    A round's transaction begins before the deal, so two games never stake the same chips. The
    system ends it if the game is killed, and the round then never happened.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._held: sqlite3.Connection | None = None

    def open(self, first_stack: int) -> int:
        """Make the file with a first stack of cents, if it is new. Return the balance."""
        with self._writing() as db:
            if not self._is_ours(db):
                db.execute(_SCHEMA)
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                _append(db, "stack", first_stack)
            return int(db.execute(_BALANCE).fetchone()[0])

    def balance(self) -> int | None:
        """Return the saved balance without writing anything, or None if there is none."""
        if not self.path.is_file():
            return None
        with self.reading() as db:
            return int(db.execute(_BALANCE).fetchone()[0]) if db else None

    def latest(self) -> int:
        """Return the balance of a file that has been checked already."""
        with self._connection() as db:
            return int(db.execute(_BALANCE).fetchone()[0])

    def hold(self) -> None:
        """Begin the transaction of the next entry. Raise BadChoice if another game is in one."""
        with self._explained():
            self._held = self._connect(_SECONDS_FOR_A_ROUND)
            try:
                self._held.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                self.release()
                raise BadChoice(_IN_ANOTHER_GAME) from error

    def release(self) -> None:
        """Let other games at the chips again."""
        if self._held:
            self._held.close()
        self._held = None

    def round_settled(self, record: RoundRecord) -> None:
        details = (record.bet, record.rules, record.dealer, json.dumps(record.hands))
        with self._writing() as db:
            _append(db, "round", record.net, details)

    def refilled(self, cents: int) -> None:
        with self._writing() as db:
            _append(db, "stack", cents)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """Yield the checked database, or None if nothing has been saved in it yet."""
        with self._connection() as db:
            db.execute("BEGIN")
            ours = self._is_ours(db)
            if ours and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._refusal("is damaged")
            yield db if ours else None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        held, self._held = self._held, None
        with self._explained(), closing(held or self._connect()) as db:
            if not held:
                db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(self._connect()) as db:
            yield db

    def _connect(self, wait: float = 10) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # When a window is closed, another thread settles the round.
        return sqlite3.connect(
            self.path, timeout=wait, isolation_level=None, check_same_thread=False
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotSave(f"{self.path.parent}: {error.strerror}") from error
        except sqlite3.Error as error:
            if any(f"SQLITE_{name}" in error.sqlite_errorname for name in _UNWRITABLE):
                raise CannotSave(f"{self.path}: {error}") from error
            raise self._refusal(f"is damaged ({error})") from error

    def _is_ours(self, db: sqlite3.Connection) -> bool:
        """Whether this is a saved game, as opposed to a new file. Anything else is refused."""
        application = db.execute("PRAGMA application_id").fetchone()[0]
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise self._refusal("was saved by a newer version of the game", "Update the game")
        if (application, version) == (_APPLICATION_ID, FORMAT_VERSION):
            return True
        # SQLite takes a file of one byte for an empty database.
        if db.execute("SELECT 1 FROM sqlite_master").fetchone() or self.path.stat().st_size == 1:
            raise self._refusal("is damaged, or is not a saved game")
        return False

    def _refusal(self, problem: str, step: str = "Move it away to start again") -> CasinoError:
        return CasinoError(
            f"{self.path} {problem}, and has been left as it is. "
            f"{step}, or play with --no-save or another --data-dir."
        )


def _append(
    db: sqlite3.Connection, kind: str, net: int, details: tuple[object, ...] = (None,) * 4
) -> None:
    balance = db.execute(_BALANCE).fetchone()[0] + net
    now = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute(
        "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (now, kind, net, balance, *details),
    )
